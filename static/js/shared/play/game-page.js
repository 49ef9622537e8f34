/** The shell that every game's page shares. A page describes its game, and this does the rest. */

import { openSavedGame } from "../storage/autosave.js";
import { linkTo } from "../storage/links.js";
import { part } from "../ui/dom.js";
import { whenPanelOpens } from "../ui/lazy-panel.js";
import { offerSheet } from "../ui/sheets.js";
import { sound } from "../ui/sound.js";
import { offerShare } from "./challenge.js";
import { dayAskedFor, endRound, randomFor } from "./daily.js";
import { showEndings } from "./ending.js";
import { movesTo } from "./history.js";
import { drawLevels } from "./levels.js";
import { offerMore, openPanel } from "./more.js";
import { keepScore } from "./score.js";

/** @import { Board, Controller } from "./controller.js" */
/** @import { Position, Setup } from "./history.js" */
/** @import { Level } from "./levels.js" */

/**
 * What the result card says of a finished game.
 * @typedef {object} Ending
 * @property {string} title
 * @property {string} text
 * @property {boolean} won by the player, and not by the agent
 * @property {boolean} [lost] whether a puzzle ended in failure
 * @property {boolean} [perfect] whether the agent has nothing better to show
 * @property {number | Promise<number>} [stars] 0 to 3 against par, if it was played without help
 * @property {Record<string, () => void>} [offers] in place of the usual ones
 * @property {string} [unmatched] why it can't be set against a friend's game
 */

/**
 * @template State
 * @typedef {object} GamePage
 * @property {string} name
 * @property {(setup: Setup) => {title: string, best?: string}} puzzle such as "A tower of 3 disks"
 *   and "The least possible is 7."
 * @property {(end: Position<State>) => {feat: string, rank: number, failed?: boolean}} outcome such
 *   as "took 9 moves". A higher rank is better. In a game for two it is 1, 0 or -1. A failure sets
 *   no personal best.
 * @property {boolean} [fewest] whether the rank is minus a count of moves, and not a score
 * @property {(end: Position<State>, agentOffer: Record<string, () => void>) => Ending | null} ending
 *   its own offers may take in the usual one to watch the agent
 * @property {(stage: HTMLElement) => Board<State>} board makes a board that only shows
 * @property {() => Level[]} [levels] for the New game sheet. A win offers the next.
 * @property {(setup: Setup) => Level | undefined} [levelOf] whose records a game counts towards
 * @property {import("./playback.js").Planner<State>} [plan] the agent's moves, with no side effects
 * @property {import("./review.js").Reviewer<State>} [review]
 * @property {() => Promise<unknown>} [inside] loads and starts Inside the agent
 * @property {(random: () => number, signal: AbortSignal) => Setup | Promise<Setup>} [daily]
 * @property {(setup: Setup) => boolean} [handmade] whether the setup itself is the visitor's work
 * @property {(setup: Setup, now: Position<State>) => Setup} [portable] adds what a friend's browser
 *   lacks to a link's setup
 * @property {(end: Position<State>) => void} [onScored] is given each game for two, once
 * @property {() => void} [onSwitch] called when the address leads to another game
 */

/**
 * Call this last, since it puts the first game on the board.
 * @template State
 * @param {Controller<State>} controller its root holds `parts/game.html`
 * @param {GamePage<State>} game
 */
export function openGamePage(controller, game) {
  const { root } = controller;
  /** @param {Level} level */
  const play = (level) =>
    controller.ask(
      async (signal) => level.deal(signal),
      (setup) => controller.start(setup),
    );
  const review = () => openPanel(part(root, "review", HTMLDetailsElement));

  const news = keepScore(controller, game);
  guardHelp(controller, game.name);
  if (game.review) offerReview(controller, game.review, game.board);
  if (game.inside) whenPanelOpens(root, "inside", game.inside);
  controller.watch(({ attempt }, movedBy, before) => {
    if (movedBy && !controller.finished) sound(movedBy === "you" ? "move" : "agent");
    const level = attempt === before?.attempt ? undefined : game.levelOf?.(attempt.setup);
    if (level?.look) controller.status.introduce(level.label, level.look);
  });
  root.addEventListener("refusal", () => sound("bad"));
  const showEnding = showEndings(controller, game, { news, play, review });
  offerShare(controller, game);
  offerMore(root, game.name);

  const firstAddress = location.href;
  const listOtherGames = openSavedGame(controller, game);
  function showLevels() {
    const levels = drawLevels(game.levels?.() ?? [], game.levelOf?.(controller.setup), play);
    part(root, "levels").replaceChildren(...levels);
  }
  const newGame = offerSheet(root, "new-game", () => {
    showLevels();
    listOtherGames();
  });

  /** @param {string} address */
  function dealDaily(address) {
    const { daily } = game;
    const day = dayAskedFor(new URL(address).hash.slice(1));
    if (!day || !daily) return;
    controller.ask(
      async (signal) => daily(randomFor(day), signal),
      (setup) => location.replace(`#${linkTo({ ...setup, day })}`),
    );
  }
  dealDaily(firstAddress);
  addEventListener("hashchange", ({ newURL }) => dealDaily(newURL));
  return { play, review, newGame, showLevels, showEnding };
}

/**
 * Review appears once there is a move to review, and loads when it is opened.
 * @template State
 * @param {Controller<State>} controller
 * @param {import("./review.js").Reviewer<State>} reviewer
 * @param {GamePage<State>["board"]} makeBoard
 */
function offerReview(controller, reviewer, makeBoard) {
  const panel = part(controller.root, "review", HTMLDetailsElement);
  controller.watch((position) => {
    panel.hidden = !controller.begun || !(reviewer.turns ?? movesTo)(position).length;
    if (panel.hidden) panel.open = false;
  });
  whenPanelOpens(controller.root, "review", async () =>
    (await import("./review.js")).showReview(controller, reviewer, makeBoard),
  );
}

/**
 * Whatever is marked `data-helps` is withheld in a contest. A panel that helps is closed before it
 * can count against a game that has had no help.
 * @template State
 * @param {Controller<State>} controller
 * @param {string} name the game's
 */
function guardHelp(controller, name) {
  const { root } = controller;
  const solve = root.querySelector("[data-part=solve]");
  function show() {
    const { locked } = controller;
    root.classList.toggle("locked", locked);
    solve?.classList.toggle("primary", !locked);
    solve?.lastElementChild?.replaceChildren(locked ? "Give up and watch" : "Agent solve");
    const { setup, helped, notes } = controller.now.attempt;
    const gaveUp = helped && !notes.unlocked && notes.given === undefined;
    if (setup.day && gaveUp) endRound(name, setup.day, 0);
  }
  root.addEventListener("note", show);
  controller.watch(({ attempt }, movedBy) => {
    show();
    if (attempt.helped || movedBy === "agent") return;
    for (const panel of root.querySelectorAll("details")) {
      if ("helps" in panel.dataset) panel.open = false;
    }
  }, true);
}
