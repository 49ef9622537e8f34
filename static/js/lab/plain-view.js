/** The view of a game that has none of its own: its table in words and numbers. */

import { post } from "../shared/api.js";
import { html } from "../shared/ui/dom.js";
import { scroller, table } from "../shared/ui/tables.js";
import { count, number, percent } from "../shared/ui/words.js";
import { update } from "./state.js";
import { BEST_MOVES, ESTIMATE, laidOut } from "./view.js";

/** @import { LabGame, Names, RunPlan } from "../generated/api.js" */
/** @import { View } from "./view.js" */

const DRAWN_POSITIONS = 50;

/**
 * @param {LabGame} game
 * @returns {View}
 */
export function plainView({ name, title }) {
  /** @type {Map<string, Names>} By the settings of the rules. */
  const known = new Map();

  /** @param {RunPlan} plan Until the server has named its states and moves, it has none. */
  function namesIn({ rule_settings: settings }) {
    const key = JSON.stringify(settings);
    const names = known.get(key) ?? { states: [], moves: [] };
    if (known.has(key)) return names;
    known.set(key, names);
    post("/api/lab/names", { game: name, settings }, { onBusy() {} }).then(
      (reply) => update(() => known.set(key, reply)),
      () => known.delete(key),
    );
    return names;
  }

  return {
    title,
    episode: "episode",
    measures: {
      optimal: BEST_MOVES,
      reward: { title: "Reward while exploring", axis: { label: "Reward" }, played: true },
      length: { title: "Steps while exploring", axis: { label: "Steps" }, played: true },
      estimate: ESTIMATE,
    },
    outcome: ({ grade: { optimal } }) => `${percent(optimal)} of best moves`,
    mastery: "played as well as can be",
    verdict: ({ grade: { optimal, positions } }) =>
      `Its move is a best one in ${percent(optimal)} of ${count(positions, "position")}.`,
    layout: ({ states, actions }) =>
      `${count(states, "row")}, one for each position, and ${count(actions, "column")}, one for each move.`,
    stateName: (plan, state) => namesIn(plan).states[state] ?? `Position ${state}`,
    actionNames: (plan, state) => namesIn(plan).moves[state] ?? [],

    picture(holder) {
      const box = holder.appendChild(scroller("The agent's table"));
      return (plan, { table: learned, marked }) => {
        const { states, moves } = namesIn(plan);
        const playable = [...moves.keys()].filter((state) => moves[state].some(Boolean));
        const rows = playable.slice(0, DRAWN_POSITIONS).map((state) => {
          const wrong = marked && learned?.mistakes?.includes(state) ? " ✗" : "";
          const values = moves[state].map((move, action) => {
            const value = move ? number(learned?.q[state][action] ?? 0) : "";
            const chosen = !plan.predicts && learned?.policy[state] === action;
            return chosen ? html("mark", {}, value + wrong) : value;
          });
          const cells = plan.predicts ? values.filter(Boolean).slice(0, 1) : values;
          return [laidOut(states[state]), ...cells];
        });
        const headings = (moves[0] ?? []).map((_, at) => moves.find((row) => row[at])?.[at] ?? "–");
        box.replaceChildren(table(["Position", ...(plan.predicts ? ["Value"] : headings)], rows));
        const shown = `${number(rows.length)} of ${count(playable.length, "position")}`;
        if (plan.predicts) return [html("li", {}, `The values of ${shown}.`)];
        return [html("li", {}, `The value of each move in ${shown}. Its own move is marked.`)];
      };
    },
  };
}
