/** Tables: on show, or folded away as the text alternative to a picture. */

import { html } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {Child[]} headings
 * @param {Child[][]} rows each starts with its own heading. A `td` goes in as it is.
 * @param {(row: number) => string} [classOf]
 */
export function table(headings, rows, classOf = () => "") {
  const body = html("tbody");
  for (const [row, [first, ...rest]] of rows.entries()) {
    const cells = rest.map((it) => (it instanceof HTMLTableCellElement ? it : html("td", {}, it)));
    body.append(html("tr", { class: classOf(row) }, html("th", { scope: "row" }, first), ...cells));
  }
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  return html("table", {}, html("thead", {}, head), body);
}

/**
 * A box that scrolls, by keyboard too.
 * @param {string} label
 * @param {Child[]} content
 */
export function scroller(label, ...content) {
  const attributes = { class: "scroller", tabindex: 0, role: "group", "aria-label": label };
  return html("div", attributes, ...content);
}

/**
 * A table that is built only while someone has it open.
 * @param {string} label
 * @param {() => Child} build
 */
export function foldedTable(label, build) {
  const box = scroller(label);
  const element = html("details", {}, html("summary", {}, "Show as a table"), box);
  const refresh = () => element.open && box.replaceChildren(build());
  element.addEventListener("toggle", refresh);
  return { element, refresh };
}
