/** Inside a Sunflower agent: its whole table, with the count on the board marked. */

import { showTable } from "../shared/play/inside.js";
import { part } from "../shared/ui/dom.js";
import { scroller } from "../shared/ui/tables.js";
import { heatMap } from "./heatmap.js";
import { petalsAtTurnStart } from "./rules.js";

/** @import { Controller } from "../shared/play/controller.js" */
/** @import { AgentPicker } from "../shared/play/agent-picker.js" */
/** @import { State } from "./rules.js" */

/**
 * @param {Controller<State>} controller
 * @param {AgentPicker} picker
 */
export function showInside(controller, picker) {
  const holder = part(controller.root, "heat-map");
  showTable(controller, picker, {
    game: "sunflower",
    locate: (state) => ({ key: "flower", index: petalsAtTurnStart(state) }),
    actions: (state) =>
      Array.from({ length: state.most }, (_, action) => ({
        action,
        label: `Take ${action + 1} of ${petalsAtTurnStart(state)}`,
        legal: action < petalsAtTurnStart(state),
      })),
    paint({ learned, policy, mistakes }, _, marked) {
      const { map, legend } = heatMap(learned, policy, marked ? mistakes : []);
      holder.replaceChildren(legend, scroller("The agent's table", map));
    },
    follow(_, { state }) {
      for (const [i, row] of holder.querySelectorAll("tbody tr").entries()) {
        row.ariaCurrent = String(i + 1 === petalsAtTurnStart(state));
      }
    },
  });
}
