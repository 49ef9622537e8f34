/** What a game page says when a game ends, and what it offers next. */

import { gameToBeat } from "../storage/links.js";
import { html, part } from "../ui/dom.js";
import { sound } from "../ui/sound.js";
import { number } from "../ui/words.js";
import { describeRival } from "./challenge.js";
import * as daily from "./daily.js";
import { after, origin, wasHelped } from "./history.js";
import { drawStars, enterStars, starsAt } from "./levels.js";
import { showReplay } from "./replay.js";
import { showResults } from "./result.js";

/** @import { Controller } from "./controller.js" */
/** @import { GamePage, Ending } from "./game-page.js" */
/** @import { Position } from "./history.js" */
/** @import { Level } from "./levels.js" */
/** @typedef {import("./result.js").Result["offers"]} Offers */

const MOST_OFFERS = 3;

/**
 * @template State
 * @param {Controller<State>} controller
 * @param {GamePage<State>} game
 * @param {object} page
 * @param {(end: Position<State>) => string} page.news
 * @param {(level: Level) => void} page.play
 * @param {() => void} page.review
 */
export function showEndings(controller, game, { news, play, review }) {
  const { root, rules } = controller;
  const forTwo = Boolean(rules.agentsTurn);

  function watchAgent() {
    controller.restart();
    part(root, "solve").click();
  }

  const agentOffer = { "Watch the agent": watchAgent };
  const again = () => controller.restart();

  /** @param {Level} level */
  function nextOffer(level) {
    const levels = game.levels?.() ?? [];
    const place = levels.findIndex(({ key }) => key === level.key);
    const following = place >= 0 && levels[place + 1];
    return following && { [`Next: ${following.label}`]: () => play(following) };
  }

  /**
   * @param {Position<State>} end
   * @param {Ending} ending
   * @returns {Offers}
   */
  function usualOffers(end, { won, perfect }) {
    const level = game.levelOf?.(end.attempt.setup);
    const canReview = !perfect && game.review && !part(root, "review").hidden;
    const coach = canReview && { Review: review };
    if (forTwo) return { ...(won && level && nextOffer(level)), Rematch: again, ...coach };

    // A puzzle that has ever earned a star leads on, however this game went.
    const next = level && (won || starsAt(level) > 0) && nextOffer(level);
    if (!won && agentFinished(end)) return { "Try it yourself": again, ...next };
    const another = won && level?.unranked && { "Another like this": () => play(level) };
    const onward = another || next || { "Play again": again };
    return perfect ? { ...onward, ...agentOffer } : { ...agentOffer, ...onward, ...coach };
  }

  /**
   * The agent really plays the puzzle, unseen, so that what the card promises is true.
   * @param {Position<State>} end
   * @param {HTMLElement} line
   */
  async function offerAgent(end, line) {
    line.textContent = "See how the agent does it.";
    let position = origin(end);
    const plan = await game.plan?.(position, new AbortController().signal).catch(() => null);
    if (!plan?.solved) return;
    for (const move of plan.moves) position = after(rules, position, move, "agent");
    const { rank } = game.outcome(position);
    if (rank <= game.outcome(end).rank) return;
    const feat = game.fewest ? `does it in ${number(-rank)}` : `scores ${number(rank)}`;
    line.textContent = `See how the agent ${feat}.`;
  }

  /**
   * Par may have to be worked out first, so the stars can follow the card.
   * @param {Position<State>} end
   * @param {Ending} ending
   * @param {(stars: number) => void} use
   */
  async function award(end, { stars }, use) {
    if (stars === undefined) return;
    // With no par there is no award yet. It is tried again when the game is next shown.
    const earned = wasHelped(end) ? 0 : await Promise.resolve(stars).catch(() => null);
    if (earned === null) return;
    const { setup, notes } = end.attempt;
    const level = game.levelOf?.(setup);
    if (level) enterStars(level, earned);
    if (setup.day && notes.given === undefined) daily.endRound(game.name, setup.day, earned);
    use(earned);
  }

  /**
   * @param {string} day
   * @param {HTMLElement} line
   * @returns {Offers}
   */
  function dailyOffers(day, line) {
    const [next] = daily.roundsLeft(day).filter((round) => round.game !== game.name);
    if (next) return { "Next round": () => location.assign(daily.roundAddress(next.game, day)) };
    line.classList.add("daily-done");
    return { Share: () => part(root, "share").click() };
  }

  /**
   * @param {Position<State>} end
   * @param {Position<State>} rival
   */
  function verdict(end, rival) {
    if (wasHelped(end)) return "You had help, so there is no winner.";
    const lead = Math.sign(game.outcome(end).rank - game.outcome(rival).rank);
    return ["They did better.", forTwo ? "So did you." : "It's a tie!", "You did better!"][
      lead + 1
    ];
  }

  return showResults(controller, (end, justNow) => {
    const ending = game.ending(end, agentOffer);
    if (!ending) return null;
    const { setup, notes } = end.attempt;
    const { won, perfect } = ending;
    const [stars, line] = [html("span"), html("p", { "data-part": "afterword" })];
    const day = setup.day && daily.isOpen(setup.day) && notes.given === undefined ? setup.day : "";
    const rival = gameToBeat(rules, setup);
    let offers = ending.offers ?? usualOffers(end, ending);

    if (rival) {
      line.textContent = `${describeRival(rules, game, rival)} ${ending.unmatched ?? verdict(end, rival)}`;
      offers = { "Watch their game": () => showReplay(root, rival, game.board), ...offers };
    } else if (day) {
      offers = { ...dailyOffers(day, line), ...(!agentFinished(end) && agentOffer) };
    } else if (!perfect && Object.values(offers).includes(watchAgent)) offerAgent(end, line);
    award(end, ending, (earned) => {
      if (!wasHelped(end)) stars.append(drawStars(earned));
      if (day && !rival) line.replaceChildren(daily.drawMedals(day), daily.closingWords(day));
    });

    const opponent = forTwo && won && !wasHelped(end) && game.levelOf?.(setup);
    if (opponent) stars.append(drawStars(starsAt(opponent)));

    const agentWon = forTwo && game.outcome(end).rank < 0;
    if (justNow) sound(won ? "win" : agentWon || ending.lost ? "lose" : "good");
    const unranked = won && wasHelped(end) ? "You had help, so it sets no record." : "";
    return {
      ...ending,
      text: `${ending.text} ${news(end) || unranked}`,
      offers: Object.fromEntries(Object.entries(offers).slice(0, MOST_OFFERS)),
      award: stars,
      more: [line],
      mood: (forTwo && won) || ending.lost ? "sad" : "happy",
    };
  });
}

/** @param {Position<any>} end */
const agentFinished = ({ last }) => last?.by === "agent";
