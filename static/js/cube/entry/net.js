/** The painter's stickers: six faces laid out flat, each with a small copy that leads to it. */

import { button, html, set } from "../../shared/ui/dom.js";
import { capitalised } from "../../shared/ui/words.js";
import { FACES, sizeOf } from "../puzzle/geometry.js";
import { COLOUR_NAMES, FACE_NAMES } from "../wording.js";
import { BLANK } from "./painting.js";

/** The faces in the order that they are painted: round the sides, then the top and the bottom. */
export const STEPS = [..."FRBLUD"].map((face) => FACES.indexOf(face));

export class Net {
  /** @type {HTMLElement[]} by sticker */
  #stickers = [];
  /** @type {HTMLElement[]} */
  #patches = [];

  /**
   * @param {HTMLElement} net
   * @param {HTMLElement} tabs
   * @param {{onSticker: (sticker: number) => void, onStep: (step: number) => void}} actions
   */
  constructor(net, tabs, actions) {
    this.net = net;
    this.tabs = tabs;
    this.actions = actions;
  }

  /** The sticker that has the keyboard's focus, or -1. */
  get focused() {
    return this.#stickers.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  }

  /** @param {number} sticker */
  focus(sticker) {
    this.#stickers[sticker].focus({ preventScroll: true });
  }

  /** @type {(cube: string, step: number, suspects: Set<number>) => void} */
  draw(cube, step, suspects) {
    const size = sizeOf(cube);
    const each = size * size;
    if (this.#stickers.length !== cube.length) this.#build(size);
    for (const [index, colour] of [...cube].entries()) {
      const face = Math.floor(index / each);
      const [row, column] = [Math.floor((index % each) / size) + 1, (index % size) + 1];
      const sticker = this.#stickers[index];
      const doubt = suspects.has(index) ? ". Check this one" : "";
      sticker.textContent = colour === BLANK ? "" : colour;
      sticker.ariaLabel = `${FACE_NAMES[face]} face, row ${row}, column ${column}: ${COLOUR_NAMES[colour] ?? "blank"}${doubt}`;
      sticker.tabIndex = face === STEPS[step] ? 0 : -1;
      for (const element of [sticker, this.#patches[index]]) {
        element.dataset.colour = colour;
        element.classList.toggle("suspect", suspects.has(index));
      }
    }
    for (const holder of [this.net, this.tabs]) {
      for (const [i, face] of [...holder.children].entries()) {
        face.ariaCurrent = i === step ? "step" : null;
      }
    }
  }

  /** @param {number} size */
  #build(size) {
    const each = size * size;
    this.#stickers = Array.from({ length: 6 * each }, (_, index) =>
      button("", () => this.actions.onSticker(index), { "data-sticker": index }),
    );
    this.#patches = this.#stickers.map(() => html("i"));
    /** @type {(cells: HTMLElement[], face: number) => HTMLElement} */
    const grid = (cells, face) =>
      html("span", { class: "face" }, ...cells.slice(face * each, (face + 1) * each));

    this.net.replaceChildren();
    this.tabs.replaceChildren();
    for (const [step, face] of STEPS.entries()) {
      const name = capitalised(FACE_NAMES[face]);
      const attributes = { role: "group", "aria-label": `${name} face` };
      const label = html("span", { class: "face-name", "aria-hidden": "true" }, name);
      const group = html("div", attributes, label, grid(this.#stickers, face));
      group.style.gridArea = FACES[face];
      this.net.append(group);
      const tab = button(grid(this.#patches, face), () => this.actions.onStep(step));
      this.tabs.append(set(tab, {}, name));
    }
  }
}
