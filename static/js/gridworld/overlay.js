/** Draws what an agent has learned over a map, in as much detail as a cell has room for. */

import { heat, inkOnHeat } from "../shared/ui/colours.js";
import { svg } from "../shared/ui/dom.js";
import { CLIFF, cellAt, HOLE, isOpen, LARGE, ROCK, rewardFor, SMALL } from "./rules.js";
import { layer, SQUARE } from "./terrain.js";

/** @import { World } from "./rules.js" */

/**
 * @typedef {object} Overlay
 * @property {{state: number, amount: number, action: number, moves?: number[]}[]} cells any other
 *   open cell is unexplored; with `moves`, a cell is drawn in quarters
 * @property {(amount: number) => number} share its heat, from 0 to 1
 * @property {number[]} crosses the states to mark
 * @property {{state: number, action: number}} [picked] a move to outline
 */

/** @typedef {Record<"pixels" | "left" | "top" | "right" | "bottom", number>} View */

const SHADES = 32;
/** The pixels that a cell needs. */
const ROOM = { quarters: 14, number: 28, fourNumbers: 58, fourFigures: 68 };

// Each in the order of a table's columns: up, right, down, left.
const ARROWS = ["m.5.22.2.46h-.4z", "m.78.5-.46.2v-.4z", "m.5.78.2-.46h-.4z", "m.22.5.46.2v-.4z"];
const UNDER_NUMBER = [
  "m.5.42.15.32h-.3z",
  "m.68.58-.32.15v-.3z",
  "m.5.76.15-.32h-.3z",
  "m.32.58.32.15v-.3z",
];
const AT_MIDDLE = ["m.5.38.1.2h-.2z", "m.62.5-.2.1v-.2z", "m.5.62.1-.2h-.2z", "m.38.5.2.1v-.2z"];
const QUARTERS = ["h1l-.5.5z", "m1 0v1l-.5-.5z", "m0 1h1l-.5-.5z", "v1l.5-.5z"];
const QUARTER_MIDDLES = [
  [0.5, 0.15],
  [0.8, 0.5],
  [0.5, 0.86],
  [0.2, 0.5],
];

/**
 * @param {World} world
 * @param {Overlay} overlay
 * @param {View} view
 * @returns what goes under the things that stand on the map, and what goes over them
 */
export function drawOverlay(world, overlay, view) {
  const { cells, share, crosses, picked } = overlay;
  const { map } = world;
  const quartered = Boolean(cells[0]?.moves) && view.pixels >= ROOM.quarters;
  const numbered = view.pixels >= (quartered ? ROOM.fourNumbers : ROOM.number);
  const shaded = Array.from({ length: SHADES }, () => "");
  for (const { state, amount, moves = [] } of cells) {
    const [row, column] = cellAt(world, state);
    for (const [i, each] of (quartered ? moves : [amount]).entries()) {
      const shade = Math.round(Math.min(1, Math.max(0, share(each))) * (SHADES - 1));
      shaded[shade] += `M${column} ${row}${quartered ? QUARTERS[i] : SQUARE}`;
    }
  }
  const actions = new Map(cells.map(({ state, action }) => [state, action]));
  const arrows = numbered ? (quartered ? AT_MIDDLE : UNDER_NUMBER) : ARROWS;
  const crossed = new Set(crosses);
  /** @type {(kinds: string[], name: string) => SVGElement} */
  const tiles = (kinds, name) => layer(map, name, (_, symbol) => kinds.includes(symbol) && SQUARE);
  const under = [
    layer(map, "unexplored", (state) => isOpen(world, cellAt(world, state)) && SQUARE),
    tiles([LARGE, SMALL], "under-goal"),
    tiles([ROCK], "under-rock"),
    tiles([HOLE], "cliff"),
    ...shaded.map((d, i) => svg("path", { d, class: "heat", fill: heat(i / (SHADES - 1)) })),
    layer(map, "seams", (state) => quartered && actions.has(state) && "l1 1m0-1-1 1"),
    layer(map, "borders", () => (quartered || numbered) && SQUARE),
    layer(map, "missed", (state) => crossed.has(state) && "m.08.08h.84v.84h-.84z"),
    layer(map, "picked", (state) => state === picked?.state && QUARTERS[picked.action]),
  ];
  /** @type {SVGElement[]} */
  const over = [layer(map, "arrows", (state) => arrows[actions.get(state) ?? -1])];
  if (numbered) over.push(...figures(world, overlay, view, quartered));
  return { under, over };
}

/**
 * The numbers of the cells in view, and what each goal and fall pays.
 * @param {World} world
 * @param {Overlay} overlay
 * @param {View} view
 * @param {boolean} quartered
 */
function figures(world, { cells, share }, { pixels, left, top, right, bottom }, quartered) {
  /** @type {(state: number, text: string, at: number[], size: number, light?: boolean) => SVGElement[]} */
  const write = (state, text, [across, down], size, light = true) => {
    const [row, column] = cellAt(world, state);
    if (row < top || row > bottom || column < left || column > right) return [];
    // Browsers lay out type of a fraction of a pixel badly, so it is set large and scaled down.
    const transform = `translate(${column + across} ${row + down}) scale(${size / 100})`;
    return [svg("text", { transform, class: light ? "light" : "dark" }, text)];
  };
  /** @param {number} amount */
  const isDark = (amount) => inkOnHeat(share(amount)) === "#fff";
  const long = pixels >= ROOM.fourFigures;
  const values = cells.flatMap(({ state, amount, moves = [] }) =>
    quartered
      ? moves.flatMap((q, i) => write(state, brief(q), QUARTER_MIDDLES[i], 0.16, isDark(q)))
      : write(state, brief(amount, long), [0.5, 0.22], long ? 0.23 : 0.32, isDark(amount)),
  );
  const rewards = [...world.map.join("")].flatMap((symbol, state) =>
    [LARGE, SMALL, HOLE, CLIFF].includes(symbol)
      ? write(state, brief(rewardFor(world, symbol)), [0.5, 0.82], long ? 0.2 : 0.29)
      : [],
  );
  return [...values, ...rewards];
}

const BRIEFLY = {
  huge: new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 }),
  places: [0, 1, 2, 3, 4].map(
    (most) => new Intl.NumberFormat("en", { maximumFractionDigits: most, useGrouping: false }),
  ),
};

/**
 * A number in two figures or so, or in four.
 * @param {number} amount
 */
function brief(amount, long = false) {
  const size = Math.abs(amount);
  const places = Math.max(0, (long ? 4 : 2) - (size < 1 ? 0 : Math.floor(Math.log10(size)) + 1));
  const text = (size >= 1000 ? BRIEFLY.huge : BRIEFLY.places[places]).format(amount);
  if (amount && !Number(text.replace(/[A-Z]/, ""))) return "≈0";
  return (long ? text : text.replace(/^(-?)0\./, "$1.")).replace("-", "−");
}
