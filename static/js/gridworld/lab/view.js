/** Gridworld in the lab. */

import { iconButton } from "../../lab/parts/controls.js";
import { html, render } from "../../lab/rendering.js";
import { soloArena } from "../../lab/solo.js";
import { BEST_MOVES, ESTIMATE, FINISHES, GREEDY_NOTE } from "../../lab/view.js";
import { linkTo } from "../../shared/storage/links.js";
import { key } from "../../shared/ui/colours.js";
import { html as element, part, svg } from "../../shared/ui/dom.js";
import { capitalised, count, number, percent } from "../../shared/ui/words.js";
import { GridBoard } from "../board.js";
import { playableGridworld } from "../input.js";
import { walkIn } from "../maps.js";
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
} from "../rules.js";
import { paintTable } from "../table.js";
import { settingsOf } from "./drawing.js";
import { EditorPanel, USUAL_WORLD } from "./editor-panel.js";

/** @import { Cell, State, World } from "../rules.js" */
/** @import { View, Measure, Move, Route } from "../../lab/view.js" */
/** @import { Workspace } from "../../lab/workspace.js" */
/** @import { RunPlan } from "../../generated/api.js" */
/** @import { Puzzle } from "../../lab/solo.js" */

const TRAIL = 10;
const GAME_PAGE = `${document.documentElement.dataset.root}/gridworld`;
/** The agent's usual colour would be lost among the values. */
const ROUTE_COLOUR = "#f0407f";

/** @type {(plan: RunPlan) => World} */
const worldIn = ({ rules }) => /** @type {any} */ (rules);

/** @param {{slip?: number, discount?: number | null}} world */
const scoring = ({ slip, discount }) =>
  (slip ? " on average" : "") + (discount ? `, discounted by γ ${number(discount)}` : "");

/** @type {Puzzle<State>} */
const puzzle = {
  numbering,
  score: ({ state }) => state.score,
  inWords: (score) => `A score of ${number(score)}`,
  headings: ["Score", "Best play"],
  loss: ({ met }) => met === HOLE && "Into a hole",
  caveat: ({ world }, best) => scoring(world) && `The best play scores ${best}${scoring(world)}`,
};

/** @type {Pick<Measure, "best" | "level">} */
const BEST = { best: ({ grade }) => grade.best_from_start, level: "Best possible from the start" };

/** @type {View["outcome"]} */
function outcomeOf({ grade: { from_start, best_from_start }, mastered }, { rules }) {
  if (from_start === null) return rules.slip ? "may never finish" : "no route";
  const slowly = !mastered && from_start === best_from_start ? " by a longer way" : "";
  return `scores ${number(from_start)}${scoring(rules)}${slowly}`;
}

/** @type {Partial<View>} */
export const view = {
  everyMove: "All four moves",
  editor: (workspace) => new EditorPanel(workspace),
  spelledOut: (plan) => settingsOf(worldIn(plan)),
  files: ({ settings: { map } }) => Object.fromEntries(map ? [["map.txt", `${map}\n`]] : []),
  looks: {
    world: { label: "World", control: worldMenu, inWords: worldName },
    map: { label: "", control: () => "" },
    step_reward: { label: "Step reward" },
    cliff_reward: { label: "Cliff reward" },
    hole_reward: { label: "Hole reward" },
    small_reward: { label: "Coin reward" },
    large_reward: { label: "Star reward" },
    slip: { label: "Slip" },
    wind: { label: "Wind by column", pattern: "[0-9]{1,100}" },
    disaster_alpha: { label: "Rate for a fall", unset: "as usual" },
    goal_alpha: { label: "Rate for a goal", unset: "same as α" },
  },
  measures: {
    reward: {
      title: "Score while exploring",
      axis: { label: "Score an episode" },
      ...BEST,
      // These scores aren't discounted, so a discounted optimum is no mark for them.
      best: ({ grade }, { rules }) => (rules.discount ? null : grade.best_from_start),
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

  outcome: outcomeOf,
  mastery: "found a best route",
  verdict(frame, plan) {
    const { grade, mastered } = frame;
    const lost = grade.from_start === null && !plan.rules.slip;
    const does = lost ? "never reaches a goal" : outcomeOf(frame, plan);
    const short =
      grade.from_start === grade.best_from_start
        ? "which its discount counts against it"
        : `and the best possible score is ${number(grade.best_from_start)}`;
    const best = mastered ? "the best possible" : short;
    return `From the start it ${does}, ${best}. Its move is a best one in ${percent(grade.optimal)} of ${count(grade.positions, "cell")}.`;
  },

  layout(plan) {
    const { map } = worldIn(plan);
    return `${count(plan.states, "row")}, one for each cell of the ${map.length}×${map[0].length} map from the top left, and 4 columns: ${MOVES.join(", ")}.`;
  },

  picture(holder) {
    const board = new GridBoard(holder, {});
    board.camera.startsClose = false;
    return (plan, { table, routes = [], walk, everyMove: quartered, marked, peers }) => {
      const world = worldIn(plan);
      board.showWorld(world);
      board.camera.frame(world.map[0].length, world.map.length);
      const moveless = plan.predicts;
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
        ...(table ? paintTable(board, world, table, { quartered, moveless, marked, peers }) : []),
        ...keys,
        ...weatherKeys(world),
      ];
    };
  },

  stateName: (plan, state) => inWords(cellAt(worldIn(plan), state)),
  actionNames: (plan, state) => (isOpen(worldIn(plan), cellAt(worldIn(plan), state)) ? MOVES : []),

  pointer(holder) {
    const board = new GridBoard(holder, {});
    return (plan, state, action, table) => {
      const world = worldIn(plan);
      const how =
        plan.predicts || action === null
          ? { moveless: true }
          : { quartered: true, picked: { state, action } };
      paintTable(board, world, table, how);
      board.place(cellAt(world, state), 150);
    };
  },

  arena(root, first) {
    /** @type {World[]} */
    const worlds = [first];
    const pad = ["left", "up", "down", "right"].map((move) =>
      iconButton(move, `Walk ${move}`, move),
    );
    render(
      html`<div class="actions pad" role="group" aria-label="Walk">${pad}</div>`,
      part(root, "controls"),
    );
    const { controller } = playableGridworld(root, worlds);
    return soloArena(controller, puzzle, (world) => {
      worlds[0] = world;
      const link = `${GAME_PAGE}#${linkTo(walkIn({ ...world, unlisted: true }))}`;
      const offer = html`<p class="small"><a href=${link} data-part="walk-it">Walk this map on the game page</a>, with hints, a review and a race.</p>`;
      render(world.rewards.step > 0 ? "" : offer, part(root, "notes"));
      return { seed: String(Math.floor(Math.random() * 2 ** 31)) };
    });
  },
};

/** @param {Workspace} workspace */
function worldMenu({ editor }) {
  return /** @type {EditorPanel} */ (editor).worldMenu();
}

/** @type {(plan: RunPlan, all: RunPlan[]) => string} */
function worldName({ settings: { map, world = USUAL_WORLD } }, all) {
  if (!map) return capitalised(String(world).replaceAll("-", " "));
  const maps = [...new Set(all.flatMap(({ settings }) => settings.map ?? []))];
  return maps.length > 1 ? `Map ${maps.indexOf(map) + 1}` : "Drawn map";
}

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
    ...(slip ? [element("li", {}, `Slippery: ${percent(slip)} of moves veer to one side`)] : []),
    ...(wind?.length ? [key("Wind: each blows it one cell up", gust)] : []),
  ];
}
