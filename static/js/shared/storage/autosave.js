/**
 * Keeps a page's games across reloads, tabs and links. The address says which game is on the board:
 * with a link in it, that link's, and without one, the visitor's own.
 */

import { embedded, fullPage } from "../embedding.js";
import { introduce } from "../play/challenge.js";
import { dayAskedFor } from "../play/daily.js";
import { begin, stopsBefore } from "../play/history.js";
import { credit } from "../play/result.js";
import { button, html, part } from "../ui/dom.js";
import { messageOf } from "../ui/words.js";
import { gameFormat } from "./game-format.js";
import { decode, encode, linkTo } from "./links.js";
import { SavedGames } from "./saved-games.js";

/** @import { Controller } from "../play/controller.js" */
/** @import { GamePage } from "../play/game-page.js" */
/** @import { Game } from "./game-format.js" */
/** @import { Saved } from "./saved-games.js" */

/**
 * Open the game for this address, or else the controller's first. Call this last.
 * @template State
 * @param {Controller<State>} controller
 * @param {GamePage<State>} about
 * @returns {() => void} lists the visitor's other games afresh
 */
export function openSavedGame(controller, about) {
  const { onSwitch } = about;
  const { root, rules, status, setup: firstSetup } = controller;
  /** The link on the board, the puzzle that it sets, and whether it came with moves. */
  let link = "";
  let puzzle = "";
  let partPlayed = false;

  /** @param {Game<State>} game */
  const worthKeeping = ({ position, link }) => {
    const made = about.handmade?.(position.attempt.setup) && (!link || position.count > 0);
    return !rules.finished(position.state) && (made || credit(position).yours > 0);
  };
  const savedGames = new SavedGames(`game:${about.name}`, { ...gameFormat(rules), worthKeeping });
  const address = () => location.pathname + location.search + (link && `#${link}`);

  /** The last unfinished game that this one replaced, as it was left. */
  function replaced() {
    const { now, past, future } = controller;
    // One that Undo has gone back past counts too, since Redo doesn't outlast a reload.
    const line = [...future.toReversed(), ...past];
    return line.findLast(
      (position, i) =>
        position.attempt !== now.attempt &&
        position.attempt !== line[i + 1]?.attempt &&
        worthKeeping({ position, link }),
    );
  }

  function keep() {
    const { now } = controller;
    const restarted = partPlayed && now.attempt.notes.given === undefined;
    if (link && (restarted || linkTo(now.attempt.setup) !== puzzle)) {
      // A new game is the visitor's own. The one that they had stays among their other games.
      link = "";
      visit(address());
      savedGames.select(link);
    }
    savedGames.keep({ position: now, before: replaced(), link });
  }

  /**
   * @param {string} text a link, or "" for the visitor's own game
   * @param {Saved<Game<State>>} [game]
   */
  function open(text, game = savedGames.find(text)) {
    const sent = text ? readLink(rules, text) : null;
    [link, puzzle] = [text, sent ? linkTo(sent.attempt.setup) : ""];
    partPlayed = sent?.attempt.notes.given !== undefined;
    savedGames.select(link, game);
    controller.open(game?.position ?? sent ?? begin(rules, firstSetup), game?.before);
  }

  function openAddress() {
    const text = location.hash.slice(1);
    let fault = "";
    try {
      if (isLink(text)) readLink(rules, text);
    } catch (error) {
      fault = `That link is damaged, so your own game is still here. ${messageOf(error)}`;
    }
    open(isLink(text) && !fault ? text : "");
    if (!fault) return;
    history.replaceState(null, "", address());
    status.warn(fault);
  }

  /** @type {typeof open} */
  function switchTo(text, game) {
    const moving = text !== link;
    open(text, game);
    if (moving) visit(address());
    onSwitch?.();
    part(root, "stage").focus();
  }

  function showOthers() {
    const own = link ? savedGames.find("") : undefined;
    part(root, "own-game").hidden = !own;

    const others = savedGames
      .others()
      .filter(({ slot, at }) => slot !== own?.slot || at !== own.at);
    const items = others.map((game) => {
      const { title } = about.puzzle(game.position.attempt.setup);
      const when = game.at ? `, left on ${new Date(game.at).toLocaleString("en-GB", WHEN)}` : "";
      return html(
        "li",
        {},
        button(title + when, () => switchTo(game.link, { ...game, written: true })),
      );
    });
    const before = replaced();
    if (before) {
      const label = `${about.puzzle(before.attempt.setup).title}, just before this one`;
      items.unshift(
        html(
          "li",
          {},
          button(label, () => controller.jump(before)),
        ),
      );
    }
    part(root, "other-games").hidden = !items.length;
    part(root, "other-list").replaceChildren(...items);
  }

  controller.watch(({ attempt }, _, before) => {
    keep();
    if (attempt === before?.attempt) return;
    const greeting =
      introduce(rules, about, attempt.setup) ||
      (link && !embedded ? "This game came from a link." : "");
    part(root, "origin").hidden = !greeting;
    part(root, "origin").textContent = greeting;
  });
  root.addEventListener("note", keep);
  fullPage.fragment = () => (controller.now.count ? encode(controller.now) : location.hash);
  part(root, "own-game").onclick = () => switchTo("");
  addEventListener("hashchange", () => {
    const text = location.hash.slice(1);
    // A jump within the page, such as Skip to the content, leaves the game alone.
    if (text && !isLink(text)) return history.replaceState(null, "", address());
    if (text === link) return;
    openAddress();
    onSwitch?.();
  });
  // Back can restore a cached page whose game is older than this tab's saved one.
  addEventListener("pageshow", ({ persisted }) => persisted && openAddress());

  openAddress();
  if (savedGames.damaged) status.warn("A saved game was damaged, and has been set aside.");
  else if (savedGames.blocked && !embedded) {
    status.warn("This browser blocks storage, so games and bests last only this visit.");
  }
  return showOthers;
}

/**
 * A frame shares its history with the page around it, so it adds nothing to that.
 * @param {string} address
 */
const visit = (address) => history[embedded ? "replaceState" : "pushState"](null, "", address);

/** @type {Intl.DateTimeFormatOptions} */
const WHEN = { day: "numeric", month: "short", hour: "numeric", minute: "numeric" };

/** @param {string} text what follows the # of an address */
const isLink = (text) => text !== "" && !document.getElementById(text) && !dayAskedFor(text);

/**
 * @template State
 * @param {import("../play/history.js").Rules<State>} rules
 * @param {string} text
 */
function readLink(rules, text) {
  const position = decode(rules, text);
  // Somebody else's moves earn no personal best and no point.
  if (stopsBefore(rules, position).length) {
    Object.assign(position.attempt, {
      helped: true,
      scored: true,
      notes: { given: position.count },
    });
  }
  return position;
}
