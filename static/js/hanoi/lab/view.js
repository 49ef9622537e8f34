/** Hanoi in the lab. */

import { slider } from "../../lab/parts/fields.js";
import { soloArena } from "../../lab/solo.js";
import { BEST_MOVES, ESTIMATE, FINISHES, GREEDY_NOTE } from "../../lab/view.js";
import { begin } from "../../shared/play/history.js";
import { followPolicy } from "../../shared/play/policy.js";
import { html } from "../../shared/ui/dom.js";
import { count, number, percent } from "../../shared/ui/words.js";
import { HanoiBoard } from "../board.js";
import { StateGraph } from "../graph.js";
import { playableHanoi } from "../input.js";
import { indexOf, labelOf, nameOf, rules, setupOf, stateAt, tableMoves, tidy } from "../rules.js";
import { paintTable } from "../table.js";

/** @import { State } from "../rules.js" */
/** @import { View, Measure } from "../../lab/view.js" */
/** @import { RunPlan } from "../../generated/api.js" */
/** @import { Puzzle } from "../../lab/solo.js" */

const DRAWN_DISKS = 6;
const TRAIL = 8;
const CURRICULA = {
  none: "No curriculum",
  reverse: "Reverse curriculum",
  widening: "Widening curriculum",
};

const numbering = { indexOf, moves: tableMoves() };
/** @type {Puzzle<State>} */
const puzzle = {
  numbering,
  headings: ["Moves", "Least"],
  score: (position) => position.count,
  inWords: (moves) => count(moves, "move"),
};

/** @type {Pick<Measure, "best" | "level">} */
const BEST = { best: ({ grade }) => grade.best_from_start, level: "Least possible from the start" };

/** @param {RunPlan} plan */
const disksIn = ({ rules }) => Number(rules.disks);

/** @type {Partial<View>} */
export const view = {
  title: "Hanoi",
  stateNote: "Its name is the peg of each disk, largest first: Left, Middle or Right.",
  looks: {
    disks: { label: "Disks", hint: "each one triples the table", stops: "all" },
    curriculum: { label: "Where episodes start", options: CURRICULA },
    shaping: slider("Shaping reward", "for each disk placed", [0, 0.1, 1, 2, 5, 10, 20, 50]),
    exploring_starts: { label: "Random first move" },
  },
  measures: {
    length: {
      title: "Moves while exploring",
      axis: { label: "Moves an episode", log: true },
      played: true,
      ...BEST,
    },
    greedy: {
      title: "Moves of greedy play",
      axis: { label: "Moves", whole: true },
      note: GREEDY_NOTE,
      ...BEST,
    },
    finishes: FINISHES,
    optimal: BEST_MOVES,
    reward: {
      title: "Reward while exploring",
      axis: { label: "Reward an episode" },
      best: () => 100,
      level: "For the finished tower",
      played: true,
    },
    estimate: ESTIMATE,
  },

  outcome: ({ grade: { from_start } }) =>
    from_start === null ? "never finishes" : count(from_start, "move"),
  mastery: "found the shortest way",
  verdict({ grade }) {
    const { from_start, best_from_start: least } = grade;
    const start =
      from_start === least
        ? `it takes ${least} moves, the least possible`
        : `it ${from_start === null ? "goes round in circles" : `takes ${from_start} moves`}, and the least possible is ${least} moves`;
    return `From the start ${start}. Its move is a best one in ${percent(grade.optimal)} of ${count(grade.positions, "position")}.`;
  },

  layout: (plan) =>
    `${count(plan.states, "row")}, one for each position of ${disksIn(plan)} disks, and 6 columns: ${numbering.moves.map(labelOf).join(", ")}.`,

  picture(holder) {
    const graph = new StateGraph(holder, { onPick() {}, onHover() {} });
    return (plan, { table, marked = false, walk }) => {
      const disks = disksIn(plan);
      // A taller tower shows the part of its graph round the goal.
      const size = 3 ** Math.min(disks, DRAWN_DISKS);
      const first = (3 ** disks - size) / 2;
      /** @param {number} state */
      const drawn = (state) => state >= first && state < first + size;
      const q = table?.q.slice(first, first + size) ?? Array(size).fill([0]);
      const policy = table?.policy.slice(first, first + size) ?? Array(size).fill(0);
      const mistakes = table?.mistakes ?? [];
      const { colours, marks } = paintTable(graph, disks, { first, q, policy, mistakes }, marked);
      const start = rules.start(tidy(disks));
      const plays = table && !plan.predicts;
      const played = plays ? followPolicy(rules, numbering, table.policy, start).states : [start];
      const walked = walk
        ?.slice(-TRAIL)
        .map((move) => move.next_state)
        .reverse();
      const route = (walked ?? played.map(indexOf)).filter(drawn);

      graph.trace({ yours: [], agents: route.length ? route : [(3 ** disks - 1) / 2] });
      const about = html("li", {}, "A dot is a position, and a line a move.");
      return table ? [...colours, ...(plays ? marks : []), about] : [about];
    };
  },

  stateName: (plan, state) => nameOf(stateAt(state, disksIn(plan))),
  actionNames: (plan, state) =>
    numbering.moves.map((move) =>
      rules.objection(stateAt(state, disksIn(plan)), move, "agent") ? null : labelOf(move),
    ),

  pointer(holder) {
    const board = new HanoiBoard(holder);
    return (plan, state, action) => {
      board.show(begin(rules, setupOf(stateAt(state, disksIn(plan)))), 250);
      board.mark(action === null ? null : { move: numbering.moves[action] });
    };
  },

  arena: (root, first) =>
    soloArena(playableHanoi(root, tidy(first.disks)), puzzle, ({ disks }) => tidy(disks)),
};
