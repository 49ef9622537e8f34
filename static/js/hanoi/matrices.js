/** The R and Q matrices of three disks: a row and a column for each of the 27 positions. */

import { heat, inkOnHeat } from "../shared/ui/colours.js";
import { button, html } from "../shared/ui/dom.js";
import { scroller, table } from "../shared/ui/tables.js";

/** @import { Inside } from "../generated/api.js" */

const GOAL = 13;
const NO_LINK = -1;

export class Matrices {
  /**
   * @param {HTMLElement} holder
   * @param {{onPoint: (indices: number[]) => void, onPick: (index: number) => void}} input
   */
  constructor(holder, input) {
    this.holder = holder;
    this.input = input;
  }

  /**
   * @param {Inside} inside
   * @param {(number | null)[][]} links where each action leads from each position
   * @param {string[]} names
   */
  draw({ r_matrix, q_matrix, learned }, links, names) {
    /** @param {(from: number, to: number, action: number) => number} entry */
    const byLink = (entry) =>
      links.map((row, from) =>
        names.map((_, to) => (row.includes(to) ? entry(from, to, row.indexOf(to)) : NO_LINK)),
      );
    // Only one agent learns from matrices. The others' tables hold the same, by action.
    const rewards = r_matrix ?? byLink((_, to) => (to === GOAL ? 100 : 0));
    const values = q_matrix ?? byLink((from, _, action) => learned[from][action]);
    this.holder.replaceChildren(
      ...this.#matrix("R: the reward for each move", rewards, rewards, names),
      ...this.#matrix("Q: the learned value of each move", values, rewards, names),
    );
  }

  /** @param {number} index */
  highlight(index) {
    for (const body of this.holder.querySelectorAll("tbody")) {
      for (const [row, element] of [...body.rows].entries()) {
        element.classList.toggle("chosen", row === index);
      }
    }
  }

  /**
   * @param {string} title
   * @param {number[][]} entries
   * @param {number[][]} rewards
   * @param {string[]} names
   */
  #matrix(title, entries, rewards, names) {
    const { onPoint, onPick } = this.input;
    const rows = entries.map((row, from) => [
      button(names[from], () => onPick(from)),
      ...row.map((entry, to) => (rewards[from][to] === NO_LINK ? "" : `${Math.round(entry)}`)),
    ]);
    const headings = names.map((name) => html("span", { class: "sideways" }, name));
    const matrix = table(["From", ...headings], rows);
    matrix.className = "matrix";
    for (const [from, row] of [...matrix.tBodies[0].rows].entries()) {
      for (const [column, cell] of [...row.cells].entries()) {
        const to = column - 1;
        const linked = column > 0 && rewards[from][to] !== NO_LINK;
        if (linked) {
          cell.style.background = heat(entries[from][to] / 100);
          cell.style.color = inkOnHeat(entries[from][to] / 100);
        }
        cell.onpointerenter = () => onPoint(linked ? [from, to] : [from]);
      }
      row.addEventListener("focusin", () => onPoint([from]));
    }
    matrix.onpointerleave = () => onPoint([]);
    matrix.addEventListener("focusout", () => onPoint([]));
    return [html("h3", {}, title), scroller(title, matrix)];
  }
}
