/** A board of words: the state, and a button for each move, which keeps its place all game. */

import { button, html } from "../shared/ui/dom.js";
import { game } from "./rules.js";

/**
 * @param {HTMLElement} stage
 * @param {(move: string) => void} [onMove] without it, the board only shows
 * @returns {import("../shared/play/controller.js").Board<import("./rules.js").State>}
 */
export function wordsBoard(stage, onMove) {
  const words = html("p", { "data-part": "state" });
  const buttons = game.labels.map((label, action) => button(label, () => onMove?.(`${action}`)));
  const moves = html("div", { role: "group", "aria-label": "Moves" }, ...buttons);
  moves.inert = !onMove;
  stage.append(html("div", { class: "words-board" }, words, moves));
  return {
    show({ state: { index } }) {
      words.textContent = game.states[index];
      words.classList.toggle("diagram", game.states[index].includes("\n"));
      for (const [action, each] of buttons.entries()) each.disabled = !game.steps[index][action];
    },
    mark(mark) {
      for (const [action, each] of buttons.entries()) {
        each.classList.toggle("marked", mark?.move === `${action}`);
      }
    },
    refuse() {},
  };
}
