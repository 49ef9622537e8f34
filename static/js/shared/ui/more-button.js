/** The More button, behind which a game page keeps its rarely used controls. */

import { load, save } from "../storage/store.js";
import { part } from "./dom.js";

/**
 * It stays as it was left, for those who play with the buttons in there.
 * @param {HTMLElement} root holds the `game_tools` macro
 * @param {string} name the game's
 */
export function foldMore(root, name) {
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
