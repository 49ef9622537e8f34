/** The colour scale of every heat map, and the legends that go with pictures. */

import { html, svg } from "./dom.js";

/** Five samples of viridis (van der Walt and Smith), which stays in order with colour blindness. */
const STOPS = [
  [68, 1, 84],
  [59, 82, 139],
  [33, 145, 140],
  [94, 201, 98],
  [253, 231, 37],
];

/** @param {number} share from 0 (lowest) to 1 (highest) */
export function heat(share) {
  const place = Math.min(1, Math.max(0, share)) * (STOPS.length - 1);
  const index = Math.min(Math.floor(place), STOPS.length - 2);
  const [from, to] = STOPS.slice(index);
  const mixed = from.map((level, i) => Math.round(level + (to[i] - level) * (place - index)));
  return `rgb(${mixed.join(" ")})`;
}

/**
 * Black or white, whichever reads well on that heat.
 * @param {number} share
 */
export function inkOnHeat(share) {
  return share > 0.43 ? "#000" : "#fff";
}

/** @type {(text: string, share: number) => HTMLTableCellElement} */
export function heatCell(text, share) {
  const cell = html("td", {}, text);
  Object.assign(cell.style, { background: heat(share), color: inkOnHeat(share) });
  return cell;
}

/**
 * A scale that spreads these values from 0 to 1.
 * @param {number[]} values
 * @param {(value: number) => number} [warp] such as `Math.log`
 */
export function scale(values, warp = (value) => value) {
  const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const high = values.reduce((a, b) => Math.max(a, b), low);
  const span = warp(high) - warp(low);
  /** @param {number} value */
  const share = (value) => (span > 0 ? (warp(value) - warp(low)) / span : 0.5);
  return { low, high, share };
}

/**
 * A legend's entry for the heat scale.
 * @param {string} low
 * @param {string} high
 */
export function rampKey(low, high) {
  const ramp = html("span", { class: "ramp" });
  ramp.style.background = `linear-gradient(90deg, ${[0, 0.25, 0.5, 0.75, 1].map(heat).join()})`;
  return html("li", {}, low, ramp, high);
}

/**
 * A legend's entry for a line or a symbol, drawn in a box of 28 by 14.
 * @param {string} label
 * @param {SVGElement} sample
 */
export function key(label, sample) {
  return html("li", {}, svg("svg", { viewBox: "0 0 28 14", "aria-hidden": "true" }, sample), label);
}
