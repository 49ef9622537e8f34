/** Drawing with lit-html, beside boards and charts that draw themselves. */

import { render } from "../../vendor/lit-html/lit-html.js";

export { live } from "../../vendor/lit-html/directives/live.js";
export { html, noChange, nothing, render } from "../../vendor/lit-html/lit-html.js";

/** @type {(() => void)[]} */
const waiting = [];
/** @type {Map<string, any>} */
const made = new Map();

/** @param {() => void} draw draws a board or a chart, once the page around it is in place */
export const afterRender = (draw) => waiting.push(draw);

/** @type {(template: unknown, holder: HTMLElement) => void} */
export function paint(template, holder) {
  render(template, holder);
  for (const draw of waiting.splice(0)) draw();
}

/**
 * Something that draws itself, such as a board, is made once and then kept.
 * @type {<T>(key: string, make: () => T) => T}
 */
export function kept(key, make) {
  if (!made.has(key)) made.set(key, make());
  return made.get(key);
}

/**
 * Whether any of some values differs from when this was last asked with the same key.
 * @type {(key: string, values: unknown[]) => boolean}
 */
export function hasChanged(key, values) {
  const before = made.get(`values ${key}`);
  made.set(`values ${key}`, values);
  return values.length !== before?.length || values.some((value, i) => value !== before[i]);
}
