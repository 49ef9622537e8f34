/** The agents that the panels offer, and the puzzles set by those that are broken on purpose. */

import { part, reveal } from "../ui/dom.js";

/**
 * @param {HTMLElement} root holds the `broken` macro, and any others that offer agents
 * @param {(agent: string) => void} tryOut puts the agent on the board
 */
export function offerAgents(root, tryOut) {
  for (const offer of root.querySelectorAll("section")) {
    const { agent, answer } = offer.dataset;
    if (!agent) continue;
    part(offer, "try-agent").onclick = () => {
      tryOut(agent);
      reveal(part(root, "stage"));
    };
    offer.onchange = ({ target }) => {
      const right = target instanceof HTMLInputElement && target.value === answer;
      part(offer, "verdict").textContent = right ? "✓ That's the bug." : "✗ Not that. Guess again.";
      if (right) part(offer, "reveal", HTMLDetailsElement).open = true;
    };
  }
}
