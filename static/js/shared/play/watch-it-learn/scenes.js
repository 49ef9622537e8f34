/** Turns a tabular agent's training, as the server sends it, into scenes. */

import { count, number, percent } from "../../ui/words.js";
import { after, movesTo } from "../history.js";
import { sceneMilliseconds } from "./player.js";

/** @import { Board } from "../controller.js" */
/** @import { Position, Rules } from "../history.js" */
/** @import { Training, Scene } from "./player.js" */
/** @import { Knowledge, Learning } from "../../../generated/api.js" */

/** @typedef {{state: number, amount: number, action: number}} Valued */

/**
 * @template State
 * @typedef {object} Setting
 * @property {Rules<State>} rules
 * @property {Board<State>} board
 * @property {Position<State>} start
 * @property {string[]} moves the move in each of a table's columns
 * @property {string} label what a try's place on the curve measures
 * @property {(tried: Position<State>[]) => string} describeTry how a try went, from its positions
 * @property {(cells: Valued[], share: (amount: number) => number) => void} paint
 * @property {(tried: Position<State>[]) => void} [follow] the try so far
 */

/** The share of a scene in which the try is played. In the rest, its values spread. */
const WALKING = 0.7;
const [SLOWEST_MOVE, BRISK_MOVE] = [450, 130];

/**
 * @template State
 * @param {Learning} reply
 * @param {Setting<State>} setting
 * @returns {Training}
 */
export function scenesOf({ curve, steps, scenes }, setting) {
  const { rules, board, start, moves, describeTry, paint, follow } = setting;
  const milliseconds = sceneMilliseconds(scenes.length);
  /** @type {unknown} What is on the board, so that a frame draws only what has changed. */
  let placed;
  let painted = "";

  /**
   * Paint the values as they change from `before` to `after`, the highest first.
   * @type {(before: Knowledge | null, after: Knowledge, spread: number) => void}
   */
  function showValues(before, after, spread) {
    const wave = Math.round(12 * spread);
    const key = `${scenes.findIndex((scene) => scene.after === after)} ${wave}`;
    if (key === painted) return;
    painted = key;
    const rank = byRank(after.values.filter((value) => value !== null));
    const cells = after.values.flatMap((value, state) => {
      const known = wave && value !== null && rank(value) >= 1 - wave / 12 ? after : before;
      const amount = known?.values[state] ?? null;
      return known && amount !== null ? [{ state, amount, action: known.policy[state] }] : [];
    });
    const amounts = [...cells.map(({ amount }) => amount), ...after.values];
    paint(cells, byRank(amounts.filter((value) => value !== null)));
  }

  /** @type {(scene: Learning["scenes"][0], i: number) => Scene} */
  const moment = ({ at, after }, i) => ({
    at,
    caption: `After ${count(steps?.[at] ?? 0, "step")} of practice from everywhere, its move is a best one in ${percent(curve[at])} of positions.`,
    draw(share) {
      if (placed !== start) board.show(start, 0);
      placed = start;
      showValues(scenes[i - 1]?.after ?? null, after, Math.min(1, 1.5 * share));
    },
  });

  /** @type {(scene: Learning["scenes"][0], i: number) => Scene} */
  function attempt(scene, i) {
    const end = scene.actions.reduce((from, a) => after(rules, from, moves[a], "agent"), start);
    const tried = [start, ...movesTo(end).map(({ to }) => to)];
    const pace = Math.min(SLOWEST_MOVE, (WALKING * milliseconds) / end.count);
    const walking = (pace * end.count) / milliseconds;
    const found = scene.after.values.some((value) => value !== null);
    const first = found && !scene.before?.values.some((value) => value !== null);
    const comment =
      i === scenes.length - 1
        ? "Perfect!"
        : first
          ? "The news spreads back, in colour."
          : found && "It is still trying new moves.";
    return {
      at: scene.at,
      caption: [
        `Try ${number(scene.at + 1)}${pace < BRISK_MOVE ? " (sped up)" : ""}: ${describeTry(tried)}.`,
        comment || "It is only guessing.",
      ].join(" "),
      draw(share) {
        const made = Math.min(end.count, Math.floor((share / walking) * end.count));
        showValues(scene.before, scene.after, Math.min(1, Math.max(0, (share - walking) / 0.2)));
        if (placed === tried[made]) return;
        board.show(tried[made], placed === tried[made - 1] ? 0.9 * pace : 0);
        follow?.(tried.slice(0, made + 1));
        placed = tried[made];
      },
    };
  }

  return {
    curve,
    label: steps ? "Positions with a best move" : setting.label,
    scenes: scenes.map(steps ? moment : attempt),
  };
}

/**
 * A scale from 0 to 1 that spaces these values evenly, so that one disaster leaves the rest distinct.
 * @param {number[]} values
 */
function byRank(values) {
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  const ranks = new Map(sorted.map((value, i) => [value, (i + 1) / sorted.length]));
  return (/** @type {number} */ value) => ranks.get(value) ?? 0;
}
