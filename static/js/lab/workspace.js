/** One game's part of the state: its form, the runs on its chart, and those that have left it. */

import { post } from "../shared/api.js";
import { messageOf } from "../shared/ui/words.js";
import { MAX_RUNS, writeLink } from "./link.js";
import { Run } from "./run.js";
import { update } from "./state.js";

/** @import { LabGame, RunPlan } from "../generated/api.js" */
/** @import { Message } from "./parts/controls.js" */
/** @import { Settings } from "./run.js" */
/** @import { Editor, Scene, View } from "./view.js" */

const MAX_ASIDE = 30;

export class Workspace {
  /** @type {Record<string, string>} The text in the form's boxes, even half-way through typing. */
  typed = {};
  /** @type {Run[]} */
  runs = [];
  /** @type {Run[]} The visitor's runs that others have pushed off the chart, the latest last. */
  aside = [];
  /** @type {Run[]} Those that have finished since training began. */
  trained = [];
  /** @type {Run | null} */
  chosen = null;
  /** @type {Run | null} The chosen run, or one of its later seeds trained alone. */
  shown = null;
  /** @type {Run | null} The seed that is being trained alone, to be put on show. */
  coming = null;
  /** @type {number | null} Which of its frames is on show, or null for the latest. */
  moment = null;
  /** @type {Scene & {run: Run, caption: string} | null} An episode shown in place of that frame. */
  replay = null;
  /** @type {Run | null} The latest table from a file of the visitor's. It is on no chart. */
  uploaded = null;
  /** @type {Record<string, string>} How the runs are shown, by the names that links use. */
  display = {};
  /** @type {Record<string, Message>} What each of the status lines says. */
  messages = {};
  /** @type {Editor | undefined} */
  editor;
  editorOpen = false;
  /** Whether the visitor has asked for their own settings, in place of an experiment. */
  own = false;
  /** @type {string[]} The settings that the runs differed in when they were put on the chart. */
  varied = [];
  /** After a reload, a game's runs don't train until it has been chosen. */
  visited = false;
  /** Whether `plan` is out of date, and the server has been asked for the next. */
  asking = false;
  /** @type {{given: Settings, plan: Promise<RunPlan>}} The latest question, and its answer. */
  #asked;
  /** @type {Run[]} The last chart to be left, so that Back needn't train it again. */
  #left = [];

  /**
   * @param {LabGame} game
   * @param {View} view
   */
  constructor(game, view) {
    this.game = game;
    this.name = game.name;
    this.view = view;
    /** The form's settings, with any that have no effect for now. It is replaced, never changed. */
    this.given = game.plan.settings;
    /** What the server makes of them. */
    this.plan = game.plan;
    this.#asked = { given: this.given, plan: Promise.resolve(this.plan) };
  }

  /** @type {(line: string, text: string, tone?: Message["tone"], retry?: () => void) => void} */
  say(line, text, tone, retry) {
    this.messages[line] = { text, tone, retry };
  }

  /** @type {(line: string, error: unknown, retry?: () => void) => void} */
  fail(line, error, retry) {
    this.say(line, messageOf(error), "error", retry && (() => retry()));
  }

  // The form

  /** @type {<T>(settings: Record<string, T>, ...roles: string[]) => Record<string, T>} */
  only = (settings, ...roles) =>
    pick(settings, (name) => roles.includes(this.game.fields[name]?.role));

  /**
   * @param {Partial<Settings>} settings any that is undefined goes back to its default
   * @param {string} [role] so do all the others of this role
   */
  set(settings, role) {
    /** @param {string} name */
    const stays = (name) => !(name in settings) && this.game.fields[name]?.role !== role;
    const given = pick(settings, (name) => settings[name] !== undefined);
    this.given = /** @type {Settings} */ ({ ...pick(this.given, stays), ...given });
    this.typed = pick(this.typed, stays);
  }

