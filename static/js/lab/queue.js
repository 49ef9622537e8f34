/** Trains a game's runs one after another, so that they take one place in the server's queue. */

import { RequestError } from "../shared/api.js";
import { count, messageOf } from "../shared/ui/words.js";

/** @import { Run } from "./run.js" */

/**
 * @typedef {object} Listener
 * @property {(run: Run) => void} onBegin
 * @property {() => void} onNews the news has changed
 * @property {(run: Run, framed: boolean, signal: AbortSignal) => unknown} onLearn training waits for it
 * @property {(run: Run) => void} onRefusal
 * @property {() => void} onEnd
 */

export class Queue {
  /** @type {Parameters<import("../shared/ui/status.js").Status["say"]>} */
  news = ["Pick an experiment, or set it yourself."];
  /** @type {Run[]} The first is in training. */
  #runs = [];
  /** @type {Run[]} What Try again would train. */
  #failed = [];
  #task = new AbortController();

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
  }

  /** @returns {Run | undefined} */
  get current() {
    return this.#runs[0];
  }

  /** @param {Queue["news"]} news */
  say(...news) {
    this.news = news;
    this.listener.onNews();
  }

  /** @param {Run[]} runs */
  add(runs) {
    const idle = !this.#runs.length;
    const fresh = runs.filter((run) => !this.#runs.includes(run));
    for (const run of fresh) run.state = "queued";
    this.#runs.push(...fresh);
    if (idle && runs.length) this.#work(this.#task.signal);
  }

  /** @param {Run[]} wanted any other run is stopped */
  keepOnly(wanted) {
    /** @param {Run} run */
    const stays = (run) => wanted.includes(run);
    this.#failed = this.#failed.filter(stays);
    if (this.current && !stays(this.current)) return this.add(this.stop().filter(stays));
    for (const run of this.#runs) if (!stays(run)) run.state = "stopped";
    this.#runs = this.#runs.filter(stays);
  }

  /** @returns {Run[]} those that hadn't finished */
  stop() {
    const unfinished = this.#runs;
    this.#task.abort();
    this.#task = new AbortController();
    this.#runs = [];
    for (const run of unfinished) run.state = "stopped";
    this.say("");
    return unfinished;
  }

  /** @param {AbortSignal} signal */
  async #work(signal) {
    const trained = [];
    while (this.#runs.length) {
      try {
        await this.#train(this.#runs[0], trained.length, signal);
      } catch (error) {
        if (!signal.aborted) this.#fail(error);
        return;
      }
      trained.push(...this.#runs.splice(0, 1));
    }
    const exhausted = trained.find(
      (run) => run.timedOut || [...run.results.values()].some((r) => r.exhausted),
    );
    this.say(exhausted ? ranOut(exhausted) : summary(trained), exhausted ? "hint" : "plain");
    this.listener.onEnd();
  }

  /**
   * @param {Run} run
   * @param {number} before how many runs have been trained already
   * @param {AbortSignal} signal
   */
  async #train(run, before, signal) {
    const sayTraining = () => {
      const all = before + this.#runs.length;
      this.say(all > 1 ? `Training run ${before + 1} of ${all}…` : "Training…");
    };
    /** @param {boolean} framed */
    const onLine = (framed) => {
      sayTraining();
      return this.listener.onLearn(run, framed, signal);
    };
    sayTraining();
    const training = run.train(signal, (text) => this.say(text, "hint"), onLine);
    this.listener.onBegin(run);
    await training;
  }

  /** @param {unknown} error */
  #fail(error) {
    const [run] = this.#runs;
    this.#failed = this.stop();
    const refused = error instanceof RequestError && error.problem.status === 422;
    if (refused) this.listener.onRefusal(run);
    const kept = run.frames.length ? " What it had learned by then is on show." : "";
    this.say(messageOf(error) + kept, "error", refused ? undefined : () => this.add(this.#failed));
    this.listener.onEnd();
  }
}

/** @param {Run[]} runs */
function summary(runs) {
  const results = runs.flatMap((run) => [...run.results.values()]);
  const steps = results.reduce((sum, result) => sum + result.steps, 0);
  const trained = `Trained ${count(results.length, "agent")} in ${count(steps, "step")}.`;
  return `${trained} Change a setting below to compare.`;
}

/** @param {Run} run */
function ranOut({ about, results, seeds, timedOut }) {
  const learned = "This is what was learned by then.";
  const begun = results.size < seeds ? `, with ${results.size} of ${seeds} seeds begun` : "";
  if (timedOut) return `The lab's time for one run ran out${begun}. ${learned}`;
  const cut = [...results.values()].filter((result) => result.exhausted);
  const which = seeds > 1 ? ` for ${cut.length} of ${seeds} seeds` : "";
  return `The budget of ${count(about?.budget ?? 0, "step")} ran out${which}. ${learned}`;
}
