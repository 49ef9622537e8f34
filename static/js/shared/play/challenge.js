/** Share, and what a shared challenge or one of today's puzzles says before and after the game. */

import { gameToBeat, linkTo, puzzleOf, written } from "../storage/links.js";
import { load, save } from "../storage/store.js";
import { copyInto } from "../ui/copy.js";
import { button, html, part } from "../ui/dom.js";
import { capitalised, count } from "../ui/words.js";
import { dayInWords, dayStreak, markSolved, today } from "./daily-puzzles.js";
import { movesTo } from "./history.js";
import { showReplay } from "./replay.js";
import { playerSolved } from "./result.js";

/** @import { Board, Controller } from "./controller.js" */
/** @import { Position, Rules, Setup } from "./history.js" */

/**
 * How a page speaks of its games to someone who isn't looking at them.
 * @template State
 * @typedef {object} GameWording
 * @property {string} name
 * @property {(setup: Setup) => {title: string, best?: string}} puzzle such as "A tower of 3 disks"
 *   and "The least possible is 7."
 * @property {(position: Position<State>) => {feat: string, rank: number}} outcome such as "took 9
 *   moves". A higher rank is better.
 * @property {(stage: HTMLElement) => Board<State>} board makes a board that only shows
 * @property {(setup: Setup) => boolean} [handmade] whether the setup itself is the visitor's work
 */

const NAME_LENGTH = 30;

/**
 * What to say above a game that is a challenge or one of today's puzzles.
 * @template State
 * @param {Rules<State>} rules
 * @param {GameWording<State>} about
 * @param {Setup} setup
 */
export function introduce(rules, about, setup) {
  const { day } = setup;
  const rival = gameToBeat(rules, setup);
  const dated = day && (day === today() ? "Today's puzzle." : `The puzzle of ${dayInWords(day)}.`);
  const challenge =
    rival && `${describeResult(rules, about, rival, senderOf(setup))} Can you do as well?`;
  return [dated, challenge].filter(Boolean).join(" ");
}

/**
 * @template State
 * @param {Controller<State>} controller its root holds the `game_tools` and `status` macros
 * @param {GameWording<State>} about
 */
export function offerChallenges(controller, about) {
  const { root, rules } = controller;
  const box = part(root, "sharing");
  const signature = part(box, "signature", HTMLInputElement);
  signature.maxLength = NAME_LENGTH;
  signature.value = load("name", String) ?? "";

  /** A game of the player's own that is over goes as a challenge, and any other as it stands. */
  function message() {
    const { now } = controller;
    const { setup, helped, notes } = now.attempt;
    const page = `${location.origin}${location.pathname}#`;
    if (!controller.finished || !now.count || notes.given) {
      return { url: page + linkTo(puzzleOf(setup), written(now)) };
    }
    const from = signature.value.trim();
    const extras = { ...(from && { from }), ...(helped && { helped: "1" }) };
    const challenge = { ...puzzleOf(setup), ...extras, beat: written(now) };
    const { title, best = "" } = about.puzzle(setup);
    const dated = setup.day ? `${title}, ${dayInWords(setup.day)}` : title;
    const mine = describeResult(
      rules,
      about,
      { ...now, attempt: { ...now.attempt, setup: challenge } },
      "I",
    );
    const text = [`${dated}: ${mine}`, best, "Can you do as well?"].filter(Boolean).join(" ");
    return { text, url: page + linkTo(challenge) };
  }

  function copyMessage() {
    const { text, url } = message();
    box.hidden = false;
    part(box, "signing").hidden = !text;
    const line = part(box, "shared");
    return text ? copyInto(line, "Challenge", `${text} ${url}`) : copyInto(line, "Link", url);
  }

  part(root, "share").onclick = () => {
    const onPhone = matchMedia("(pointer: coarse)").matches;
    // If the phone's share sheet fails or is dismissed, the box below has the same text to copy.
    if (onPhone) navigator.share?.(message()).catch(() => {});
    copyMessage();
  };
  signature.onchange = () => {
    save("name", signature.value.trim());
    copyMessage();
  };

  const afterword = part(root, "afterword");
  let stopReplay = () => {};
  controller.watch((position, movedBy) => {
    if (movedBy !== "agent") box.hidden = true;
    stopReplay();
    afterword.replaceChildren();
    if (!controller.finished || !position.count) return;
    const { setup } = position.attempt;
    const own = Boolean(rules.agentsTurn) || playerSolved(position);
    if (setup.day && own) {
      if (movedBy) markSolved(about.name, setup.day);
      const streak = dayStreak();
      const text = `Your streak is ${count(streak, "day")}. There is a new puzzle every day.`;
      if (streak) afterword.append(html("p", {}, text));
    }

    const rival = gameToBeat(rules, setup);
    if (!rival) return;
    const lead = Math.sign(about.outcome(position).rank - about.outcome(rival).rank);
    const verdict = own ? ["They did better.", "It's a tie!", "You did better!"][lead + 1] : "";
    const watch = button("Watch their game", () => {
      stopReplay = showReplay(watch, rival, about.board);
    });
    const theirs = describeResult(rules, about, rival, senderOf(setup));
    afterword.append(html("p", {}, `${theirs} ${verdict}`), watch);
  });
}

/** @param {Setup} setup */
const senderOf = ({ from }) => from?.slice(0, NAME_LENGTH) || "Your friend";

/**
 * @template State
 * @param {Rules<State>} rules
 * @param {GameWording<State>} about
 * @param {Position<State>} end of a challenge's game
 * @param {string} player
 */
function describeResult(rules, about, end, player) {
  const { feat } = about.outcome(end);
  const agents = rules.agentsTurn ? 0 : movesTo(end).filter(({ by }) => by === "agent").length;
  if (agents === end.count) return `The agent ${feat}.`;
  const helped = agents > 0 || end.attempt.setup.helped;
  return `${capitalised(player)} ${feat}${helped ? ", with help" : ""}.`;
}
