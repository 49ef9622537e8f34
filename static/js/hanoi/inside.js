/** Inside a Hanoi agent: its values on the state graph, its curriculum, and its matrices. */

import { movesTo, origin } from "../shared/play/history.js";
import { showTable } from "../shared/play/inside.js";
import { Animator } from "../shared/ui/animator.js";
import { heat, key, rampKey, scale } from "../shared/ui/colours.js";
import { button, choice, part, svg } from "../shared/ui/dom.js";
import { table } from "../shared/ui/tables.js";
import { decimal } from "../shared/ui/words.js";
import { StateGraph } from "./graph.js";
import { drawMatrices } from "./matrices.js";
import { disksIn, indexOf, labelOf, nameOf, rules, setupOf, stateAt, tableMoves } from "./rules.js";
import { BLANK, blankKey, paintTable } from "./table.js";

/** @import { Controller } from "../shared/play/controller.js" */
/** @import { AgentPicker } from "../shared/play/agent-picker.js" */
/** @import { State } from "./rules.js" */

const SPREAD_MILLISECONDS = 4000;

/**
 * @param {Controller<State>} controller
 * @param {AgentPicker} picker
 */
export function showInside(controller, picker) {
  const root = part(controller.root, "inside");
  const stage = part(root, "curriculum-stage", HTMLInputElement);

  /** @param {number} index */
  const stateOf = (index) => {
    const { state } = controller.now;
    return stateAt(index, disksIn(state), state.goal);
  };
  /** @param {number} index */
  const goTo = (index) => controller.start(setupOf(stateOf(index)), true);
  /** @param {number} index its row in each matrix */
  const highlight = (index) => {
    for (const row of part(root, "matrices").querySelectorAll("tr")) {
      row.classList.toggle("chosen", row.rowIndex === index + 1);
    }
  };
  /** @param {number[]} indices */
  const point = (indices) => {
    graph.spotlight(indices);
    highlight(indices[0] ?? indexOf(controller.now.state));
    part(root, "pointed").textContent = indices.map((index) => nameOf(stateOf(index))).join(" → ");
  };
  const graph = new StateGraph(part(root, "graph"), {
    onPick: goTo,
    onHover: (index) => point(index === null ? [] : [index]),
  });

  /** @param {number[]} stages */
  function colourByStage(stages) {
    const { low, high, share } = scale(stages.filter(Boolean));
    if (stage.min !== `${low}` || stage.max !== `${high}`) {
      Object.assign(stage, { min: low, max: high, value: high });
    }
    const reached = Number(stage.value);
    part(root, "stage-label").textContent = `Where training had started by stage ${reached}`;
    graph.colour((row) =>
      stages[row] && stages[row] <= reached ? heat(1 - share(stages[row])) : BLANK,
    );
    return [rampKey(`Stage ${high}`, `${low}`), blankKey("Not a start")];
  }

  const mode = choice(part(root, "graph-colours"), () => repaint());
  const repaint = showTable(controller, picker, {
    game: "hanoi",
    locate: (state) => ({
      key: String(disksIn(state)),
      index: indexOf(state),
      labels: state.goal,
    }),
    actions: (state) =>
      tableMoves(state.goal).map((move, action) => ({
        action,
        label: labelOf(move),
        legal: !rules.objection(state, move, "agent"),
      })),

    paint(inside, state, marked) {
      const disks = disksIn(state);
      const { first, learned: q, policy, mistakes } = inside;
      const legend = paintTable(graph, disks, { first, q, policy, mistakes }, marked);
      const stages = inside.stages?.some(Boolean) && mode.value === "stage" && inside.stages;
      part(root, "graph-colours").hidden = !inside.stages?.some(Boolean);
      part(root, "curriculum").hidden = !stages;
      part(root, "graph-legend").replaceChildren(
        ...(stages ? colourByStage(stages) : legend.colours),
        key("Played so far", svg("path", { d: "M3 7h22", class: "your-path" })),
        ...legend.marks,
      );
      part(root, "window-note").hidden = disks <= 6;
      part(root, "matrix-box").hidden = disks !== 3;
      if (disks !== 3) return;
      const names = graph.links.map((_, index) => nameOf(stateOf(index)));
      const matrices = drawMatrices(inside, graph.links, names, { onPoint: point, onPick: goTo });
      part(root, "matrices").replaceChildren(...matrices);
    },

    follow({ first, policy }, position) {
      const played = [origin(position), ...movesTo(position).map(({ to }) => to)];
      const agents = [indexOf(position.state)];
      for (let at = agents[0]; at !== graph.goal; ) {
        const next = graph.links[at - first]?.[policy[at - first]] ?? null;
        if (next === null || agents.includes(next)) break;
        agents.push(next);
        at = next;
      }
      graph.trace({ yours: played.map(({ state }) => indexOf(state)), agents });
      highlight(agents[0]);
    },

    table({ first, learned, policy, mistakes, stages }, { goal }) {
      const wrong = new Set(mistakes);
      const rows = policy.map((action, row) => {
        const state = stateOf(first + row);
        const verdict = wrong.has(first + row) ? "no" : "yes";
        const choice = rules.finished(state)
          ? ["finished", "–", "–"]
          : [labelOf(tableMoves(goal)[action]), decimal(learned[row][action]), verdict];
        return [
          button(nameOf(state), () => goTo(first + row)),
          ...choice,
          `${stages?.[row] || "–"}`,
        ];
      });
      return table(["Position", "Its move", "Value", "A best move", "Stage"], rows);
    },
  });

  const spread = new Animator();
  stage.oninput = () => {
    spread.stop();
    repaint();
  };
  part(root, "spread").onclick = () => {
    const [low, high] = [Number(stage.min), Number(stage.max)];
    spread.run(SPREAD_MILLISECONDS, (share) => {
      const reached = String(Math.round(low + share * (high - low)));
      if (stage.value === reached) return;
      stage.value = reached;
      repaint();
    });
  };
}
