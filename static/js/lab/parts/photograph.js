/** Copies part of the page to a PNG: its backgrounds, words, canvases and drawings. */

import { html } from "../../shared/ui/dom.js";

/** A drawing that stands alone has no stylesheet, so it takes these with it. */
const LOOKS = `display visibility opacity fill stroke stroke-width stroke-dasharray stroke-linecap
  stroke-linejoin shape-rendering paint-order font-size font-weight text-anchor dominant-baseline`.split(
  /\s+/,
);

/**
 * Everything is measured before this returns, so the page is free to change at once.
 * @param {HTMLElement} subject
 * @returns {Promise<Blob>}
 */
export async function photograph(subject) {
  const frame = subject.getBoundingClientRect();
  const canvas = html("canvas", {
    width: Math.round(frame.width),
    height: Math.round(frame.height),
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.translate(-frame.x, -frame.y);
  /** @type {Promise<void>[]} */
  const drawings = [];

  /** @param {Element} element */
  function copy(element) {
    const box = element.getBoundingClientRect();
    if (!element.getClientRects().length) return;
    const place = /** @type {const} */ ([box.x, box.y, box.width, box.height]);
    const style = getComputedStyle(element);
    pen.fillStyle = backgroundOf(style, box, pen);
    pen.fillRect(...place);
    if (element instanceof HTMLCanvasElement) pen.drawImage(element, ...place);
    else if (element instanceof SVGSVGElement) {
      drawings.push(imageOf(element, box).then((image) => pen.drawImage(image, ...place)));
    } else {
      for (const child of element.childNodes) {
        if (child instanceof Element) copy(child);
        else if (child instanceof Text) write(child, style, pen);
      }
    }
  }
  copy(subject);
  await Promise.all(drawings);
  return new Promise((done) => canvas.toBlob((blob) => done(/** @type {Blob} */ (blob))));
}

/**
 * A colour, or a ramp of evenly spaced colours from left to right.
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @param {CanvasRenderingContext2D} pen
 */
function backgroundOf({ backgroundImage, backgroundColor }, { left, right }, pen) {
  const stops = backgroundImage.match(/rgba?\(.*?\)/g);
  if (!stops) return backgroundColor;
  const ramp = pen.createLinearGradient(left, 0, right, 0);
  for (const [i, colour] of stops.entries()) ramp.addColorStop(i / (stops.length - 1), colour);
  return ramp;
}

/**
 * Word by word, so that lines break where they do on the page.
 * @param {Text} text
 * @param {CSSStyleDeclaration} style
 * @param {CanvasRenderingContext2D} pen
 */
function write(text, { color, fontWeight, fontSize, fontFamily }, pen) {
  const font = `${fontWeight} ${fontSize} ${fontFamily}`;
  Object.assign(pen, { font, fillStyle: color, textBaseline: "middle" });
  const range = new Range();
  for (const { 0: word, index } of text.data.matchAll(/[^\s-]+-?|-/g)) {
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const { x, y, width, height } = range.getBoundingClientRect();
    pen.fillText(word, x, y + height / 2, width);
  }
}

/**
 * @param {SVGSVGElement} drawing
 * @param {DOMRect} box
 */
async function imageOf(drawing, { width, height }) {
  const twin = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
  const copies = twin.querySelectorAll("*");
  for (const [i, original] of drawing.querySelectorAll("*").entries()) {
    const style = getComputedStyle(original);
    // An inline style may name a variable, which means nothing outside the page.
    if (!original.matches(".walker")) copies[i].removeAttribute("style");
    for (const look of LOOKS) copies[i].setAttribute(look, style.getPropertyValue(look));
  }
  const frame = { width, height, "font-family": "Nunito, Arial, sans-serif" };
  for (const [name, value] of Object.entries(frame)) twin.setAttribute(name, String(value));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(twin))}`;
  await image.decode();
  return image;
}
