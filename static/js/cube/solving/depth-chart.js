/** The chart of how deep a scramble each agent can undo, from the benchmark's results. */

import { Chart } from "../../shared/ui/chart.js";

const SERIES = {
  adi_search: "Its tree search",
  adi_greedy: "Its network alone",
  walks_greedy: "The random-walk network alone",
};

/** @param {HTMLElement} holder carries the results */
export function drawDepths(holder) {
  const results = JSON.parse(holder.dataset.results ?? "");
  new Chart(holder).draw({
    title: `DeepCube: 3×3×3 cubes solved, of ${results.cubes} at each depth`,
    x: { label: "Quarter turns in the scramble", whole: true },
    y: { label: "Solved (%)", min: 0, max: 104 },
    series: Object.entries(SERIES).map(([name, label]) => ({
      label,
      x: results.depths,
      y: results[name].map((/** @type {number} */ share) => 100 * share),
    })),
  });
}
