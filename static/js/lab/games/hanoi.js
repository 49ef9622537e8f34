/** Hanoi in the lab. */

import { HanoiBoard } from "../../hanoi/board.js";
import { StateGraph } from "../../hanoi/graph.js";
import { playableHanoi } from "../../hanoi/input.js";
import {
  indexOf,
  labelOf,
  nameOf,
  rules,
  setupOf,
  stateAt,
  tableMoves,
  tidy,
} from "../../hanoi/rules.js";
import { paintTable } from "../../hanoi/table.js";
import { begin } from "../../shared/play/history.js";
import { followPolicy } from "../../shared/play/policy.js";
import { html } from "../../shared/ui/dom.js";
import { count, number, percent } from "../../shared/ui/words.js";
import { BEST_MOVES, ESTIMATE, FINISHES, GREEDY_NOTE } from "../game.js";
import { soloArena } from "../solo.js";

/** @import { State } from "../../hanoi/rules.js" */
/** @import { Game, Measure } from "../game.js" */
/** @import { Puzzle } from "../solo.js" */

const DRAWN_DISKS = 6;
const TRAIL = 8;

const numbering = { indexOf, moves: tableMoves() };
/** @type {Puzzle<State>} */
const puzzle = {
  numbering,
  score: (position) => position.count,
  inWords: (moves) => count(moves, "move"),
};

/** @type {Pick<Measure, "best" | "level">} */
const BEST = { best: ({ grade }) => grade.best_from_start, level: "Least possible from the start" };

/** @type {Game} */
export const hanoi = {
  title: "Hanoi",
  episode: "episode",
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

  outcome: ({ from_start }) => (from_start === null ? "never finishes" : count(from_start, "move")),
  mastered: (grade) => grade.from_start === grade.best_from_start,
  mastery: "found the shortest way",
  verdict(grade) {
    const { from_start, best_from_start: least } = grade;
    const start = hanoi.mastered(grade)
      ? `it takes ${least} moves, the least possible`
      : `it ${from_start === null ? "goes round in circles" : `takes ${from_start} moves`}, and the least possible is ${least} moves`;
    return `From the start ${start}. Its move is a best one in ${percent(grade.optimal)} of ${count(grade.positions, "position")}.`;
  },

  layout: ({ disks }) =>
    `${count(3 ** disks, "row")}, one for each position of ${disks} disks, and 6 columns: ${numbering.moves.map(labelOf).join(", ")}.`,

  picture(holder) {
    const graph = new StateGraph(holder, { onPick() {}, onHover() {} });
    return ({ disks }, { table, marked = false, walk }) => {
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
      const played = table ? followPolicy(rules, numbering, table.policy, start).states : [start];
      const walked = walk
        ?.slice(-TRAIL)
        .map((move) => move.next_state)
        .reverse();
      const route = (walked ?? played.map(indexOf)).filter(drawn);

      graph.trace({ yours: [], agents: route.length ? route : [(3 ** disks - 1) / 2] });
      const about = html("li", {}, "A dot is a position, and a line a move.");
      return table ? [...colours, ...marks, about] : [about];
    };
  },

  stateName: ({ disks }, state) => nameOf(stateAt(state, disks)),
  actionNames: ({ disks }, state) =>
    numbering.moves.map((move) =>
      rules.objection(stateAt(state, disks), move, "agent") ? null : labelOf(move),
    ),

  pointer(holder) {
    const board = new HanoiBoard(holder);
    return ({ disks }, state, action) => {
      board.show(begin(rules, setupOf(stateAt(state, disks))), 250);
      board.mark({ move: numbering.moves[action] });
    };
  },

  arena: (root, first) =>
    soloArena(playableHanoi(root, tidy(first.disks)), puzzle, ({ disks }) => tidy(disks)),
};
