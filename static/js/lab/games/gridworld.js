/** Gridworld in the lab. */

import { GridBoard } from "../../gridworld/board.js";
import { playableGridworld } from "../../gridworld/input.js";
import { walkIn } from "../../gridworld/maps.js";
import {
  CLIFF,
  cellAt,
  finished,
  HOLE,
  indexOf,
  inWords,
  isOpen,
  MOVES,
  numbering,
  outcome,
  startOf,
} from "../../gridworld/rules.js";
import { paintTable } from "../../gridworld/table.js";
import { linkTo } from "../../shared/storage/links.js";
import { key } from "../../shared/ui/colours.js";
import { html, part, svg } from "../../shared/ui/dom.js";
import { count, number, percent } from "../../shared/ui/words.js";
import { BEST_MOVES, ESTIMATE, FINISHES, GREEDY_NOTE } from "../game.js";
import { soloArena } from "../solo.js";

/** @import { Cell, State, World } from "../../gridworld/rules.js" */
/** @import { Game, Measure, Move, Route } from "../game.js" */
/** @import { Puzzle } from "../solo.js" */

const TRAIL = 10;
/** The agent's usual colour would be lost among the values. */
const ROUTE_COLOUR = "#f0407f";

/** @param {World & {discount?: number | null}} world */
const scoring = ({ slip, discount }) =>
  (slip ? " on average" : "") + (discount ? `, discounted by γ ${number(discount)}` : "");

/** @type {Puzzle<State>} */
const puzzle = {
  numbering,
  score: ({ state }) => state.score,
  inWords: (score) => `A score of ${number(score)}`,
  lost: ({ met }) => met === HOLE,
  caveat: ({ world }, best) => scoring(world) && `The best play scores ${best}${scoring(world)}`,
};

/** @type {Pick<Measure, "best" | "level">} */
const BEST = { best: ({ grade }) => grade.best_from_start, level: "Best possible from the start" };

/** @type {Game} */
export const gridworld = {
  title: "Gridworld",
  episode: "episode",
  measures: {
    reward: {
      title: "Score while exploring",
      axis: { label: "Score an episode" },
      ...BEST,
      // These scores aren't discounted, so a discounted optimum is no mark for them.
      best: ({ grade }, world) => (world.discount ? null : grade.best_from_start),
      played: true,
    },
    greedy: { title: "Score of greedy play", axis: { label: "Score" }, note: GREEDY_NOTE, ...BEST },
    estimate: ESTIMATE,
    finishes: FINISHES,
    optimal: BEST_MOVES,
    falls: { title: "Falls so far", axis: { label: "Falls", min: 0, whole: true }, played: true },
    length: {
      title: "Steps while exploring",
      axis: { label: "Steps an episode", log: true },
      played: true,
    },
  },

  outcome({ from_start }, world) {
    if (from_start === null) return world.slip ? "may never finish" : "no route";
    return `scores ${number(from_start)}${scoring(world)}`;
  },
  mastered: ({ from_start, best_from_start }) =>
    from_start !== null && from_start > best_from_start - 1e-6,
  mastery: "found a best route",
  verdict(grade, world) {
    const lost = grade.from_start === null && !world.slip;
    const does = lost ? "never reaches a goal" : gridworld.outcome(grade, world);
    const best = gridworld.mastered(grade)
      ? "the best possible"
      : `and the best possible score is ${number(grade.best_from_start)}`;
    return `From the start it ${does}, ${best}. Its move is a best one in ${percent(grade.optimal)} of ${count(grade.positions, "cell")}.`;
  },

  layout: ({ map }) =>
    `${count(map.join("").length, "row")}, one for each cell of the ${map.length}×${map[0].length} map from the top left, and 4 columns: ${MOVES.join(", ")}.`,

  picture(holder) {
    const board = new GridBoard(holder, {});
    board.camera.startsClose = false;
    return (world, { table, routes = [], walk, ...how }) => {
      board.showWorld(world);
      board.camera.frame(world.map[0].length, world.map.length);
      const last = walk?.at(-1);
      board.place(last ? cellAt(world, last.next_state) : table ? null : startOf(world), 120);
      // On slippery ground no one route is the agent's.
      const drawn = walk || world.slip ? [] : routes;
      /** @param {Route} route */
      const colourOf = ({ series }) =>
        drawn.length > 1 ? `var(--series-${series})` : ROUTE_COLOUR;
      board.trace(
        walk
          ? [
              {
                strides: walk.slice(-TRAIL).map((move) => strideOf(world, move)),
                colour: ROUTE_COLOUR,
              },
            ]
          : drawn.map((route) => ({
              strides: routeOf(world, route.policy),
              colour: colourOf(route),
              dashed: !route.own,
            })),
      );
      if (!table) board.paint(null);
      const keys = drawn.map((route) => {
        const line = svg("path", {
          d: "M3 7h22",
          "stroke-width": 4,
          "stroke-dasharray": route.own ? 0 : 4,
        });
        line.style.stroke = colourOf(route);
        return key(drawn.length > 1 ? route.label : "Its route", line);
      });
      return [
        ...(table ? paintTable(board, world, table, how) : []),
        ...keys,
        ...weatherKeys(world),
      ];
    };
  },

  stateName: (world, state) => inWords(cellAt(world, state)),
  actionNames: (world, state) => (isOpen(world, cellAt(world, state)) ? MOVES : []),

  pointer(holder) {
    const board = new GridBoard(holder, {});
    return (world, state, action, table) => {
      paintTable(board, world, table, { quartered: true, picked: { state, action } });
      board.place(cellAt(world, state), 150);
    };
  },

  arena(root, first) {
    /** @type {World[]} */
    const worlds = [first];
    const { controller } = playableGridworld(root, worlds);
    return soloArena(controller, puzzle, (world) => {
      worlds[0] = world;
      const link = part(root, "walk-it", HTMLAnchorElement);
      link.hash = linkTo(walkIn({ ...world, unlisted: true }));
      link.parentElement?.toggleAttribute("hidden", world.rewards.step > 0);
      return { seed: String(Math.floor(Math.random() * 2 ** 31)) };
    });
  },
};

/**
 * The strides of greedy play from the start, up to the end or to a cell that it has met.
 * @param {World} world
 * @param {number[]} policy
 */
function routeOf(world, policy) {
  /** @type {Map<number, Cell[]>} */
  const strides = new Map();
  for (let cell = startOf(world); !strides.has(indexOf(world, cell)); ) {
    const next = outcome(world, cell, MOVES[policy[indexOf(world, cell)]]);
    strides.set(indexOf(world, cell), [cell, next.landed]);
    if (!finished(next)) cell = next.cell;
  }
  return [...strides.values()];
}

/**
 * A fall ends at the start, but its stride ends over the edge.
 * @param {World} world
 * @param {Move} move
 */
function strideOf(world, { state, action, next_state }) {
  const { met, landed, cell } = outcome(world, cellAt(world, state), MOVES[action]);
  const fell = met === CLIFF && indexOf(world, cell) === next_state;
  return [cellAt(world, state), fell ? landed : cellAt(world, next_state)];
}

/** @param {World} world */
function weatherKeys({ slip, wind }) {
  const gust = svg("path", { d: "M8 11l6-7 6 7", class: "gusts" });
  return [
    ...(slip ? [html("li", {}, `Slippery: ${percent(slip)} of moves veer to one side`)] : []),
    ...(wind?.length ? [key("Wind: each blows it one cell up", gust)] : []),
  ];
}
