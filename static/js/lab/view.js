/**
 * What the lab needs to know about a game. `GAME/lab/view.js` exports it as `view`. Whatever that
 * leaves out, or all of it if there is no such file, comes from `plain-view.js`.
 */

import { html } from "../shared/ui/dom.js";

/** @import { Axis } from "../shared/ui/chart.js" */
/** @import { Frame, Point, RunPlan, Standing } from "../generated/api.js" */
/** @import { Look } from "./parts/fields.js" */
/** @import { Settings, Table } from "./run.js" */
/** @import { Workspace } from "./workspace.js" */

/**
 * Something to chart.
 * @typedef {object} Measure
 * @property {string} title
 * @property {Axis} axis
 * @property {string} [note]
 * @property {(frame: Frame, plan: RunPlan) => number | null} [best] where to rule a line
 * @property {string} [level] what that line is
 * @property {boolean} [played] whether it comes from episodes, which planners don't play
 */

/**
 * A plan's `rules` are the fields of the game's `Rules` on the server.
 * @typedef {object} View
 * @property {string} title
 * @property {string} episode what it calls one
 * @property {Record<string, Measure>} measures the first is charted first
 * @property {(result: Standing, plan: RunPlan) => string} outcome in a few words
 * @property {(last: Point) => string} [pooledOutcome] the same, from the mean of many seeds
 * @property {(frame: Frame, plan: RunPlan) => string} verdict
 * @property {string} [judge] who gives the verdict, if not the referee
 * @property {string} mastery what a seed that has mastered it did
 * @property {(plan: RunPlan) => string} layout the rows and columns of its table, in words
 * @property {(holder: HTMLElement) => (plan: RunPlan, scene: Scene) => Node[]} picture draws a
 *   scene, and returns the legend
 * @property {(plan: RunPlan, state: number) => string} stateName
 * @property {(plan: RunPlan, state: number) => (string | null)[]} actionNames null if it is illegal
 * @property {string} [stateNote] how to read a state's name
 * @property {string} [everyMove] labels the switch that shows the value of every move
 * @property {string} [watch] labels the button that opens the arena
 * @property {Record<string, Look>} [looks] how its own settings are presented. The first of
 *   its rules here is in view beside Train.
 * @property {(plan: RunPlan) => Settings} [spelledOut] all of the rules that have an effect, as
 *   settings, if some settings stand for others
 * @property {(plan: RunPlan) => Record<string, string>} [files] that its command needs, by name
 * @property {(holder: HTMLElement) => Pointer} [pointer]
 * @property {(root: HTMLElement, rules: any) => Arena} [arena]
 * @property {(workspace: Workspace) => Editor} [editor]
 */

/**
 * Edits the rules in the form, and stands in the picture's place while it is open.
 * @typedef {object} Editor
 * @property {() => unknown} template
 * @property {string} title its entry in the menu of experiments
 * @property {() => void} begin with the visitor's own rules
 * @property {(plan: RunPlan) => void} open a copy of these rules
 * @property {(before: Settings) => void} amend the visitor has changed the form
 * @property {() => Promise<boolean>} takeTyped put what was typed in the form, or say why not
 * @property {boolean} unplayable whether the form's rules have an error that only it can mend
 * @property {(plan: RunPlan) => boolean} refuses shows an error in the plan, if it is the editor's
 */

/**
 * @typedef {object} Scene
 * @property {Table} [table] with none, there is only the game to draw
 * @property {boolean} [marked] show its mistakes
 * @property {boolean} [everyMove] show the value of every move
 * @property {Table[]} [peers] the tables beside it that have the same rules
 * @property {Route[]} [routes] the greedy routes to draw, its own among them
 * @property {Move[]} [walk] an episode under way, in place of any route
 */

/** @typedef {{policy: number[], label: string, series: number, own: boolean}} Route */
/** @typedef {{state: number, action: number, next_state: number}} Move */

/**
 * Shows one update's state for step mode, and its move if it has one.
 * @typedef {(plan: RunPlan, state: number, action: number | null, table: Table) => void} Pointer
 */

/**
 * Where a trained table is played.
 * @typedef {object} Arena
 * @property {(rules: any, frame: Frame) => void} load
 * @property {() => void} begin
 * @property {() => void} halt
 */

/** @param {string} name of a state. One of several lines is a board, so its columns line up. */
export const laidOut = (name) =>
  html("span", { class: name.includes("\n") ? "diagram" : "" }, name);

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
