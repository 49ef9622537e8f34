/** Loads a panel's code the first time that it is opened. */

import { button, part } from "./dom.js";

/**
 * @param {HTMLElement} root
 * @param {string} name of a panel, which has a status line of its own
 * @param {() => Promise<unknown>} load
 */
export function whenPanelOpens(root, name, load) {
  const panel = part(root, name, HTMLDetailsElement);
  const start = () =>
    load().catch((error) => {
      if (!(error instanceof TypeError)) throw error;
      // A browser remembers a module that failed to load until the page is loaded again.
      const reload = button("Reload", () => location.reload());
      part(panel, `${name}-status`).replaceChildren("This view couldn't be loaded. ", reload);
    });
  if (panel.open) start();
  else panel.addEventListener("toggle", start, { once: true });
}
