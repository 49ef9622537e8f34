/** One set of settings, trained from one seed or several, and all that has come back so far. */

import { follow } from "../shared/stream.js";

/** @import { Settings } from "./schema.js" */

/**
 * @typedef {object} Point
 * @property {number} episodes
 * @property {number} steps
 * @property {number | null} reward
 * @property {number | null} length
 * @property {number} falls
 * @property {number | null} greedy
 * @property {number} optimal
 * @property {number} estimate
 */

/**
 * @typedef {object} Grade
 * @property {number} positions
 * @property {number} optimal
 * @property {number | null} from_start
 * @property {number} best_from_start
 */

/** @typedef {{seed: number, episodes: number, steps: number, exhausted: boolean, grade: Grade}} Result */
/** @typedef {{q: number[][], policy: number[], mistakes?: number[], unexplored?: number[]}} Table */
/** @typedef {Result & Table & {true_value: number, command: string}} Frame */
/** @typedef {{run: Run, frame: Frame}} Agent a run's table at one moment */

export class Run {
  /** @type {"queued" | "training" | "done" | "stopped"} */
  state = "queued";
  /** @type {{method: string, rules: any, budget: number, episodes: number | null} | null} */
  about = null;
  /** @type {Map<number, Point[]>} By seed. */
  curves = new Map();
  /** @type {Map<number, Result>} By seed, once it has finished. */
  results = new Map();
  /** @type {Frame[]} The first seed's table as it formed. */
  frames = [];
  /** @type {{name: string, base64: string} | null} */
  file = null;
  /** Whether the server's time limit ended it. */
  timedOut = false;
  /** The name of the visitor's file, for a table that wasn't trained here. */
  source = "";

  /**
   * @param {string} game
   * @param {Settings} settings
   */
  constructor(game, settings) {
    this.game = game;
    this.settings = settings;
    this.seed = Number(settings.seed ?? 0);
    this.seeds = Number(settings.seeds ?? 1);
    /** The same for any two runs that train alike, so long as their settings are tidy. */
    this.key = JSON.stringify(settings);
  }

  /**
   * @param {AbortSignal} signal
   * @param {(text: string) => void} onWait
   * @param {(framed: boolean) => unknown} [onNews] the stream waits for it
   */
  async train(signal, onWait, onNews) {
    /** @param {any} line */
    const onLine = (line) => {
      if (line.rules) {
        Object.assign(this, { about: line, curves: new Map(), results: new Map(), frames: [] });
        return;
      }
      const { seed, points, table, result } = line;
      this.curves.set(seed, [...(this.curves.get(seed) ?? []), ...points]);
      if (table) this.frames.push(table);
      if (result) this.results.set(seed, result);
      return onNews?.(Boolean(table));
    };
    this.state = "training";
    try {
      const path = /** @type {"/api/lab/gridworld"} */ (`/api/lab/${this.game}`);
      const last = await follow(path, this.settings, { signal, onWait, onLine });
      [this.file, this.timedOut] = [last.file, last.timed_out];
      this.state = "done";
    } catch (error) {
      // Whoever aborted it has said what becomes of it.
      if (!signal.aborted) this.state = "stopped";
      throw error;
    }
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
    return new Run(this.game, { ...shared, ...(seed && { seed }), ...(budget && { budget }) });
  }

  /** How much of its training is done, if that is known. */
  get progress() {
    const planned = this.about?.episodes;
    if (!planned) return this.results.size / this.seeds || null;
    const played = [...this.curves.values()].map((curve) => curve.at(-1)?.episodes ?? 0);
    return played.reduce((sum, episodes) => sum + episodes, 0) / (planned * this.seeds);
  }

  /** The curves to draw: the first seed's as it grows, and then those of all that have finished. */
  get drawn() {
    const seeds = this.results.has(this.seed) ? [...this.results.keys()] : [this.seed];
    // In a fixed order, their mean is the same to the last digit however the lines arrived.
    return seeds.sort((a, b) => a - b).map((seed) => this.curves.get(seed) ?? []);
  }
}
