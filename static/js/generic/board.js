/** A board of words: the state, and a button for each move, which keeps its place all game. */

import { movesTo } from "../shared/play/history.js";
import { button, html } from "../shared/ui/dom.js";
import { number } from "../shared/ui/words.js";
import { finished, game } from "./rules.js";

/** @typedef {import("../shared/play/history.js").Position<import("./rules.js").State>} Position */

/** Where moves pay by chance along the way, as a bandit's arms do, it helps to keep count. */
const tallied =
  game.objective === "score" &&
  game.hasChance &&
  game.steps.some((moves) =>
    Object.values(moves).some((outcomes) =>
      outcomes.some(([, index, reward]) => reward !== 0 && !finished({ index })),
    ),
  );

/**
 * How often a move has been made in this game, and what it earned on average.
 * @type {(position: Position, action: number) => string}
 */
function tally(position, action) {
  const made = movesTo(position).filter(({ move }) => move === `${action}`);
  if (!made.length) return "untried";
  const total = made.reduce((sum, { from, to }) => sum + to.state.score - from.state.score, 0);
  return `${made.length} · ${number(Math.round((10 * total) / made.length) / 10)}`;
}

/**
 * @param {HTMLElement} stage
 * @param {(move: string) => void} [onMove] without it, the board only shows
 * @returns {import("../shared/play/controller.js").Board<import("./rules.js").State>}
 */
export function wordsBoard(stage, onMove) {
  const words = html("p", { "data-part": "state" });
  const buttons = game.labels.map((label, action) => button(label, () => onMove?.(`${action}`)));
  const tallies = tallied ? buttons.map((each) => each.appendChild(html("small"))) : [];
  const moves = html("div", { role: "group", "aria-label": "Moves" }, ...buttons);
  moves.inert = !onMove;
  const key = tallied ? html("small", {}, "Under each: tries · average reward") : "";
  stage.append(html("div", { class: "words-board" }, words, moves, key));
  return {
    show(position) {
      const { index } = position.state;
      words.textContent = game.states[index];
      words.classList.toggle("diagram", game.states[index].includes("\n"));
      for (const [action, each] of buttons.entries()) each.disabled = !game.steps[index][action];
      for (const [action, each] of tallies.entries()) each.textContent = tally(position, action);
    },
    mark(mark) {
      for (const [action, each] of buttons.entries()) {
        each.classList.toggle("marked", mark?.move === `${action}`);
      }
    },
    refuse() {},
  };
}
