/** The bandit in the lab: what each arm pays, as in figure 2.1, and what the learner makes of it. */

import { slider } from "../../lab/parts/fields.js";
import { drawing, label, scales } from "../../lab/plot.js";
import { key } from "../../shared/ui/colours.js";
import { svg } from "../../shared/ui/dom.js";
import { count, percent } from "../../shared/ui/words.js";

/** @import { Frame } from "../../generated/api.js" */
/** @import { View } from "../../lab/view.js" */

/** How far each bell curve is drawn from its mean, in standard deviations. */
const REACH = 2.5;
const SEEDS = [1, 10, 100, 500, 2000];

/** @param {Frame} frame */
const bestArm = ({ truth }) => (truth ? truth[0].indexOf(Math.max(...truth[0])) + 1 : null);

/** @param {number[]} preferences */
function softMax(preferences) {
  const weights = preferences.map((each) => Math.exp(each - Math.max(...preferences)));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

/** @type {(scale: ReturnType<typeof scales>, arm: number, mean: number) => string} */
function bell({ x, y, width }, arm, mean) {
  const steps = Array.from({ length: 21 }, (_, at) => REACH * (at / 10 - 1));
  /** @param {number} side */
  const edge = (side) =>
    steps.map((z) => `${x(arm) + side * 0.42 * width * Math.exp(-(z ** 2) / 2)} ${y(mean + z)}`);
  return `M${[...edge(1), ...edge(-1).reverse()].join("L")}z`;
}

/** @type {Partial<View>} */
export const view = {
  episode: "pull",
  looks: {
    arms: { label: "Arms", stops: "all" },
    machine: { label: "Machine", hint: "decides what each arm is worth", unset: "the seed's" },
    offset: { label: "Offset", hint: "added to what every arm pays" },
    turns: { label: "Turns", hint: "pulls in one game" },
    c: slider("Confidence c", "the benefit of the doubt", [0, 0.25, 0.5, 1, 2, 4]),
    alpha: { label: "Learning rate α", unset: "averages" },
    episodes: { label: "Pulls" },
    seeds: slider("Seeds", "each with its own machine", SEEDS),
  },
  measures: {
    best_taken: {
      title: "Pulls of the best arm",
      axis: { label: "Best arm (%)", min: 0, max: 104 },
      played: true,
    },
    reward: { title: "Reward for a pull", axis: { label: "Mean reward" }, played: true },
  },

  outcome: ({ mastered }) => (mastered ? "favours the best arm" : "favours another arm"),
  pooledOutcome: ({ best_taken }) => `on the best arm ${percent(Number(best_taken))} of the time`,
  mastery: "favour the best arm",
  verdict(frame) {
    const [favourite, best] = [frame.policy[0] + 1, bestArm(frame)];
    if (frame.mastered) return `It favours arm ${favourite}, which is the best.`;
    return `It favours arm ${favourite}, ${best && best !== favourite ? `but arm ${best} pays most` : "and could do better"}.`;
  },
  layout: ({ states, actions }) =>
    `${states} rows, the last for the end, and ${count(actions, "column")}, one for each arm.`,

  stateName: ({ states }, state) => (state < states - 1 ? `Turn ${state + 1}` : "The end"),
  actionNames: ({ states, actions }, state) =>
    state < states - 1 ? Array.from({ length: actions }, (_, arm) => `arm ${arm + 1}`) : [],

  picture(holder) {
    return ({ actions: armCount, predicts, values, rules }, { table, marked }) => {
      // A prediction has one value, which is that of its policy's pull.
      const actions = predicts ? 1 : armCount;
      const means = table?.truth?.[0] ?? [];
      const prefers = values.algorithm === "gradient-bandit";
      const learned = prefers ? [] : (table?.q[0] ?? []);
      const ends = (means.length ? means : [Number(rules.offset)]).flatMap((mean) => [
        mean - REACH,
        mean + REACH,
      ]);
      const scale = scales(actions, [...ends, ...learned]);
      const { x, y, width, grid, below } = scale;
      const chances = prefers && table ? softMax(table.q[0]) : [];
      const arms = Array.from({ length: actions }, (_, arm) => {
        const favoured = table?.policy[0] === arm;
        const wrong = favoured && marked && table?.mistakes?.includes(0);
        const name = `${favoured ? "▸" : ""}${arm + 1}${wrong ? "✗" : ""}`;
        const parts = [label(x(arm), below, predicts ? "A pull" : name, favoured ? "strong" : "")];
        if (arm in means) {
          const mark = `M${x(arm) - 0.42 * width} ${y(means[arm])}h${0.84 * width}`;
          if (!predicts)
            parts.push(svg("path", { d: bell(scale, arm, means[arm]), class: "spread" }));
          parts.push(svg("path", { d: mark, class: "truth" }));
        }
        if (arm in learned) {
          parts.push(svg("circle", { cx: x(arm), cy: y(learned[arm]), r: 4.5, class: "learned" }));
        }
        if (arm in chances) {
          parts.push(label(x(arm), below + 13, `${Math.round(100 * chances[arm])}%`));
        }
        return parts;
      });
      holder.replaceChildren(drawing("What each arm pays", ...grid, ...arms.flat()));
      if (!table) return [];
      return [
        prefers
          ? key("Below: its chance of each arm", svg("g"))
          : key("Its estimate", svg("circle", { cx: 14, cy: 7, r: 5, class: "learned" })),
        key("True value", svg("path", { d: "M3 7h22", class: "truth" })),
      ];
    };
  },
};