  /**
   * Put a run's settings in the form.
   * @param {RunPlan} plan
   * @param {Settings} [before] the form when the plan was asked for. Later changes are kept.
   */
  fill(plan, before = this.given) {
    const { given, typed } = this;
    const newer = pick(given, (name) => given[name] !== before[name]);
    this.given = plan.settings;
    this.#asked = { given: this.given, plan: Promise.resolve(plan) };
    this.plan = plan;
    this.asking = false;
    if (Object.keys(newer).length) this.set(newer);
    if (Object.keys(this.only(newer, "rules")).length) this.set(this.only(given, "rules"), "rules");
    else this.editorOpen = false;
    this.typed = pick(typed, (name) => name in newer);
  }

  /** Ask the server about the form, if it has changed. A reply about an earlier form is dropped. */
  lookUp({ again = false } = {}) {
    const { given, name } = this;
    if (given === this.#asked.given && !again) return this.#asked.plan;
    const plan = post("/api/lab/plan", { game: name, settings: given }, { onBusy() {} });
    this.#asked = { given, plan };
    this.asking = true;
    /** @param {() => void} change */
    const answer = (change) => {
      if (given !== this.given) return;
      this.asking = false;
      update(change);
    };
    const retry = () => {
      this.lookUp({ again: true });
      update(() => this.say("news", ""));
    };
    plan.then(
      (reply) => answer(() => this.#adopt(reply)),
      (error) => answer(() => this.fail("news", error, retry)),
    );
    return plan;
  }

  /** The form's plan, or null if the server can't be reached. */
  currentPlan() {
    const again = () => this.lookUp({ again: true }).catch(() => null);
    return this.lookUp().catch(again);
  }

  /** @param {RunPlan} plan */
  #adopt(plan) {
    this.plan = plan;
    // A picture of another puzzle than the form's would mislead, so it gives way.
    if (this.chosen && !this.sameRules(this.chosen.plan, plan)) this.choose(null);
  }

  /** @type {(a: RunPlan, b: RunPlan) => boolean} */
  sameRules(a, b) {
    const [first, second] = [a, b].map((plan) => this.view.spelledOut?.(plan) ?? plan.rules);
    return JSON.stringify(first) === JSON.stringify(second);
  }

  /** Rules that have an error can't be pictured, so the editor shows them. */
  get editing() {
    return this.editorOpen || Boolean(this.editor?.unplayable);
  }

  // What is on show

  /** @param {Run | null} run */
  choose(run) {
    this.chosen = run;
    this.shown = run;
    this.coming = null;
    this.moment = null;
  }

  /**
   * Put a run on show. Its settings come with it, unless the visitor is making their own.
   * @param {Run} run
   */
  follow(run) {
    const form = writeLink(this.name, [this.given]);
    const charted = this.runs.some(({ link }) => link === form);
    this.choose(run);
    if (charted && !this.editing && !Object.keys(this.typed).length) this.fill(run.plan);
  }

  get frame() {
    return this.shown?.frames.at(this.moment ?? -1);
  }

  /** The table on show, if it is ready to be played or kept. */
  get agent() {
    const { shown: run, frame } = this;
    return run && frame && !run.unfinished && !this.editing ? { run, frame } : null;
  }

  /** @param {RunPlan} plan What a run calls one round of its training. */
  episodeOf(plan) {
    return plan.planner_round ?? this.view.episode;
  }

  // The chart

  get training() {
    return this.visited && this.runs.some((run) => run.unfinished);
  }

  /** What follows the # in a link to the chart. */
  get link() {
    const { pace: _, ...display } = this.display;
    const runs = this.runs.map((run) => run.settings);
    return runs.length ? writeLink(this.name, runs, display) : "";
  }

  /** The preset that is on the chart, with no other run beside it. */
  get preset() {
    const charted = JSON.stringify(this.runs.map((run) => run.settings));
    return this.game.presets.find(({ runs }) => JSON.stringify(runs) === charted);
  }

  /** The preset that the menu shows: the chart's, or with an empty chart the one in the form. */
  get experiment() {
    if (this.own || this.editing) return undefined;
    if (this.runs.length) return this.preset;
    const form = JSON.stringify([this.given]);
    return this.game.presets.find(({ runs }) => JSON.stringify(runs) === form);
  }

  /**
   * Put other runs on the chart.
   * @param {RunPlan[]} plans
   * @param {{keep?: boolean, afresh?: boolean}} [how] whether to set the present ones aside, and
   *   whether to train even those that it has trained before
   */
  open(plans, { keep = false, afresh = false } = {}) {
    const known = new Set(afresh ? [] : [...this.runs, ...this.aside, ...this.#left]);
    const next = plans.map((plan) => {
      const fresh = new Run(plan);
      const old = [...known].find((run) => run.link === fresh.link && run.state !== "stopped");
      if (old) known.delete(old);
      return old ?? fresh;
    });
    this.own = false;
    this.varied = Object.keys(this.game.fields).filter((name) =>
      plans.some((plan) => plan.settings[name] !== plans[0].settings[name]),
    );
    this.#left = this.runs;
    this.#chart(next, keep ? this.runs : []);
    if (!next.some((run) => run === this.chosen)) this.choose(next.at(-1) ?? null);
  }

  /**
   * Add a run in the place of one with the same settings, or else beside those with its rules.
   * @param {RunPlan} plan
   * @returns {boolean} whether that pushed any run aside
   */
  add(plan) {
    const { runs } = this;
    const run = Object.assign(new Run(plan), { joined: runs });
    /** @param {Run} each */
    const method = ({ settings }) =>
      JSON.stringify({ ...this.only(settings, "learning", "run"), seeds: undefined });
    const related = runs.filter((old) => this.sameRules(old.plan, plan));
    const twin = related.find((old) => method(old) === method(run));
    const leaving = twin ? 0 : related.length ? Number(runs.length === MAX_RUNS) : runs.length;
    if (this.chosen?.source) this.choose(null);
    const next = twin ? runs.with(runs.indexOf(twin), run) : [...runs.slice(leaving), run];
    this.#chart(next, runs.slice(0, leaving));
    this.visited = true;
    return leaving > 0;
  }

  /** @param {Run} run one that the server has refused, which gives back any place that it took */
  withdraw(run) {
    const { joined } = run;
    if (!joined || !this.runs.every((each) => each === run || joined.includes(each))) {
      return this.remove(run);
    }
    this.#chart(joined, []);
    this.choose(joined.at(-1) ?? null);
  }

  /** @param {Run} run */
  remove(run) {
    const others = this.runs.filter((other) => other !== run);
    if (run === this.chosen) this.choose(others.at(-1) ?? null);
    this.#chart(others, []);
  }

  bringBack() {
    const returning = this.aside.slice(this.runs.length - MAX_RUNS);
    for (const run of returning) if (!run.frames.length) run.state = "queued";
    this.#chart([...returning, ...this.runs], []);
  }

  /**
   * @param {Run[]} runs
   * @param {Run[]} leaving
   */
  #chart(runs, leaving) {
    /** @type {(run: Run, others: Run[]) => boolean} */
    const among = (run, others) => others.some(({ link }) => link === run.link);
    const earlier = this.aside.filter((run) => !among(run, leaving));
    this.aside = [...earlier, ...leaving].filter((run) => !among(run, runs)).slice(-MAX_ASIDE);
    for (const run of this.runs.filter((each) => !runs.includes(each))) {
      if (run.state === "training") this.say("news", "");
      run.stop();
    }
    this.runs = runs;
  }
}

/** @type {<T>(values: Record<string, T>, wanted: (name: string) => boolean) => Record<string, T>} */
const pick = (values, wanted) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => wanted(name)));
