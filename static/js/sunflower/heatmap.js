/** A Sunflower table as a heat map: a row for each count of petals, a column for each move. */

import { heat, inkOnHeat, rampKey } from "../shared/ui/colours.js";
import { html } from "../shared/ui/dom.js";
import { table } from "../shared/ui/tables.js";

const SIGNED = new Intl.NumberFormat("en-GB", {
  signDisplay: "exceptZero",
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
});

/** @param {number} value */
export const signed = (value) => SIGNED.format(value).replace("-", "−");

/**
 * Whether the table expects to lose, whichever legal move it makes.
 * @param {number[]} row
 * @param {number} petals
 */
const isLosing = (row, petals) => row.slice(0, petals).every((value) => value < 0);

/**
 * @param {number[][]} values by petals left, and then by petals taken less one
 * @param {number[]} policy
 * @param {number[]} [mistakes] the counts to mark
 */
export function heatMap(values, policy, mistakes = []) {
  const takes = values[0].map((_, action) => `Take ${action + 1}`);
  const rows = values.map((row, petals) => {
    const verdict = isLosing(row, petals) ? "losing" : "";
    const cells = row.map((value, action) =>
      action < petals ? `${action === policy[petals] ? "▸ " : ""}${signed(value)}` : "",
    );
    return [`${petals}`, ...cells, mistakes.includes(petals) ? "✗ wrong" : verdict];
  });
  const map = table(["Petals", ...takes, "Its view"], rows.slice(1));
  map.className = "heat-map";
  // A young table's values are all small, and would otherwise be one colour.
  const reach = Math.max(0.05, ...values.flat().map(Math.abs));
  for (const [i, row] of [...map.tBodies[0].rows].entries()) {
    row.classList.toggle("losing", isLosing(values[i + 1], i + 1));
    row.classList.toggle("missed", mistakes.includes(i + 1));
    for (const [action, value] of values[i + 1].slice(0, i + 1).entries()) {
      const share = (value / reach + 1) / 2;
      Object.assign(row.cells[action + 1].style, {
        background: heat(share),
        color: inkOnHeat(share),
      });
    }
  }
  const legend = html("ul", { class: "legend" }, rampKey(signed(-reach), signed(reach)));
  legend.append(html("li", {}, "▸ its move"));
  return { map, legend };
}
