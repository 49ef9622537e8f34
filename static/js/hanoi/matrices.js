/** The R and Q matrices of three disks: a row and a column for each of the 27 positions. */

import { heatCell } from "../shared/ui/colours.js";
import { button, html } from "../shared/ui/dom.js";
import { scroller, table } from "../shared/ui/tables.js";

/** @import { Inside } from "../generated/api.js" */

const GOAL = 13;
const NO_LINK = -1;

/**
 * @param {Inside} inside
 * @param {(number | null)[][]} links where each action leads from each position
 * @param {string[]} names
 * @param {{onPoint: (indices: number[]) => void, onPick: (index: number) => void}} input
 */
export function drawMatrices({ r_matrix, q_matrix, learned }, links, names, { onPoint, onPick }) {
  /** @param {(from: number, to: number, action: number) => number} entry */
  const byLink = (entry) =>
    links.map((row, from) =>
      names.map((_, to) => (row.includes(to) ? entry(from, to, row.indexOf(to)) : NO_LINK)),
    );
  // Only one agent learns from matrices. The others' tables hold the same, by action.
  const rewards = r_matrix ?? byLink((_, to) => (to === GOAL ? 100 : 0));
  const values = q_matrix ?? byLink((from, _, action) => learned[from][action]);
  /** @type {(from: number, to: number) => boolean} */
  const linked = (from, to) => to >= 0 && rewards[from][to] !== NO_LINK;

  /**
   * @param {string} title
   * @param {number[][]} entries
   */
  function draw(title, entries) {
    const rows = entries.map((row, from) => [
      button(names[from], () => onPick(from)),
      ...row.map((q, to) => (linked(from, to) ? heatCell(`${Math.round(q)}`, q / 100) : "")),
    ]);
    const headings = names.map((name) => html("span", { class: "sideways" }, name));
    const matrix = table(["From", ...headings], rows);
    matrix.className = "matrix";
    for (const [from, row] of [...matrix.tBodies[0].rows].entries()) {
      for (const cell of row.cells) {
        const to = cell.cellIndex - 1;
        cell.onpointerenter = () => onPoint(linked(from, to) ? [from, to] : [from]);
      }
      row.addEventListener("focusin", () => onPoint([from]));
    }
    matrix.onpointerleave = () => onPoint([]);
    matrix.addEventListener("focusout", () => onPoint([]));
    return [html("h3", {}, title), scroller(title, matrix)];
  }

  return [
    ...draw("R: the reward for each move", rewards),
    ...draw("Q: the learned value of each move", values),
  ];
}
