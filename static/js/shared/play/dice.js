/** Chance that follows from a setup's seed, so a link replays alike and Undo doesn't roll again. */

export const newSeed = () => String(Math.floor(Math.random() * 2 ** 31));

/**
 * The first seed of a game. Each move then has the next.
 * @param {import("./history.js").Setup} setup
 */
export function seedIn({ seed = "0" }) {
  if (!/^\d{1,10}$/.test(seed)) throw new Error("Its seed isn't a number.");
  return Number(seed) | 0;
}

/** @param {number} seed */
export const nextSeed = (seed) => (seed + 0x9e3779b9) | 0;

/**
 * A number from 0 up to 1 that is nothing like its neighbours'. The constants are MurmurHash3's.
 * @param {number} seed
 */
export function roll(seed) {
  let bits = seed + 1;
  for (const odd of [0x85ebca6b, 0xc2b2ae35, 1]) bits = Math.imul(bits ^ (bits >>> 16), odd);
  return (bits >>> 0) / 2 ** 32;
}
