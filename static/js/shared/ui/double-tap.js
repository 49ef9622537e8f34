/**
 * One press does one thing. The second tap of a double tap never lands on something that the first
 * one put there, nor on a control marked `data-one-tap`. A held Enter presses only once.
 */

export const DOUBLE_TAP_MILLISECONDS = 400;
const DOUBLE_TAP_PIXELS = 30;

/** @type {{control: Element, x: number, y: number, time: number} | null} */
let first = null;
/** The click of the press under way is dropped if its count is at least this. */
let dropFrom = Number.POSITIVE_INFINITY;

/** @param {unknown} target */
const controlOf = (target) =>
  target instanceof Element
    ? (target.closest("label") ?? target.closest("button, a, summary, input, select, .stage"))
    : null;

/** @param {MouseEvent} event */
function wouldDoHarm({ target, clientX, clientY }) {
  if (!first) return false;
  if (controlOf(target) === first.control) return first.control.hasAttribute("data-one-tap");
  const near = Math.hypot(clientX - first.x, clientY - first.y) < DOUBLE_TAP_PIXELS;
  // While the first control is where it was, a tap on its neighbour is meant.
  return near && controlOf(document.elementFromPoint(first.x, first.y)) !== first.control;
}

/** @param {PointerEvent} event */
function onPress(event) {
  const { target, clientX: x, clientY: y, timeStamp: time } = event;
  const soon = first !== null && time - first.time < DOUBLE_TAP_MILLISECONDS;
  dropFrom = Number.POSITIVE_INFINITY;
  if (wouldDoHarm(event)) {
    // A mouse counts its own clicks, by the visitor's setting. Not every phone counts taps.
    if (event.pointerType === "mouse") dropFrom = 2;
    else if (soon) {
      dropFrom = 1;
      return event.stopPropagation();
    }
  }
  const control = controlOf(target);
  first = control && { control, x, y, time };
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (event.detail < dropFrom) return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, repeat, target } = event;
  const presses = target instanceof Element && target.matches("button, a, summary");
  if (key === "Enter" && repeat && presses) event.preventDefault();
}

addEventListener("keydown", onKey, true);
addEventListener("pointerdown", onPress, true);
addEventListener("click", onClick, true);
