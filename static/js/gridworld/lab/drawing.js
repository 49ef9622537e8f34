/** A drawn map, and changes to it. Each change gives a new map, which still has its one start. */

import { count } from "../../shared/ui/words.js";
import { REWARDS } from "../maps.js";
import { CLIFF, HOLE, LARGE, ROCK, SMALL, START } from "../rules.js";

/** @import { Settings } from "../../lab/run.js" */
/** @import { Cell, World } from "../rules.js" */

/** @typedef {Settings} Drawing a map's text, with any rewards and weather of its own */

const OPEN = ".";
const AND = new Intl.ListFormat("en-GB");

/** @type {Record<string, string>} */
export const NAMES = {
  [START]: "start",
  [LARGE]: "star",
  [SMALL]: "coin",
  [HOLE]: "hole",
  [CLIFF]: "cliff",
  [ROCK]: "rock",
  [OPEN]: "grass",
};

/** @type {Record<string, string>} What each reward is for. Every map has steps. */
const PAYERS = { step: "", cliff: CLIFF, hole: HOLE, small: SMALL, large: LARGE };

/** @param {Drawing} drawing */
export const rowsOf = (drawing) => String(drawing.map).split("\n");

/**
 * @param {Drawing} drawing
 * @returns {Required<World>}
 */
export function worldOf(drawing) {
  const paid = Object.entries(REWARDS).map(([kind, usual]) => [
    kind,
    drawing[`${kind}_reward`] ?? usual,
  ]);
  const rewards = Object.fromEntries(paid);
  const wind = [...String(drawing.wind ?? "")].map(Number);
  return {
    name: "",
    unlisted: true,
    map: rowsOf(drawing),
    rewards,
    slip: Number(drawing.slip ?? 0),
    wind,
  };
}

/**
 * All that has an effect in a world, as settings.
 * @param {World} world
 * @returns {Drawing}
 */
export function settingsOf({ map, rewards, slip = 0, wind = [] }) {
  const text = map.join("\n");
  const paid = Object.entries(rewards).filter(([kind]) => text.includes(PAYERS[kind]));
  return {
    map: text,
    slip,
    wind: wind.some(Boolean) ? wind.join("") : "0",
    ...Object.fromEntries(paid.sort().map(([kind, reward]) => [`${kind}_reward`, reward])),
  };
}

/**
 * A world as a map of one's own, which names whatever isn't usual on a map.
 * @param {World} world
 * @returns {Drawing}
 */
export function copyOf(world) {
  const { map, ...all } = settingsOf(world);
  const usual = settingsOf(worldOf({ map }));
  return {
    map,
    ...Object.fromEntries(Object.entries(all).filter(([name, value]) => value !== usual[name])),
  };
}

/** @param {Drawing} drawing The same for any two that play alike. */
export const keyOf = (drawing) => JSON.stringify(settingsOf(worldOf(drawing)));

/** @type {(a: Drawing, b: Drawing) => boolean} */
export const isSame = (a, b) => keyOf(a) === keyOf(b);

/**
 * Grass, with the start and a star in opposite corners.
 * @returns {Drawing}
 */
export function blankDrawing(height = 8, width = 12) {
  const grass = Array.from({ length: height }, () => OPEN.repeat(width));
  const rows = painted(painted(grass, [[0, width - 1]], LARGE), [[height - 1, 0]], START);
  return { map: rows.join("\n") };
}

/** @param {Drawing} drawing */
export function isBlank(drawing) {
  const rows = rowsOf(drawing);
  return isSame(drawing, blankDrawing(rows.length, rows[0].length));
}

/**
 * The wind has a digit for each column, so it follows the map's width.
 * @type {(drawing: Drawing, rows: string[]) => Drawing}
 */
export function withRows(drawing, rows) {
  const width = rows[0].length;
  const wind = drawing.wind && { wind: String(drawing.wind).padEnd(width, "0").slice(0, width) };
  return { ...drawing, map: rows.join("\n"), ...wind };
}

/**
 * The start is moved, never copied or painted over. Cells off the map are passed by.
 * @param {string[]} rows
 * @param {Cell[]} cells
 * @param {string} symbol
 */
export function painted(rows, cells, symbol) {
  const inside = cells.filter(([row, column]) => rows[row]?.[column]);
  const moving = symbol === START && inside.length > 0;
  const result = rows.map((row) => (moving ? row.replaceAll(START, OPEN) : row));
  for (const [row, column] of moving ? inside.slice(-1) : inside) {
    const line = result[row];
    if (line[column] !== START)
      result[row] = line.slice(0, column) + symbol + line.slice(column + 1);
  }
  return result;
}

/**
 * Cut or pad at the bottom and the right. The start, and the last goal, move in with the edge.
 * @param {string[]} rows
 * @param {number} height
 * @param {number} width
 * @returns the new rows, and what became of the things outside them, in words
 */
export function resized(rows, height, width) {
  let result = Array.from({ length: height }, (_, row) =>
    (rows[row] ?? "").padEnd(width, OPEN).slice(0, width),
  );
  /** @type {(map: string[], symbol: string) => number} */
  const tally = (map, symbol) => map.join("").split(symbol).length - 1;
  const moved = [];
  for (const kinds of [[START], [LARGE, SMALL]]) {
    const symbol = kinds.find((kind) => tally(rows, kind));
    if (!symbol || kinds.some((kind) => tally(result, kind))) continue;
    const row = rows.findIndex((line) => line.includes(symbol));
    const nearest =
      Math.min(row, height - 1) * width + Math.min(rows[row].indexOf(symbol), width - 1);
    const onStart = result.join("")[nearest] === START;
    const index = onStart ? (nearest || 2) - 1 : nearest;
    result = painted(result, [[Math.floor(index / width), index % width]], symbol);
    if (tally(result, symbol)) moved.push(`the ${NAMES[symbol]}`);
  }
  const lost = [LARGE, SMALL, HOLE, CLIFF, ROCK].flatMap((symbol) => {
    const gone = tally(rows, symbol) - tally(result, symbol);
    return gone ? count(gone, NAMES[symbol]) : [];
  });
  const news = [
    ...(moved.length ? [`moved ${AND.format(moved)} inwards`] : []),
    ...(lost.length ? [`cut off ${AND.format(lost)}`] : []),
  ];
  return {
    rows: result,
    news: news.length ? `That ${news.join(", and ")}. Undo takes it back.` : "",
  };
}

/**
 * The cells under a quick stroke, whose pointer events come far apart.
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]}
 */
export function between(from, to) {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
  /** @type {(axis: number, step: number) => number} */
  const along = (axis, step) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => [along(0, step), along(1, step)]);
}
