/** Colours, faces and moves, in words for someone who knows no notation. */

import { html } from "../shared/ui/dom.js";
import { capitalised } from "../shared/ui/words.js";
import { facesOf, sizeOf } from "./puzzle/geometry.js";

export const FACE_NAMES = ["top", "right", "front", "bottom", "left", "back"];

/** @type {Record<string, string>} */
export const COLOUR_NAMES = {
  W: "white",
  Y: "yellow",
  R: "red",
  O: "orange",
  G: "green",
  B: "blue",
};

/**
 * "Clockwise" misleads on the faces that look away, so each turn says where a visible side goes.
 * @type {Record<string, string[]>} what turns, the side to watch, its way, and its way back
 */
const LAYERS = {
  U: ["top layer", "front", "left", "right"],
  D: ["bottom layer", "front", "right", "left"],
  R: ["right layer", "front", "up", "down"],
  L: ["left layer", "front", "down", "up"],
  F: ["front layer", "top", "right", "left"],
  B: ["back layer", "top", "left", "right"],
  M: ["middle column", "front", "down", "up"],
  E: ["middle row", "front", "right", "left"],
  S: ["layer behind the front", "top", "right", "left"],
  x: ["whole cube", "front", "up", "down"],
  y: ["whole cube", "front", "left", "right"],
  z: ["whole cube", "top", "right", "left"],
};

/** @param {string} move */
export const layerOf = (move) => LAYERS[move[0]][0];

/** @param {string} move */
export function inWords(move) {
  const [layer, side, way, back] = LAYERS[move[0]];
  if (move.endsWith("2")) return `the ${layer} half way round`;
  return `the ${layer} so that its ${side} goes ${move.endsWith("'") ? back : way}`;
}

/** @param {number} size */
export const nameOf = (size) => `${size}×${size}×${size}`;

/**
 * A colour's name, after a small square of that colour.
 * @param {string} colour
 */
export const swatch = (colour) =>
  html("b", { class: "swatch", "data-colour": colour }, COLOUR_NAMES[colour]);

/**
 * How to hold the cube. With no centres to go by, one corner says it.
 * @param {string} cube
 */
export function howToHold(cube) {
  const [top, , front] = facesOf(cube);
  const [start, above, ahead] =
    sizeOf(cube) === 3
      ? ["Keep ", top[4], front[4]]
      : ["The near top right corner has ", top[3], front[1]];
  return [start, swatch(above), " on top and ", swatch(ahead), " in front."];
}

/**
 * Every sticker, for a screen reader.
 * @param {string} cube
 */
export function readOut(cube) {
  const faces = facesOf(cube).map((face, index) => {
    const colours = [...face].map((colour) => COLOUR_NAMES[colour] ?? "blank");
    const said = new Set(face).size === 1 ? `all ${colours[0]}` : colours.join(", ");
    return `${capitalised(FACE_NAMES[index])}: ${said}.`;
  });
  return `A ${nameOf(sizeOf(cube))} cube, row by row. ${faces.join(" ")}`;
}
