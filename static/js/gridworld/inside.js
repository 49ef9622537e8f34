/** Inside a gridworld agent: its values, its policy and where it went in training, on the map. */

import { showTable } from "../shared/play/inside.js";
import { choice, part } from "../shared/ui/dom.js";
import { table } from "../shared/ui/tables.js";
import { decimal, number } from "../shared/ui/words.js";
import { learn } from "./agent.js";
import { GridBoard } from "./board.js";
import { walkIn } from "./maps.js";
import { cellAt, indexOf, inWords, isOpen, MOVES } from "./rules.js";
import { openCells, paintTable } from "./table.js";

/** @import { Controller } from "../shared/play/controller.js" */
/** @import { AgentPicker } from "../shared/play/agent-picker.js" */
/** @import { State } from "./rules.js" */

/**
 * @param {Controller<State>} controller
 * @param {AgentPicker} picker
 */
export function showInside(controller, picker) {
  const root = part(controller.root, "inside");
  const board = new GridBoard(part(root, "value-map"), {
    onTap(cell) {
      const { world } = controller.now.state;
      if (isOpen(world, cell)) controller.start({ ...walkIn(world), cell: cell.join() }, true);
    },
  });
  board.camera.startsClose = false;

  const mode = choice(part(root, "map-colours"), () => repaint());
  const repaint = showTable(controller, picker, {
    game: "gridworld",
    locate: ({ world, cell }) => ({ key: world.name, index: indexOf(world, cell) }),
    fresh: ({ world }) => (world.unlisted ? learn(world) : undefined),
    actions: () => MOVES.map((label, action) => ({ action, label, legal: true })),

    paint({ learned, policy, visits, mistakes }, { world }, marked) {
      part(root, "map-colours").hidden = !visits;
      const counts = mode.value === "visits" ? visits : null;
      const table = { q: learned, policy, mistakes };
      const legend = paintTable(board, world, table, { marked, visits: counts });
      part(root, "map-legend").replaceChildren(...legend);
    },

    follow: (_, position) => board.show(position, 0),

    table({ learned, policy, visits, mistakes }, { world }) {
      const wrong = new Set(mistakes);
      const rows = openCells(world).map((index) => [
        inWords(cellAt(world, index)),
        MOVES[policy[index]],
        decimal(learned[index][policy[index]]),
        visits ? number(visits[index]) : "–",
        wrong.has(index) ? "no" : "yes",
      ]);
      return table(["Cell", "Its move", "Value", "Visits", "A best move"], rows);
    },
  });
}
