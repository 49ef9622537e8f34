/** Inside the agent of any tabular game for one: what it makes of each position, in a table. */

import { showTable } from "../shared/play/inside.js";
import { html, part } from "../shared/ui/dom.js";
import { scroller, table } from "../shared/ui/tables.js";
import { count, decimal, number } from "../shared/ui/words.js";
import { finished, game } from "./rules.js";

/** @import { Controller } from "../shared/play/controller.js" */
/** @import { AgentPicker } from "../shared/play/agent-picker.js" */
/** @import { State } from "./rules.js" */

const MOST_ROWS = 300;
const hasChoice = game.labels.length > 1;
const HEADINGS = ["Position", ...(hasChoice ? ["Its move"] : []), "Its guess", "Really worth"];

/**
 * @param {Controller<State>} controller
 * @param {AgentPicker} picker
 */
export function showInside(controller, picker) {
  const holder = part(controller.root, "positions");
  const playable = [...game.states.keys()].filter((index) => !finished({ index }));
  const listed = playable.slice(0, MOST_ROWS);
  const note = `The first ${number(listed.length)} of ${count(playable.length, "position")}.`;
  showTable(controller, picker, {
    game: game.name,
    locate: ({ index }) => ({ key: game.key, index }),
    actions: ({ index }) =>
      game.labels.map((label, action) => ({ action, label, legal: action in game.steps[index] })),
    paint({ learned, best_play, policy, mistakes }, _, marked) {
      const rows = listed.map((index) => {
        const [name, action] = [game.states[index], policy[index]];
        const wrong = marked && mistakes.includes(index) ? " ✗" : "";
        return [
          html("span", { class: name.includes("\n") ? "diagram" : "" }, name),
          ...(hasChoice ? [game.labels[action] + wrong] : []),
          decimal(learned[index][action]),
          decimal(best_play[index][action]),
        ];
      });
      holder.replaceChildren(scroller("The agent's table", table(HEADINGS, rows)));
      if (playable.length > MOST_ROWS) holder.append(html("p", { class: "small" }, note));
    },
    follow(_, { state }) {
      for (const [at, row] of holder.querySelectorAll("tbody tr").entries()) {
        row.classList.toggle("chosen", listed[at] === state.index);
      }
    },
  });
}
