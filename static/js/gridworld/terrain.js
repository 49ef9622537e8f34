/** Draws a map, one unit to a cell. Each kind of thing is one path, so a large map stays quick. */

import { svg } from "../shared/ui/dom.js";
import { CLIFF, HOLE, LARGE, ROCK, SMALL, START } from "./rules.js";

export const SQUARE = "h1v1h-1z";
const GUST = "l.08-.08.08.08m-.16-.11";

/**
 * @param {string[]} map
 * @param {string} name a CSS class
 * @param {(index: number, symbol: string) => string | false} shapeAt a path from a cell's corner
 */
export function layer(map, name, shapeAt) {
  const width = map[0].length;
  const pieces = [...map.join("")].map((symbol, index) => {
    const shape = shapeAt(index, symbol);
    return shape ? `M${index % width} ${Math.floor(index / width)}${shape}` : "";
  });
  return svg("path", { class: name, d: pieces.join("") });
}

/**
 * The ground, which a heat map may cover, and the things that stand on it.
 * @param {string[]} map
 * @param {{slip?: number, wind?: number[]}} [weather]
 */
export function drawTerrain(map, { slip = 0, wind = [] } = {}) {
  const width = map[0].length;
  /** @type {(kind: string, name: string, shape: string) => SVGElement} */
  const each = (kind, name, shape) => layer(map, name, (_, symbol) => symbol === kind && shape);
  /** @param {number} index */
  const chequered = (index) => ((index % width) + Math.floor(index / width)) % 2 === 1;
  const ground = [
    svg("rect", { class: "grass", width, height: map.length }),
    layer(map, "mown", (index) => chequered(index) && SQUARE),
    layer(map, "ice", () => slip > 0 && SQUARE),
    layer(map, "ice-shade", (index) => slip > 0 && chequered(index) && SQUARE),
    layer(map, "windy", (index) => wind[index % width] > 0 && SQUARE),
    layer(map, "glint", (index) => slip > 0 && chequered(index) && "m.6.84.22-.22m-.06.24.1-.1"),
  ];
  const things = [
    layer(
      map,
      "gusts",
      (index) => wind[index % width] > 0 && `m.05.95${GUST.repeat(wind[index % width])}`,
    ),
    each(HOLE, "hole", "m.08.5a.42.42 0 1 0 0-.01"),
    each(HOLE, "hole-depth", "m.2.57a.3.3 0 1 0 0-.01"),
    each(CLIFF, "cliff", SQUARE),
    layer(
      map,
      "cliff-face",
      (index, symbol) =>
        symbol === CLIFF &&
        map[Math.floor(index / width) - 1]?.[index % width] !== CLIFF &&
        "h1v.14l-.25.14-.25-.14-.25.14-.25-.14z",
    ),
    each(CLIFF, "crack", "m.26.44.1.14-.08.1.08.14m.3-.4.09.13-.1.14.04.1"),
    each(ROCK, "rock", "m.05.8.05-.45.25-.26.36.02.22.3.03.4-.16.13h-.6z"),
    each(ROCK, "rock-top", "m.1.35.25-.26.36.02.1.14-.2.25-.3.04z"),
    each(START, "start", "m.14.5a.36.36 0 1 0 0-.01"),
    each(SMALL, "gold", "m.2.5a.3.3 0 1 0 0-.01"),
    each(SMALL, "stamp", "m.36.5h.28m-.14-.14v.28"),
    each(LARGE, "gold", "m.5.04.14.29.32.05-.23.22.06.32-.29-.15-.29.15.06-.32-.23-.22.32-.05z"),
  ];
  return { ground, things };
}
