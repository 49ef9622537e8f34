/** One set of settings, trained from one seed or several, and all that has come back so far. */

import { follow } from "../shared/stream.js";
import { writeLink } from "./link.js";

/** @import { Finished, Frame, Point, Pooled, Progress, RunPlan, ScoredProgress, Standing, Started } from "../generated/api.js" */

/** @typedef {RunPlan["settings"]} Settings those left out keep their recipe's defaults */
/** @typedef {{q: number[][], policy: number[], mistakes?: number[], unexplored?: number[], truth?: number[][] | null}} Table */

export class Run {
  /** @type {"queued" | "training" | "done" | "stopped"} */
  state = "queued";
  /** @type {Started | null} */
  about = null;
  /** @type {Map<number, Point[]>} By seed. */
  curves = new Map();
  /** @type {Map<number, Standing>} By seed, once it has finished. */
  results = new Map();
  /** @type {Pooled | null} If it has too many seeds to send one by one. */
  pooled = null;
  /** @type {Frame[]} The first seed's table as it formed. */
  frames = [];
  /** @type {Finished | null} */
  ending = null;
  /** @type {Run[] | null} The chart before it joined, should the server refuse it. */
  joined = null;
  /** The name of the visitor's file, for a table that wasn't trained here. */
  source = "";
  /** @type {string[]} The likely bugs in whatever trained that table. */
  findings = [];
  /** Whether it was on the chart before a reload. */
  recalled = false;
  /** When its training began, by `performance.now()`. */
  began = 0;
  task = new AbortController();

  /** @param {RunPlan} plan */
  constructor(plan, settings = plan.settings) {
    this.plan = plan;
    this.settings = settings;
    this.seed = Number(settings.seed ?? 0);
    this.seeds = Number(settings.seeds ?? 1);
    this.link = writeLink(plan.game, [settings]);
  }

  get unfinished() {
    return this.state === "queued" || this.state === "training";
  }

  stop() {
    if (this.unfinished) this.state = "stopped";
    this.task.abort();
  }

  /**
   * @param {(text: string) => void} onWait
   * @param {(framed: boolean) => unknown} [onNews] the stream waits for it
   * @returns {Promise<boolean>} false if it was stopped
   */
  async train(onWait, onNews) {
    /** @param {Started | Progress | Pooled | ScoredProgress} line */
    const onLine = (line) => {
      if ("rules" in line) {
        Object.assign(this, { about: line, curves: new Map(), results: new Map(), frames: [] });
        this.pooled = null;
        return;
      }
      if ("mean" in line) {
        this.pooled = line;
        return onNews?.(false);
      }
      const { seed, points, table, result } = /** @type {Progress} */ (line);
      this.curves.set(seed, [...(this.curves.get(seed) ?? []), ...points]);
      if (table) this.frames.push(table);
      if (result) this.results.set(seed, result);
      return onNews?.(Boolean(table));
    };
    this.state = "training";
    this.began = performance.now();
    this.task = new AbortController();
    const { signal } = this.task;
    try {
      const path = `/api/lab/${this.plan.game}`;
      const last = await follow(path, this.settings, { signal, onWait, onLine });
      this.ending = /** @type {Finished} */ (last);
      this.state = "done";
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    return !signal.aborted;
  }

  /**
   * One of the seeds by itself. The server keeps nothing, but the same seed learns the same table.
   * @param {number} seed
   * @param {number} [budget] the steps after which to stop
   */
  alone(seed, budget) {
    const result = this.results.get(seed);
    budget ??= result?.exhausted ? result.steps : this.about?.budget;
    const { seeds: _, seed: __, ...shared } = this.settings;
    return new Run(this.plan, { ...shared, ...(seed && { seed }), ...(budget && { budget }) });
  }

  /** The results of the seeds whose values ran away. */
  get diverged() {
    return [...this.results.values()].filter((result) => result.trouble);
  }

  get finishedSeeds() {
    return this.pooled?.seeds ?? this.results.size;
  }

  /** How much of its training is done, if that is known. */
  get progress() {
    const planned = this.about?.episodes;
    if (!planned || this.pooled) return this.finishedSeeds / this.seeds || null;
    const played = [...this.curves.values()].map((curve) => curve.at(-1)?.episodes ?? 0);
    return played.reduce((sum, episodes) => sum + episodes, 0) / (planned * this.seeds);
  }

  /** The curves to draw: the first seed's as it grows, and then those of all that have finished. */
  get drawn() {
    // It has only what comes from playing, which is all that such a game's view charts.
    if (this.pooled) return [/** @type {Point[]} */ (this.pooled.mean)];
    const seeds = this.results.has(this.seed) ? [...this.results.keys()] : [this.seed];
    // In a fixed order, their mean is the same to the last digit however the lines arrived.
    return seeds.sort((a, b) => a - b).map((seed) => this.curves.get(seed) ?? []);
  }
}
