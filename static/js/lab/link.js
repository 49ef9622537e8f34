/**
 * Runs as text, for the part of a link after the #:
 * `v=2&game=NAME&recipe=textbook&seeds=10&run=alpha:0.1&run=alpha:0.5&chart=reward`.
 * A setting outside a `run` holds for all of them. The page writes links, and the server reads them.
 */

import { post, RequestError } from "../shared/api.js";

/** @import { Settings } from "./run.js" */

export const MAX_RUNS = 6;
/** One more than the server takes, so that it can say that a link is too long. */
const MAX_CHARACTERS = 250_001;

/**
 * @param {string} game
 * @param {Settings[]} runs
 * @param {Record<string, string>} [display] how the runs are shown
 */
export function writeLink(game, runs, display = {}) {
  /** @param {[string, unknown]} setting */
  const isShared = ([name, value]) => runs.every((run) => run[name] === value);
  /** @param {[string, unknown]} setting */
  const written = ([name, value]) => [name, String(value).replaceAll("\n", "_")];
  const own = runs.map((run) => Object.entries(run).filter((setting) => !isShared(setting)));
  const fields = new URLSearchParams([
    ["v", "2"],
    ["game", game],
    ...Object.entries(runs[0]).filter(isShared).map(written),
    ...(runs.length > 1 ? own : []).map((run) => [
      "run",
      run.map((setting) => written(setting).join(":")).join(),
    ]),
    ...Object.entries(display).filter(([, value]) => value),
  ]);
  return fields.toString().replaceAll("%3A", ":").replaceAll("%2C", ",");
}

/** @param {string} text */
export function readLink(text) {
  return post("/api/lab/link", { text: text.slice(0, MAX_CHARACTERS) }, { onBusy() {} });
}

/**
 * Whether the server found fault with a request, so that asking again wouldn't help.
 * @param {unknown} error
 */
export const isRefusal = (error) => error instanceof RequestError && error.problem.status === 422;
