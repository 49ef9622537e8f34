/**
 * How settings are presented: which are in view, and their names in words. The server says which
 * there are. One that isn't described here or by the game's view gets a plain box.
 */

import { capitalised, number } from "../../shared/ui/words.js";

/** @import { FormField, RunPlan } from "../../generated/api.js" */
/** @import { Workspace } from "../workspace.js" */

/**
 * @typedef {object} Look
 * @property {string} label
 * @property {string} [hint]
 * @property {number[] | "all"} [stops] where its slider stops
 * @property {string} [unset] what it means to leave it out
 * @property {string} [pattern] for a box of text
 * @property {Record<string, string>} [options]
 * @property {(workspace: Workspace) => unknown} [control] draws it, in place of the usual control
 * @property {string} [aid] what it sets the size of, if a value of 1 means going without
 * @property {(plan: RunPlan, all: RunPlan[]) => string} [inWords] names a run among others
 */

/** @typedef {Omit<FormField, "options"> & Look & {name: string}} Field */

/** @type {(label: string, hint: string, stops: number[]) => Look} */
export const slider = (label, hint, stops) => ({ label, hint, stops });

const SHARES = [0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1];
const DECAYS = [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 1];
const DISCOUNTS = [0, 0.1, 0.5, 0.8, 0.9, 0.95, 0.99, 1];
const TEMPERATURES = [0.1, 0.5, 1, 2, 5, 10, 20, 30, 40, 60, 100, 200];
const EPISODES = [1, 10, 30, 100, 300, 500, 1000, 2000, 5000, 12_500, 30_000, 1e5, 3e5, 1e6];
const SIZES = [1, 2, 4, 8, 16, 32, 64];
const RATES = [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 1];
const SEEDS = [1, 2, 3, 5, 10, 20, 50, 100];
const SELECTIONS = { "epsilon-greedy": "ε-greedy", boltzmann: "Boltzmann" };

/** @type {Record<string, Look>} */
const LOOKS = {
  recipe: { label: "Recipe" },
  algorithm: { label: "Algorithm" },
  n: slider("Steps n", "the rewards in each target", [1, 2, 3, 4, 8, 10, 16, 32, 64]),
  lambda: slider("Trace decay λ", "how far back news reaches", DECAYS),
  planning_steps: slider("Planning steps", "after each real one", [0, 1, 2, 5, 10, 20, 50, 100]),
  policy: { label: "Policy", hint: "random, or an action's number for each state" },
  selection: { label: "How it explores", options: SELECTIONS },
  temperature: slider("Temperature", "hotter is more random", TEMPERATURES),
  epsilon: slider("Exploring ε", "the share of random moves", SHARES),
  alpha: slider("Learning rate α", "how far each nudge goes", SHARES.slice(1)),
  tiles: slider("Tiles", "across each of a state's numbers", SIZES),
  tilings: slider("Tilings", "grids of tiles, each a little shifted", SIZES),
  hidden: slider("Hidden units", "in each of two layers", [...SIZES, 128]),
  learning_rate: slider("Learning rate", "the size of Adam's steps", RATES),
  critic_rate: slider("Critic's rate", "for the network of values", RATES),
  replay: {
    ...slider("Replay", "steps remembered: 1 is none", [1, 10, 100, 1000, 10_000, 100_000]),
    aid: "replay",
  },
  batch: slider("Batch", "the steps in each update", [...SIZES, 128]),
  target_every: {
    ...slider("Target delay", "steps between copies: 1 is none", [1, 10, 100, 1000]),
    aid: "target network",
  },
  gamma: { ...slider("Discount γ", "how much later rewards count", DISCOUNTS), unset: "its own" },
  episodes: { label: "Episodes", stops: EPISODES, unset: "no limit" },
  seeds: slider("Seeds", "repeats, each with its own luck", SEEDS),
  initial_value: { label: "Starting value" },
  final_temperature: { label: "Final temperature", unset: "unchanged" },
  final_epsilon: { label: "Final ε", unset: "unchanged" },
  max_steps: { label: "Longest episode" },
  exploring_starts: { label: "Start anywhere" },
  tests: { label: "Tests", hint: "greedy episodes at each point of the curve" },
  keep_best: { label: "Keep its best weights" },
  stop_at: { label: "Stop at a score of", unset: "never" },
  seed: { label: "First seed" },
  budget: { label: "Budget of steps" },
};

