/** Paints a Hanoi table on the state graph, for the game's page and the lab alike. */

import { heat, key, rampKey, scale } from "../shared/ui/colours.js";
import { svg } from "../shared/ui/dom.js";
import { decimal } from "../shared/ui/words.js";

/** @import { StateGraph } from "./graph.js" */

export const BLANK = "var(--line)";

/** @param {string} label */
export const blankKey = (label) =>
  key(label, svg("circle", { cx: 14, cy: 7, r: 6, class: "blank" }));

/**
 * @param {StateGraph} graph
 * @param {number} disks
 * @param {{first: number, q: number[][], policy: number[], mistakes: number[]}} table the rows to
 *   draw, which begin at state `first`
 * @param {boolean} marked whether to cross its mistakes
 * @returns the legend, in two parts
 */
export function paintTable(graph, disks, { first, q, policy, mistakes }, marked) {
  graph.layOut(first, q.length, disks);
  const values = q.map((row, i) => (first + i === graph.goal ? 0 : row[policy[i]]));
  const learned = values.filter((value) => value > 0);
  const { low, high, share } = scale(learned, Math.log);
  graph.colour((row) => (values[row] > 0 ? heat(share(values[row])) : BLANK));
  graph.cross(marked ? mistakes.filter((state) => state - first in q) : []);
  const cross = svg("path", { d: "M9 2l10 10m0-10L9 12", class: "wrong" });
  return {
    colours: [
      ...(learned.length ? [rampKey(`Value ${decimal(low)}`, `${decimal(high)} (log)`)] : []),
      blankKey("None above 0"),
    ],
    marks: [
      key("The agent's way", svg("path", { d: "M6 7h16", class: "agent-path" })),
      ...(marked ? [key("Not a best move", cross)] : []),
    ],
  };
}
