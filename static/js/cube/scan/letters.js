/** Scanned faces as the painter has them: a letter for each sticker's colour. */

import { STEPS } from "../entry/net.js";
import { BLANK } from "../entry/painting.js";
import { facesOf } from "../puzzle/geometry.js";
import { everyWayUp } from "./frame.js";

/** @import { Faces } from "./faces.js" */
/** @import { Rgb } from "./frame.js" */

/** @type {<T>(byStep: T[]) => T[]} */
export const inFaceletOrder = (byStep) => STEPS.map((_, face) => byStep[STEPS.indexOf(face)]);

/** @param {string} cube */
export const facesByStep = (cube) => STEPS.map((face) => facesOf(cube)[face]);

/**
 * A guess at each face's letters. The server does better, but needs all six faces.
 * @type {(faces: Faces, size: number) => string[]}
 */
export function guessLetters(faces, size) {
  const seen = faces.flatMap((face) => face?.colours ?? []);
  // The palest sticker is taken to be white, which cancels the colour of the light.
  const [palest = [0, 0, 0]] = seen.toSorted((a, b) => Math.min(...b) - Math.min(...a));
  const white = Math.min(...palest) > 0.45 * Math.max(...palest) ? palest : [1, 1, 1];
  const balanced = seen.map((rgb) => rgb.map((level, i) => (level + 1) / white[i]));
  const letters = regrouped(balanced, balanced.map(letterOf));
  const each = size * size;
  return faces.map((face) => (face ? letters.splice(0, each).join("") : BLANK.repeat(each)));
}

/**
 * A few rounds of k-means, since one cube's red can have the hue of another's orange.
 * @type {(colours: Rgb[], letters: string[]) => string[]}
 */
function regrouped(colours, letters) {
  const shades = colours.map(([r, g, b]) => [r, g, b].map((x) => Math.log(x / (r + g + b) + 0.08)));
  for (let round = 0; round < 3; round++) {
    const means = [...new Set(letters)].map((letter) => {
      const group = shades.filter((_, i) => letters[i] === letter);
      const mean = [0, 1, 2].map((k) => group.reduce((sum, x) => sum + x[k], 0) / group.length);
      return { letter, mean };
    });
    letters = shades.map((shade) => {
      const distances = means.map(({ mean }) => Math.hypot(...mean.map((x, k) => x - shade[k])));
      return means[distances.indexOf(Math.min(...distances))].letter;
    });
  }
  return letters;
}

/** @param {Rgb} colour */
function letterOf([r, g, b]) {
  if (Math.min(r, g, b) > 0.65 * Math.max(r, g, b)) return "W";
  const hue = (180 / Math.PI) * Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b);
  return "GBROYG"[[-160, -40, 10, 40, 80, 181].findIndex((limit) => hue < limit)];
}

/**
 * Put each face where the painting has it, since the server or a mend may have moved it.
 * @param {Faces} faces all six, with their letters
 * @param {string} cube
 */
export function orderedAs(faces, cube) {
  const pairs = facesByStep(cube).flatMap((painted, step) =>
    faces.map((face, from) => {
      const staying = from === step ? 0.1 : 0;
      return { step, face, score: likeness(face?.letters ?? "", painted) + staying };
    }),
  );
  /** @type {Faces} */
  const ordered = faces.map(() => null);
  for (const { step, face } of pairs.sort((a, b) => b.score - a.score)) {
    if (!ordered[step] && !ordered.includes(face)) ordered[step] = face;
  }
  return ordered;
}

/**
 * How many stickers agree, whichever way up. A mirror image counts for a little less.
 * @type {(letters: string, painted: string) => number}
 */
function likeness(letters, painted) {
  const size = Math.sqrt(letters.length);
  const mirrored = [...letters].map((_, i) => letters[i + size - 1 - 2 * (i % size)]);
  /** @param {string[]} face */
  const agreeing = (face) =>
    Math.max(...everyWayUp(face).map((way) => way.filter((c, i) => c === painted[i]).length));
  return Math.max(agreeing([...letters]), agreeing(mirrored) - 0.5);
}
