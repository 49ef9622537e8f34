/** Changes to a map. Each gives new rows, and leaves the map with its one start. */

import { CLIFF, HOLE, LARGE, ROCK, SMALL, START } from "../gridworld/rules.js";
import { count } from "../shared/ui/words.js";

/** @import { Cell } from "../gridworld/rules.js" */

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

/**
 * Grass, with the start and a star in opposite corners.
 * @param {number} height
 * @param {number} width
 */
export function blank(height, width) {
  const grass = Array.from({ length: height }, () => OPEN.repeat(width));
  return painted(painted(grass, [[0, width - 1]], LARGE), [[height - 1, 0]], START);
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
