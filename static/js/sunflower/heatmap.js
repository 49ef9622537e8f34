/** A Sunflower table as a heat map: a row for each count of petals, a column for each move. */

import { heatCell, rampKey } from "../shared/ui/colours.js";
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
 * @param {number[] | null} policy null for a prediction, which has one value for each count
 * @param {number[]} [mistakes] the counts to mark
 */
export function heatMap(values, policy, mistakes = []) {
  const takes = policy ? values[0].map((_, action) => `Take ${action + 1}`) : ["Value"];
  // A young table's values are all small, and would otherwise be one colour.
  const reach = Math.max(0.05, ...values.flat().map(Math.abs));
  const rows = values.map((row, petals) => {
    const verdict = isLosing(row, petals) ? "losing" : "";
    const cells = row.slice(0, takes.length).map((value, action) => {
      const text = `${action === policy?.[petals] ? "▸ " : ""}${signed(value)}`;
      return action < petals ? heatCell(text, (value / reach + 1) / 2) : "";
    });
    const missed = html("td", { class: "missed" }, "✗ wrong");
    return [`${petals}`, ...cells, mistakes.includes(petals) ? missed : verdict];
  });
  const classOf = (/** @type {number} */ i) => (isLosing(values[i + 1], i + 1) ? "losing" : "");
  const map = table(["Petals", ...takes, "Its view"], rows.slice(1), classOf);
  map.className = "heat-map";
  const legend = html("ul", { class: "legend" }, rampKey(signed(-reach), signed(reach)));
  if (policy) legend.append(html("li", {}, "▸ its move"));
  return { map, legend };
}
