/** What the lab needs to know about a game. Each file in `games/` is one of these. */

/** @import { Axis } from "../shared/ui/chart.js" */
/** @import { Frame, Grade, Table } from "./run.js" */

/**
 * Something to chart.
 * @typedef {object} Measure
 * @property {string} title
 * @property {Axis} axis
 * @property {string} [note]
 * @property {(frame: Frame, rules: any) => number | null} [best] where to rule a line
 * @property {string} [level] what that line is
 * @property {boolean} [played] whether it comes from episodes, which planners don't play
 */

/**
 * `rules` are as the server gives them: a map and its rewards, the disks, or the flower.
 * @typedef {object} Game
 * @property {string} title
 * @property {string} episode what it calls one
 * @property {Record<string, Measure>} measures the first is charted first
 * @property {(grade: Grade, rules: any) => string} outcome in a few words
 * @property {(grade: Grade, rules: any) => string} verdict
 * @property {(grade: Grade) => boolean} mastered
 * @property {string} mastery what a seed that has mastered it did
 * @property {(rules: any) => string} layout the rows and columns of its table, in words
 * @property {(holder: HTMLElement) => Painter} picture
 * @property {(rules: any, state: number) => string} stateName
 * @property {(rules: any, state: number) => (string | null)[]} actionNames null if it is illegal
 * @property {(holder: HTMLElement) => Pointer} pointer
 * @property {(root: HTMLElement, rules: any) => Arena} arena
 */

/**
 * @typedef {object} Scene
 * @property {Table} [table] with none, there is only the game to draw
 * @property {boolean} [marked] show its mistakes
 * @property {boolean} [quartered] show the value of every move
 * @property {Table[]} [peers] the tables beside it that have the same rules
 * @property {Route[]} [routes] the greedy routes to draw, its own among them
 * @property {Move[]} [walk] an episode under way, in place of any route
 */

/** @typedef {{policy: number[], label: string, series: number, own: boolean}} Route */
/** @typedef {{state: number, action: number, next_state: number}} Move */

/**
 * Draws a scene, and returns the legend.
 * @typedef {(rules: any, scene: Scene) => Node[]} Painter
 */

/**
 * Shows one move, for step mode.
 * @typedef {(rules: any, state: number, action: number, table: Table) => void} Pointer
 */

/**
 * Where a trained table is played.
 * @typedef {object} Arena
 * @property {(rules: any, frame: Frame) => void} load
 * @property {() => void} begin
 * @property {() => void} halt
 */

/** @type {Measure} */
export const BEST_MOVES = {
  title: "Positions with a best move",
  axis: { label: "Best moves (%)", min: 0, max: 104 },
  best: () => 100,
  level: "Perfect",
};

/** @type {Measure} */
export const FINISHES = {
  title: "Seeds that can finish",
  axis: { label: "Seeds (%)", min: -4, max: 104 },
  note: "A seed counts if its greedy play gets from the start to the end.",
};

/** @type {Measure} */
export const ESTIMATE = {
  title: "Its estimate of the start",
  axis: { label: "Value of the start" },
  best: (frame) => frame.true_value,
  level: "The true value, with best play",
};

export const GREEDY_NOTE = "Seeds whose greedy play may go round in circles are left out.";
