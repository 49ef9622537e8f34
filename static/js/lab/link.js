/**
 * Runs as text, for the part of a link after the #:
 * `v=2&game=gridworld&recipe=journal&seeds=10&run=temperature:20&run=temperature:30&chart=reward`.
 * A setting outside a `run` holds for all of them. A map's rows are joined by underscores.
 */

import { number } from "../shared/ui/words.js";
import { USUAL_RECIPES } from "./schema.js";

/** @import { Field, Schema, Settings, Value } from "./schema.js" */

/** How the runs are shown, as opposed to how they are trained. */
const VIEW = /** @type {const} */ (["chart", "axis", "smooth", "cells", "maps", "pace", "edit"]);

/** @typedef {Partial<Record<typeof VIEW[number], string>>} View */
/** @typedef {{game: string, runs: Settings[]} & View} Link */

const VERSION = "2";
const MAX_CHARACTERS = 250_000;
const MAX_SIDE = 100;
const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/;
export const MAX_RUNS = 6;

/**
 * Version 1 had no recipes. Its defaults live on under their names, and its gridworld ignored ε
 * unless it was told to be ε-greedy.
 * @param {string} game
 * @returns {Settings}
 */
const meantByVersion1 = (game) => ({
  recipe: USUAL_RECIPES[game],
  ...(game === "gridworld" && { selection: "boltzmann" }),
});

/** @param {Link} link */
export function encode({ game, runs, ...view }) {
  /** @param {[string, Value]} setting */
  const isShared = ([name, value]) => runs.every((run) => run[name] === value);
  /** @param {[string, Value]} setting */
  const written = ([name, value]) => [name, String(value).replaceAll("\n", "_")];
  const own = runs.map((run) => Object.entries(run).filter((setting) => !isShared(setting)));
  const fields = new URLSearchParams([
    ["v", VERSION],
    ["game", game],
    ...Object.entries(runs[0]).filter(isShared).map(written),
    ...(runs.length > 1 ? own : []).map((run) => [
      "run",
      run.map((setting) => written(setting).join(":")).join(),
    ]),
    ...Object.entries(view).filter(([, value]) => value),
  ]);
  return fields.toString().replaceAll("%3A", ":").replaceAll("%2C", ",");
}

/**
 * Throws an error that says what is wrong. The server has the last word on a run that passes.
 * @param {string} text
 * @param {Record<string, Schema>} games
 * @returns {Link}
 */
export function decode(text, games) {
  if (text.length > MAX_CHARACTERS) throw new Error("It is far too long.");
  const fields = new URLSearchParams(text);
  const runs = fields.getAll("run");
  fields.delete("run");
  const { v, game, ...shared } = once([...fields]);
  const view = Object.fromEntries(
    VIEW.flatMap((name) => (shared[name] ? [[name, shared[name]]] : [])),
  );
  for (const name of VIEW) delete shared[name];
  if (v !== VERSION && v !== "1") throw new Error("It isn't in a format that this site knows.");
  if (!Object.hasOwn(games, game)) throw new Error("It names no game that the lab has.");
  if (runs.length > MAX_RUNS) throw new Error(`It has more than ${MAX_RUNS} runs.`);

  const schema = games[game];

  /** @param {string} run */
  function settingsOf(run) {
    const pairs = run.split(",").filter(Boolean);
    const all = { ...shared, ...once(pairs.map((pair) => pair.split(/:(.*)/s))) };
    return schema.tidy({ ...(v === "1" && meantByVersion1(game)), ...settingsIn(all, schema) });
  }
  return { game, runs: (runs.length ? runs : [""]).map(settingsOf), ...view };
}

/**
 * Settings from a link or from storage, each checked and given its type.
 * @param {Settings} given
 * @param {Schema} schema
 * @returns {Settings}
 */
export function settingsIn(given, { fields }) {
  const read = Object.entries(given).map(([name, value]) => {
    if (!Object.hasOwn(fields, name)) throw new Error(`${quoted(name)} is no setting.`);
    return [name, valueIn(String(value ?? ""), name, fields[name])];
  });
  return Object.fromEntries(read);
}

/**
 * @param {string[][]} pairs
 * @returns {Record<string, string>}
 */
function once(pairs) {
  const seen = new Set();
  for (const [name] of pairs) {
    if (seen.has(name)) throw new Error(`It gives ${quoted(name)} twice.`);
    seen.add(name);
  }
  return Object.fromEntries(pairs);
}

/**
 * @param {string} text
 * @param {string} name
 * @param {Field} field
 * @returns {Value}
 */
function valueIn(text, name, { type, options, min, max }) {
  if (name === "map") return mapIn(text);
  if (name === "wind") {
    if (/^\d{1,100}$/.test(text)) return text;
    throw new Error("“wind” should be a digit for each column.");
  }
  const choices = type === "boolean" ? ["true", "false"] : options;
  if (choices) {
    if (choices.includes(text)) return type === "boolean" ? text === "true" : text;
    throw new Error(`${quoted(name)} should be one of: ${choices.join(", ")}.`);
  }
  const [value, whole] = [Number(text), type === "integer"];
  if (NUMBER.test(text) && value >= min && value <= max && (!whole || Number.isInteger(value))) {
    return value + 0;
  }
  const kind = whole ? "a whole number" : "a number";
  throw new Error(
    `${quoted(name)} should be ${kind} from ${min > 0 && min < 1 ? min : number(min)} to ${number(max)}.`,
  );
}

/** @param {string} text */
function mapIn(text) {
  const rows = text.split(/[_\n]/);
  if (!isMap(rows)) throw new Error("Its map is cut short, or isn't a map.");
  return rows.join("\n");
}

/**
 * Whether these rows can be drawn. They may still lack a start or a goal.
 * @param {string[]} rows
 */
function isMap(rows) {
  const width = rows[0]?.length;
  const fits = rows.length <= MAX_SIDE && width <= MAX_SIDE;
  return fits && rows.every((row) => row.length === width && /^[.#CSG+H]+$/.test(row));
}

/** @param {string} name */
const quoted = (name) => `“${name.slice(0, 30)}”`;
