/** When a live picture is worth taking: its face has been still for a while, and is a new one. */

import { contrast, everyWayUp } from "./frame.js";

/** @import { Rgb } from "./frame.js" */
/** @import { Capture } from "./capture.js" */

const MILLISECONDS = 600;
/** How far a corner may wander, as a share of the picture. */
const WOBBLE = 0.05;

export class Steadiness {
  /** @type {{capture: Capture, time: number} | null} */
  #since = null;

  /**
   * From 0 for a face that has just moved, to 1 for one that can be taken.
   * @param {Capture | null} capture
   */
  of(capture) {
    const [first, time] = [this.#since?.capture, performance.now()];
    const still =
      capture &&
      first?.frame.every(
        ([x, y], i) => Math.hypot(x - capture.frame[i][0], y - capture.frame[i][1]) < WOBBLE,
      ) &&
      alike(first.colours, capture.colours);
    if (!still) this.#since = capture && { capture, time };
    return Math.min(1, (time - (this.#since?.time ?? time)) / MILLISECONDS);
  }
}

/**
 * Whether two readings are of one face, whichever way up.
 * @type {(one: Rgb[], other: Rgb[]) => boolean}
 */
export const sameFace = (one, other) => everyWayUp(other).some((face) => alike(one, face));

/**
 * The exposure may have changed, and a gleam may have moved to one sticker of nine.
 * @type {(one: Rgb[], other: Rgb[]) => boolean}
 */
function alike(one, other) {
  const [light, otherLight] = [one, other].map((face) => face.flat().reduce((a, b) => a + b, 1));
  const evened = other.map((colour) => colour.map((level) => (level * light) / otherLight));
  return one.filter((colour, i) => contrast(colour, evened[i]) > 0.14).length <= one.length / 9;
}
