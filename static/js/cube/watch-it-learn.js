/** The cube network's training, from its record: how deep a scramble it could undo as it went. */

import { begin } from "../shared/play/history.js";
import { count, percent } from "../shared/ui/words.js";
import { newCube, rules } from "./rules.js";

/** @typedef {{examples: number, undone: number[]}} Skill the share undone at each depth, from 1 */

const ROUGHLY = new Intl.NumberFormat("en", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 2,
});

/** @param {Skill} skill */
const depthOf = ({ undone }) => [...undone, 0].findIndex((share) => share < 0.5);

/**
 * @param {import("./board.js").CubeBoard} board
 * @param {Skill[]} record
 * @returns {import("../shared/play/watch-it-learn/player.js").Training}
 */
export function cubeTraining(board, record) {
  const curve = record.map(depthOf);
  /** @type {unknown} */
  let shown;
  const scenes = record.flatMap(({ examples, undone }, at) => {
    const depth = curve[at];
    if (at > 0 && at < record.length - 1 && curve.slice(0, at).some((d) => d >= depth)) return [];
    const sample = begin(rules, newCube(3, String(depth || 1)));
    const when = examples ? `After ${ROUGHLY.format(examples)} practice cubes` : "Before training";
    const what = `${percent(undone[Math.max(0, depth - 1)])} of scrambles of ${count(depth || 1, "turn")}`;
    const draw = () => {
      if (shown !== sample) board.show(sample, 0);
      shown = sample;
    };
    return {
      at,
      caption: `${when}, its network alone undid ${what}. This is one such scramble.`,
      draw,
    };
  });
  return { scenes, curve, label: "The deepest scramble that it mostly undid" };
}
