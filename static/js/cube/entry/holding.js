/** How to hold a real cube for each of its six faces: a small one that turns, and some words. */

import { html } from "../../shared/ui/dom.js";
import { capitalised } from "../../shared/ui/words.js";
import { CubeBoard } from "../board.js";
import { turned } from "../puzzle/geometry.js";
import { FACE_NAMES } from "../wording.js";
import { STEPS } from "./net.js";

/** For each step, the turn that gets there from the front. */
const TURNS = ["", "y", "y2", "y'", "x'", "x"];
/** From the left, where the last face has gone. */
const VIEW = { yaw: 0.4, pitch: 0.38 };

export class Holding {
  /** The step on show, and the one before it. */
  #trail = [0, 0];

  /** @param {HTMLElement} box made by the `holding` macro */
  constructor(box) {
    const [picture, words] = /** @type {HTMLElement[]} */ ([...box.children]);
    this.model = new CubeBoard(picture, VIEW);
    this.model.cube = "";
    this.words = words;
  }

  /**
   * @param {string} cube
   * @param {number} step
   * @param {(held: string, goingRound: boolean) => (Node | string)[]} describe is given the cube
   *   with that face in front, and whether it has just come from the side before
   */
  draw(cube, step, describe) {
    const arriving = step !== this.#trail[0];
    if (arriving) this.#trail = [step, this.#trail[0]];
    const turn = TURNS[step];
    const held = turn ? turned(cube, turn) : cube;
    const goingRound = step < 4 && step === this.#trail[1] + 1;
    if (arriving || held !== this.model.cube) {
      this.model.set(held, goingRound ? "y" : turn || "y", arriving && turn ? 1100 : 0);
    }
    const title = `${step + 1} of 6: ${capitalised(FACE_NAMES[STEPS[step]])}`;
    const heading = html("b", { class: "step" }, title);
    const line = html("p", {}, heading, " ", ...describe(held, goingRound));
    // Rewriting the same words would make a screen reader repeat them.
    if (this.words.textContent !== line.textContent) this.words.replaceChildren(line);
  }
}
