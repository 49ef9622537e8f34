/** Which cubes turns can reach. The server holds the same laws, and explains a broken one. */

import { COLOURS, cross, dot, facesOf, STICKERS, sizeOf, solvedCube } from "./geometry.js";

/** @type {Record<number, number[][]>} By size: the stickers of each corner, then of each edge. */
const PLACES = { 2: placesOf(2), 3: placesOf(3) };

/**
 * A piece's stickers go top or bottom first, else front or back. A corner's go clockwise.
 * @param {number} size
 */
function placesOf(size) {
  const stickers = STICKERS[size];
  /** @param {number} index */
  const rank = (index) => dot(stickers[index].normal.map(Math.abs), [2, 0, 1]);
  const spots = [...new Set(stickers.map(({ place }) => `${place}`))];
  return spots
    .map((spot) => [...stickers.keys()].filter((index) => `${stickers[index].place}` === spot))
    .filter((at) => at.length > 1)
    .sort((a, b) => b.length - a.length)
    .map((at) => {
      const [a, b, c] = at.sort((a, b) => rank(a) - rank(b)).map((index) => stickers[index].normal);
      return c && dot(a, cross(b, c)) > 0 ? [at[0], at[2], at[1]] : at;
    });
}

/**
 * Whether this is a real cube, in any arrangement of the six colours.
 * @param {string} cube
 */
export function isPossible(cube) {
  if (cube.length !== solvedCube(sizeOf(cube)).length || /[^WRGYOB]/.test(cube)) return false;
  return schemesOf(cube).some((scheme) => obeysLaws(cube, scheme));
}

/**
 * The colour of each face when solved. With no centres, one corner fixes three of the six.
 * @param {string} cube
 */
function schemesOf(cube) {
  const faces = facesOf(cube);
  if (sizeOf(cube) === 3) return [faces.map((face) => face[4]).join("")];
  const corner = faces[3][2] + faces[4][2] + faces[5][3];
  const [a, b, c] = [...COLOURS].filter((colour) => !corner.includes(colour));
  return [a + b + c, a + c + b, b + a + c, b + c + a, c + a + b, c + b + a].map((s) => s + corner);
}

/** @type {(cube: string, scheme: string) => boolean} */
function obeysLaws(cube, scheme) {
  const size = sizeOf(cube);
  const homes = PLACES[size].map((at) => at.map((i) => scheme[Math.floor(i / size ** 2)]).join(""));
  const found = PLACES[size].map((at) => {
    const twice = [...at, ...at].map((index) => cube[index]).join("");
    const piece = homes.findIndex((home) => home.length === at.length && twice.includes(home));
    return { piece, twist: twice.indexOf(homes[piece]) };
  });
  const pieces = found.map(({ piece }) => piece);
  if (new Set(scheme).size < 6 || !homes.every((_, piece) => pieces.includes(piece))) return false;

  /** @param {{twist: number}[]} some */
  const twists = (some) => some.reduce((sum, { twist }) => sum + twist, 0);
  const swaps = pieces.flatMap((piece, i) => pieces.slice(i).filter((later) => later < piece));
  return (
    twists(found.slice(0, 8)) % 3 === 0 &&
    twists(found.slice(8)) % 2 === 0 &&
    (size === 2 || swaps.length % 2 === 0)
  );
}

/** @param {number} choices */
export const pick = (choices, random = Math.random) => Math.floor(random() * choices);

/**
 * Uniform over all real cubes: put the pieces together at random until the laws hold.
 * @param {number} size
 * @returns {string}
 */
export function randomCube(size) {
  const solved = solvedCube(size);
  const cube = [...solved];
  const loose = [...PLACES[size]];
  for (const at of PLACES[size]) {
    const fitting = loose.filter((piece) => piece.length === at.length);
    const [piece] = loose.splice(pick(fitting.length), 1);
    const twist = pick(at.length);
    for (const [i, index] of at.entries()) cube[index] = solved[piece[(i + twist) % at.length]];
  }
  return isPossible(cube.join("")) ? cube.join("") : randomCube(size);
}
