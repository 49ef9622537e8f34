/** What every game's page has, besides its board and its agent. */

import { openSavedGame } from "../storage/autosave.js";
import { load, save } from "../storage/store.js";
import { part } from "../ui/dom.js";
import { whenPanelOpens } from "../ui/lazy-panel.js";
import { offerReview } from "./review.js";

/**
 * @template State
 * @typedef {object} Features
 * @property {import("./review.js").Reviewer<State>} review
 * @property {() => Promise<unknown>} [inside] loads and starts Inside the agent
 * @property {() => void} [onSwitch] called when the address leads to another game
 */

/**
 * Call this last, since it puts the first game on the board.
 * @template State
 * @param {import("./controller.js").Controller<State>} controller its root holds `parts/game.html`
 * @param {import("./challenge.js").GameWording<State> & Features<State>} game
 */
export function openGamePage(controller, game) {
  const { root } = controller;
  const openReview = offerReview(controller, game.review, game.board);
  if (root.querySelector("#more")) foldMore(root, game.name);
  if (game.inside) whenPanelOpens(root, "inside", game.inside);
  openSavedGame(controller, game, game.onSwitch);
  return { openReview };
}

/**
 * More hides the rarely used controls. It stays as it was left, for those who play with them.
 * @param {HTMLElement} root holds the `game_tools` macro
 * @param {string} name the game's
 */
function foldMore(root, name) {
  const button = part(root, "more");
  const more = part(root, "folded");
  /** @param {boolean} open */
  const show = (open) => {
    more.hidden = !open;
    button.ariaExpanded = String(open);
  };
  show(load(`more:${name}`, Boolean) ?? false);
  button.onclick = () => {
    show(Boolean(more.hidden));
    save(`more:${name}`, !more.hidden);
  };
}
