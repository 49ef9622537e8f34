/** What the result card says of a continuous game, and what it offers next. */

import { movesTo } from "../shared/play/history.js";
import { disturbs } from "./rules.js";

/** @import { Ending } from "../shared/play/game-page.js" */
/** @import { Position } from "../shared/play/history.js" */
/** @import { Game } from "./game.js" */
/** @import { Page } from "./page.js" */
/** @import { State } from "./rules.js" */

/** @type {(game: Game, state: State) => boolean} Of a finished game. */
export const succeeded = ({ race }, { ended }) => ended === race;

/**
 * @param {Game} game
 * @param {Page} page
 * @param {Record<"restart" | "watchAgent" | "harder" | "retrain" | "learn", () => void>} actions
 * @returns {(end: Position<State>, agentOffer: Ending["offers"]) => Ending}
 */
export function endingsOf(game, page, { restart, watchAgent, harder, retrain, learn }) {
  const { values, inWords } = game.rule;

  /** @type {(end: Position<State>, agentOffer: Ending["offers"]) => Ending} */
  function players({ state }, agentOffer) {
    const won = succeeded(game, state);
    const stars = page.stars(state);
    return {
      title: won ? page.words.won : page.failure(state),
      text: `You ${page.feat(state)}.`,
      won,
      lost: !won,
      perfect: stars === 3,
      stars,
      offers: won ? undefined : { "Try again": restart, ...agentOffer },
    };
  }

  /** @type {(end: Position<State>) => Ending} */
  function agents(end) {
    const { rule } = end.state;
    const lost = !succeeded(game, end.state);
    const moves = movesTo(end);
    const disturbed = moves.some(({ move }) => disturbs(move));
    const tookOver = moves.some(({ move, by }) => by === "you" && !disturbs(move));
    const trainedOn = Number(end.attempt.notes.trainedOn) || rule;
    const outgrown = trainedOn !== rule;

    const lines = [`${tookOver ? "You and the agent" : "It"} ${page.feat(end.state)}.`];
    if (disturbed && !lost && game.race) lines.push("That is from where you left it.");
    if (outgrown) lines.push(`It learned with ${inWords(trainedOn)}, not ${inWords(rule)}.`);
    else if (lost && disturbed) lines.push("You found a spot that it can't get out of.");
    else if (!lost) lines.push(page.words.dare);

    const yourself = { "Try it yourself": restart };
    /** @type {Ending["offers"]} */
    let offers = { ...yourself, "Watch it again": watchAgent };
    if (outgrown) offers = { "Retrain it": retrain, ...yourself };
    else if (!lost && rule === values[0]) {
      offers = { [page.words.harder]: harder, ...yourself, "Watch it learn": learn };
    }
    const title = lost ? page.failure(end.state) : page.words.agentWon;
    return { title, text: lines.join(" "), won: false, lost, offers };
  }

  return (end, agentOffer) => (end.last?.by === "agent" ? agents(end) : players(end, agentOffer));
}
