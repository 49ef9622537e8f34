/** One game's work: the settings being prepared, the runs on the chart, and those that have left it. */

import { encode, MAX_RUNS } from "./link.js";
import { Queue } from "./queue.js";
import { Run } from "./run.js";

/** @import { SettingsForm } from "./form.js" */
/** @import { Game } from "./game.js" */
/** @import { View } from "./link.js" */
/** @import { Listener } from "./queue.js" */
/** @import { Settings } from "./schema.js" */

const MAX_ASIDE = 30;

export class Bench {
  /** @type {Run[]} */
  runs = [];
  /** @type {Run[]} The visitor's runs that others have pushed off the chart, the latest last. */
  aside = [];
  /** @type {Run | null} */
  chosen = null;
  /** @type {Run | null} The chosen run, or one of its later seeds trained alone. */
  shown = null;
  /** @type {Run | null} The latest table from a file of the visitor's. It is on no chart. */
  brought = null;
  /** @type {View} */
  view = {};
  /** @type {WeakMap<Run, Run[]>} The chart before each run joined it, should the server refuse it. */
  #before = new WeakMap();
  /** @type {Run[]} The last chart to be left, so that Back needn't train it again. */
  #left = [];

  /**
   * @param {Game} game
   * @param {SettingsForm} form
   * @param {(bench: Bench) => Listener} listen
   */
  constructor(game, form, listen) {
    this.game = game;
    this.form = form;
    this.schema = form.schema;
    this.name = form.schema.game;
    this.queue = new Queue(listen(this));
  }

  get labels() {
    const differences = this.form.differences(this.runs.map((run) => run.settings));
    return this.runs.map((run, i) => differences[i] || (run.about?.method ?? "Your run"));
  }

  /** What follows the # in a link to the chart. */
  get link() {
    const { pace: _, ...view } = this.view;
    const runs = this.runs.map((run) => run.settings);
    return runs.length ? encode({ game: this.name, runs, ...view }) : "";
  }

  /**
   * What a run calls one round of its training.
   * @param {Settings} settings
   */
  episodeOf(settings) {
    const algorithm = this.schema.algorithmOf(settings);
    return algorithm?.plans ? algorithm.episode : this.game.episode;
  }

  /** @param {Run | null} run */
  choose(run) {
    this.chosen = this.shown = run;
  }

  /**
   * Put other runs on the chart, to be trained when `resume` is called.
   * @param {Settings[]} runs
   * @param {{keep?: boolean, afresh?: boolean}} [how] whether to set the present ones aside, and
   *   whether to train even those that it has trained before
   */
  open(runs, { keep = false, afresh = false } = {}) {
    const known = new Set(afresh ? [] : [...this.runs, ...this.aside, ...this.#left]);
    const next = runs.map((settings) => {
      const fresh = new Run(this.name, settings);
      const old = [...known].find((run) => run.key === fresh.key && run.state !== "stopped");
      if (old) known.delete(old);
      return old ?? fresh;
    });
    this.#left = this.runs;
    this.#chart(next, keep ? this.runs : []);
    if (!next.some((run) => run === this.chosen)) this.choose(next.at(-1) ?? null);
  }

  /** Train whatever on the chart is waiting for it. */
  resume() {
    this.queue.add(this.runs.filter((run) => run.state === "queued"));
  }

  /**
   * Train a run in the place of one with the same settings, or else beside those with its rules.
   * @param {Settings} settings
   * @returns {boolean} whether that pushed any run aside
   */
  add(settings) {
    const [run, { runs, schema }] = [new Run(this.name, settings), this];
    /** @param {Run} each */
    const butForSeeds = (each) => JSON.stringify({ ...each.settings, seeds: undefined });
    const twin = runs.findIndex((old) => butForSeeds(old) === butForSeeds(run));
    const related = runs.some((old) => schema.sameRules(old.settings, settings));
    const leaving = twin >= 0 ? 0 : related ? Number(runs.length === MAX_RUNS) : runs.length;
    this.#before.set(run, runs);
    if (this.chosen?.source) this.choose(null);
    this.#chart(
      twin >= 0 ? runs.with(twin, run) : [...runs.slice(leaving), run],
      runs.slice(0, leaving),
    );
    this.resume();
    return leaving > 0;
  }

  /** @param {Run} run one that the server has refused, which gives back any place that it took */
  withdraw(run) {
    const before = this.#before.get(run);
    if (!before || !this.runs.every((each) => each === run || before.includes(each))) {
      return this.remove(run);
    }
    this.#chart(before, []);
    this.choose(before.at(-1) ?? null);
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
    this.resume();
  }

  get canBringBack() {
    return this.aside.length > 0 && this.runs.length < MAX_RUNS;
  }

  /**
   * @param {Run[]} runs
   * @param {Run[]} leaving
   */
  #chart(runs, leaving) {
    /** @type {(run: Run, others: Run[]) => boolean} */
    const among = (run, others) => others.some(({ key }) => key === run.key);
    const earlier = this.aside.filter((run) => !among(run, leaving));
    this.aside = [...earlier, ...leaving].filter((run) => !among(run, runs)).slice(-MAX_ASIDE);
    this.runs = runs;
    this.queue.keepOnly(runs);
  }
}
