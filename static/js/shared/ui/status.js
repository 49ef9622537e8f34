/** The line below the board, which tells the player what happened and what to do next. */

import { html, part } from "./dom.js";

export class Status {
  #notice = html("p", { class: "notice", role: "alert" });

  /** @param {ParentNode} root */
  constructor(root) {
    this.box = part(root, "status");
    this.message = part(root, "message");
    this.retryButton = part(root, "retry");
    this.announcer = part(root, "announcer");
  }

  /**
   * @param {string} text
   * @param {"plain" | "hint" | "error"} [tone]
   * @param {() => void} [retry] offered as a button
   */
  say(text, tone = "plain", retry) {
    // Rewriting the same words would make a screen reader repeat them.
    if (this.message.textContent !== text) this.message.textContent = text;
    this.box.dataset.tone = tone;
    this.retryButton.hidden = !retry;
    this.retryButton.onclick = retry ?? null;
  }

  /**
   * Say something above the line, where an agent's next move won't overwrite it.
   * @param {string} text with none, the warning goes
   */
  warn(text) {
    this.#notice.textContent = text;
    if (text) this.box.before(this.#notice);
    else this.#notice.remove();
  }

  /**
   * Tell screen readers what everyone else can see on the board.
   * @param {string} text
   */
  announce(text) {
    this.announcer.textContent = text;
  }
}
