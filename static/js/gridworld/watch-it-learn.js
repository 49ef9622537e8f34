/** A gridworld agent's training, on a map. */

import { begin } from "../shared/play/history.js";
import { scenesOf } from "../shared/play/watch-it-learn/scenes.js";
import { count, number } from "../shared/ui/words.js";
import { CLIFF, HOLE, LARGE, MOVES, rulesFor, SMALL } from "./rules.js";

/** @type {Record<string, string>} */
const ENDINGS = { [LARGE]: "to the star", [SMALL]: "to the coin", [HOLE]: "into a hole" };

/**
 * @param {import("./board.js").GridBoard} board
 * @param {import("./rules.js").World} world
 * @param {any} reply as the server gives it
 * @returns {import("../shared/play/watch-it-learn/player.js").Training}
 */
export function gridworldTraining(board, world, reply) {
  const rules = rulesFor([world]);
  const training = scenesOf(reply, {
    rules,
    board,
    start: begin(rules, { world: world.name }),
    moves: MOVES,
    label: "Its score, try by try",
    describeTry(tried) {
      const { met, score } = tried[tried.length - 1].state;
      const falls = tried.filter(({ state }) => state.met === CLIFF).length;
      const moves = `${count(tried.length - 1, "move")}${falls ? ` and ${count(falls, "fall")}` : ""}`;
      return met in ENDINGS
        ? `${moves} ${ENDINGS[met]}, scoring ${number(score)}`
        : `${moves}, and no goal`;
    },
    paint(cells, share) {
      board.showWorld(world);
      board.camera.showWhole(true);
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
    board.camera.showWhole(false);
  };
  return { ...training, clear };
}
