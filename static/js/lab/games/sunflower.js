/** Sunflower in the lab. */

import { begin } from "../../shared/play/history.js";
import { showResults } from "../../shared/play/result.js";
import { choice, part } from "../../shared/ui/dom.js";
import { scroller } from "../../shared/ui/tables.js";
import { count, percent } from "../../shared/ui/words.js";
import { SunflowerBoard } from "../../sunflower/board.js";
import { heatMap } from "../../sunflower/heatmap.js";
import { playableSunflower } from "../../sunflower/input.js";
import { rules } from "../../sunflower/rules.js";
import { BEST_MOVES, ESTIMATE } from "../game.js";

/** @import { Game } from "../game.js" */

/** @typedef {{petals: number, most: number}} Flower */

/** @type {(flower: Flower, first: string) => Record<string, string>} */
const setupOf = ({ petals, most }, first) => ({ petals: `${petals}`, most: `${most}`, first });

/** @type {Game} */
export const sunflower = {
  title: "Sunflower",
  episode: "game",
  measures: {
    optimal: { ...BEST_MOVES, title: "Winning moves found" },
    length: { title: "Length of its games", axis: { label: "Turns a game" }, played: true },
    estimate: ESTIMATE,
  },

  outcome: ({ optimal }) => `${percent(optimal)} of winning moves`,
  mastered: ({ optimal }) => optimal === 1,
  mastery: "found every winning move",
  verdict: ({ optimal, positions }) =>
    optimal === 1
      ? "It finds the winning move wherever there is one, so it plays perfectly."
      : `It finds the winning move at ${Math.round(optimal * positions)} of the ${count(positions, "count")} that have one.`,

  layout: ({ petals, most }) =>
    `${petals + 1} rows, for 0 to ${petals} petals left, and ${most} columns, for taking 1 to ${most}.`,

  picture(holder) {
    const box = holder.appendChild(scroller("The agent's table"));
    return ({ petals, most }, { table, marked }) => {
      const blank = Array.from({ length: petals + 1 }, () => Array(most).fill(0));
      const mistakes = marked ? table?.mistakes : [];
      const { map, legend } = heatMap(table?.q ?? blank, table?.policy ?? [], mistakes);
      box.replaceChildren(map);
      return [...legend.children];
    };
  },

  stateName: (_, petals) => count(petals, "petal"),
  actionNames: ({ most }, petals) =>
    Array.from({ length: Math.min(most, petals) }, (_, action) => `take ${action + 1}`),

  pointer(holder) {
    const board = new SunflowerBoard(holder);
    return (flower, petals, action) => {
      const start = begin(rules, setupOf(flower, "agent"));
      const state = { ...start.state, petals: start.state.petals.slice(-petals) };
      board.show({ ...start, state }, 0);
      board.mark({ move: String(action + 1) });
    };
  },

  arena(root, first) {
    /** @type {Flower} */
    let flower = first;
    /** @type {number[]} */
    let policy = [];
    const restart = () => controller.open(begin(rules, setupOf(flower, starter.value)));
    const starter = choice(part(root, "first"), restart);
    const choose = async (/** @type {number} */ petals) => policy[petals] + 1;
    const controller = playableSunflower(root, setupOf(flower, starter.value), choose);
    showResults(controller, ({ state }) => {
      const won = state.turn === "agent";
      return {
        won,
        title: won ? "You win!" : "Your agent wins",
        text: `${won ? "Your agent" : "You"} took the final petal.`,
        offers: { "Play again": restart },
      };
    });
    return {
      load(next, frame) {
        [flower, policy] = [next, frame.policy];
        restart();
      },
      begin() {
        starter.value = "agent";
        restart();
      },
      halt: () => controller.interrupt(),
    };
  },
};