/** What most changes how an agent learns, first to last. Few algorithms have the first five. */
const WEIGHTIEST =
  "tiles learning_rate n lambda planning_steps temperature epsilon alpha gamma episodes".split(" ");

/**
 * A game's rules come first, then the common settings, and then any others of its own.
 * @param {Workspace} workspace
 * @returns {Field[]}
 */
export function fieldsOf({ game, view: { looks = {} } }) {
  // Where a rule has a common setting's name, that setting is called `learner_NAME`.
  const common = Object.fromEntries(
    Object.entries(LOOKS).map(([name, look]) => [
      `learner_${name}` in game.fields ? `learner_${name}` : name,
      look,
    ]),
  );
  const own = Object.keys({ ...looks, ...game.fields }).filter((name) => !(name in common));
  const rules = own.filter((name) => game.fields[name]?.role === "rules");
  const names = [...new Set([...rules, ...Object.keys(common), ...own])].filter(
    (name) => name in game.fields,
  );
  return names.map((name) => {
    const { options, ...field } = game.fields[name];
    const label = capitalised(name.replaceAll("_", " "));
    const plain = { label, hint: field.description };
    const look = name in common || name in looks ? { ...common[name], ...looks[name] } : plain;
    return { name, ...field, ...(options && { options }), ...look };
  });
}

/**
 * The settings that deserve to be in view, the most deserving first: those that the experiment
 * varies, then the game's main rule, and then those that most change how it learns.
 * @param {Workspace} workspace
 */
export function rankedFields(workspace) {
  const { varied, game, view } = workspace;
  const mainRule = Object.keys(view.looks ?? {}).find(
    (name) => game.fields[name]?.role === "rules",
  );
  const fields = fieldsOf(workspace).filter(({ label }) => label);
  const names = new Set([...varied, mainRule, ...WEIGHTIEST]);
  return [...names].flatMap((name) => fields.find((field) => field.name === name) ?? []);
}

/**
 * A name for each run on the chart: what sets it apart from the others, but for its seeds.
 * @param {Workspace} workspace
 */
export function labelsOf(workspace) {
  const plans = workspace.runs.map((run) => run.plan);
  // What only follows from the recipe or the rules goes without saying.
  const named = fieldsOf(workspace).filter(
    ({ name, inWords }) =>
      inWords || (name !== "seeds" && plans.some((plan) => name in plan.settings)),
  );
  const differing = named
    .map((field) =>
      plans.map((plan) => field.inWords?.(plan, plans) ?? inWords(workspace, field, plan, plans)),
    )
    .filter((words) => new Set(words.filter(Boolean)).size > 1);
  return workspace.runs.map((run, index) => {
    const differences = differing.flatMap((words) => words[index] || []);
    return differences.join(", ") || (run.about?.method ?? "Your run");
  });
}

/** @type {(workspace: Workspace, field: Field, plan: RunPlan, all: RunPlan[]) => string} */
function inWords({ view }, { name, label, options, aid }, plan, all) {
  if (!plan.applicable.includes(name) || !label) return "";
  const value = plan.values[name] ?? view.spelledOut?.(plan)[name];
  if (options) return options[String(value)] ?? "";
  const sizes = new Set(all.map(({ values }) => values[name]).filter((size) => Number(size) > 1));
  if (aid && value === 1) return `No ${aid}`;
  if (aid && sizes.size === 1) return `With ${aid}`;
  if (typeof value === "boolean") return `${label}: ${value ? "on" : "off"}`;
  if (value === undefined) return `${label}: as usual`;
  return `${label} ${typeof value === "number" ? number(value) : value}`;
}
