/** Somebody else's game, played back on a board of its own so that the visitor's stays as it is. */

import { button, html, motion, reveal } from "../ui/dom.js";
import { number } from "../ui/words.js";
import { movesTo, origin } from "./history.js";
import { briskPace } from "./playback.js";

/** @import { Board } from "./controller.js" */
/** @import { Position } from "./history.js" */

/** @template State */
export class Replay {
  #timer = 0;
  #toggle = button("Play", () => (this.#timer ? this.stop() : this.#play()));
  #slider = html("input", { type: "range", min: 0, value: 0 });
  #caption = html("span");

  /**
   * @param {Position<State>} end
   * @param {(stage: HTMLElement) => Board<State>} makeBoard
   */
  constructor(end, makeBoard) {
    this.positions = [origin(end), ...movesTo(end).map(({ to }) => to)];
    this.pace = briskPace(end.count);
    const stage = html("div", { class: "stage", role: "img", "aria-label": "Their game" });
    this.board = makeBoard(stage);
    this.#slider.max = String(end.count);
    this.#slider.oninput = () => {
      this.stop();
      this.#show(Number(this.#slider.value));
    };
    const field = html("label", { class: "field" }, this.#caption, this.#slider);
    const controls = html("div", { class: "playback-row" }, this.#toggle, field);
    this.element = html("div", { class: "replay stack" }, stage, controls);
  }

  /** Call this once the element is on the page. With reduced motion, it waits to be stepped. */
  start() {
    this.#show(0);
    this.#toggle.focus({ preventScroll: true });
    reveal(this.element);
    if (motion(1)) this.#play();
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#toggle.textContent = "Play";
  }

  #play() {
    const slider = this.#slider;
    if (slider.value === slider.max) this.#show(0);
    this.#toggle.textContent = "Pause";
    this.#timer = setInterval(() => {
      this.#show(Number(slider.value) + 1);
      if (slider.value === slider.max) this.stop();
    }, this.pace);
  }

  /** @param {number} made */
  #show(made) {
    this.#slider.value = String(made);
    this.#caption.textContent = `Move ${number(made)} of ${number(this.positions.length - 1)}`;
    this.board.show(this.positions[made], 0.9 * this.pace);
  }
}
