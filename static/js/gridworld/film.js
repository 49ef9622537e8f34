/** A gridworld agent's training, on a map. */

import { filmOf } from "../shared/education.js";
import { begin } from "../shared/history.js";
import { count, number } from "../shared/words.js";
import { CLIFF, HOLE, LARGE, MOVES, rulesFor, SMALL } from "./rules.js";

/** @type {Record<string, string>} */
const ENDINGS = { [LARGE]: "to the star", [SMALL]: "to the coin", [HOLE]: "into a hole" };

/**
 * @param {import("./board.js").GridBoard} board
 * @param {import("./rules.js").World} world
 * @param {any} education as the server gives it
 * @returns {import("../shared/show.js").Film}
 */
export function gridworldFilm(board, world, education) {
  const rules = rulesFor([world]);
  const film = filmOf(education, {
    rules,
    board,
    start: begin(rules, { world: world.name }),
    moves: MOVES,
    label: "Its score, try by try",
    recount(tried) {
      const { met, score } = tried[tried.length - 1].state;
      const falls = tried.filter(({ state }) => state.met === CLIFF).length;
      const moves = `${count(tried.length - 1, "move")}${falls ? ` and ${count(falls, "fall")}` : ""}`;
      return met in ENDINGS
        ? `${moves} ${ENDINGS[met]}, scoring ${number(score)}`
        : `${moves}, and no goal`;
    },
    paint(cells, share) {
      board.showWorld(world);
      board.camera.standBack(true);
      board.paint(cells.length ? { cells, share, crosses: [] } : null);
    },
    follow(tried) {
      const strides = tried.slice(1).map(({ state }, i) => [tried[i].state.cell, state.landed]);
      board.trace([{ strides, colour: "#d6336c" }]);
    },
  });
  const clear = () => {
    board.paint(null);
    board.trace([]);
    board.camera.standBack(false);
  };
  return { ...film, clear };
}
