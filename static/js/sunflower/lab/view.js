/** Sunflower in the lab. */

import { button, choice } from "../../lab/parts/controls.js";
import { html, render } from "../../lab/rendering.js";
import { BEST_MOVES, ESTIMATE } from "../../lab/view.js";
import { begin } from "../../shared/play/history.js";
import { showResults } from "../../shared/play/result.js";
import { part } from "../../shared/ui/dom.js";
import { scroller } from "../../shared/ui/tables.js";
import { count, percent } from "../../shared/ui/words.js";
import { SunflowerBoard } from "../board.js";
import { heatMap } from "../heatmap.js";
import { playableSunflower, TAKES } from "../input.js";
import { rules } from "../rules.js";

/** @import { RunPlan } from "../../generated/api.js" */
/** @import { View } from "../../lab/view.js" */

/** @typedef {{petals: number, most: number}} Flower */

/** @type {(flower: Flower, first: string) => Record<string, string>} */
const setupOf = ({ petals, most }, first) => ({ petals: `${petals}`, most: `${most}`, first });

/** @type {(plan: RunPlan) => Flower} */
const flowerIn = ({ rules }) => /** @type {Flower} */ (rules);

/** @type {Partial<View>} */
export const view = {
  episode: "game",
  watch: "Play it",
  looks: {
    petals: { label: "Petals", hint: "on the whole flower", stops: "all" },
    most: {
      label: "Most a turn",
      hint: "petals that one turn may take",
      stops: "all",
    },
    episodes: { label: "Games" },
  },
  measures: {
    optimal: { ...BEST_MOVES, title: "Winning moves found" },
    length: { title: "Length of its games", axis: { label: "Turns a game" }, played: true },
    estimate: ESTIMATE,
  },

  outcome: ({ grade: { optimal } }) => `${percent(optimal)} of winning moves`,
  mastery: "found every winning move",
  verdict: ({ grade: { optimal, positions } }) =>
    optimal === 1
      ? "It finds the winning move wherever there is one, so it plays perfectly."
      : `It finds the winning move at ${Math.round(optimal * positions)} of the ${count(positions, "count")} that have one.`,

  layout: ({ states, actions }) =>
    `${states} rows, for 0 to ${states - 1} petals left, and ${actions} columns, for taking 1 to ${actions}.`,

  picture(holder) {
    const box = holder.appendChild(scroller("The agent's table"));
    return ({ states, actions, predicts }, { table, marked }) => {
      const blank = Array.from({ length: states }, () => Array(actions).fill(0));
      const mistakes = marked ? table?.mistakes : [];
      const policy = predicts ? null : (table?.policy ?? []);
      const { map, legend } = heatMap(table?.q ?? blank, policy, mistakes);
      box.replaceChildren(map);
      return [...legend.children];
    };
  },

  stateName: (_, petals) => count(petals, "petal"),
  actionNames: ({ actions }, petals) =>
    Array.from({ length: Math.min(actions, petals) }, (_, action) => `take ${action + 1}`),

  pointer(holder) {
    const board = new SunflowerBoard(holder);
    return (plan, petals, action) => {
      const start = begin(rules, setupOf(flowerIn(plan), "agent"));
      const state = { ...start.state, petals: start.state.petals.slice(-petals) };
      board.show({ ...start, state }, 0);
      board.mark(action === null ? null : { move: String(action + 1) });
    };
  },

  arena(root, first) {
    /** @type {Flower} */
    let flower = first;
    /** @type {number[]} */
    let policy = [];
    let starter = "you";
    const drawControls = () => {
      const controls = html`
        <div class="actions">${TAKES.map((take) => button(`take-${take}`, `Take ${take}`, ""))}</div>
        ${choice("first", "Who starts", { you: "You", agent: "Your agent" }, starter, restart)}`;
      render(controls, part(root, "controls"));
    };
    const restart = (first = starter) => {
      starter = first;
      drawControls();
      controller.open(begin(rules, setupOf(flower, starter)));
    };
    drawControls();
    const choose = async (/** @type {number} */ petals) => policy[petals] + 1;
    const controller = playableSunflower(root, setupOf(flower, starter), choose);
    showResults(controller, ({ state }) => {
      const won = state.turn === "agent";
      return {
        won,
        title: won ? "You win!" : "Your agent wins",
        text: `${won ? "Your agent" : "You"} took the final petal.`,
        offers: { "Play again": () => restart() },
      };
    });
    return {
      load(next, frame) {
        [flower, policy] = [next, frame.policy];
        restart();
      },
      begin: () => restart("agent"),
      halt: () => controller.interrupt(),
    };
  },
};
