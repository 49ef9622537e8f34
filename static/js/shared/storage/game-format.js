/** A game as it is stored. */

import { decode, encode } from "./links.js";

/** @import { Position, Rules } from "../play/history.js" */

/**
 * @template State
 * @typedef {object} Game
 * @property {Position<State>} position
 * @property {Position<State>} [before] the unfinished game that it replaced, for Undo
 * @property {string} link the one that it came from, or "" for the visitor's own
 */

/**
 * @template State
 * @param {Rules<State>} rules
 * @returns {Omit<import("./saved-games.js").Format<Game<State>>, "worthKeeping">}
 */
export function gameFormat(rules) {
  /** @param {Position<State>} position */
  const stored = (position) => {
    const { helped, scored, notes } = position.attempt;
    return { game: encode(position), helped, scored, notes };
  };
  /** @param {any} value */
  const positionOf = ({ game, helped, scored, notes }) => {
    const position = decode(rules, game);
    const flags = { helped: helped !== false, scored: scored === true };
    Object.assign(position.attempt, flags, { notes: { ...notes } });
    return position;
  };
  return {
    pack: ({ position, before, link }) => ({
      ...stored(position),
      before: before && stored(before),
      link,
    }),
    unpack: ({ before, link = "", ...now }) => ({
      position: positionOf(now),
      before: before && positionOf(before),
      link: `${link}`,
    }),
    attemptOf: ({ position }) => position.attempt,
  };
}
