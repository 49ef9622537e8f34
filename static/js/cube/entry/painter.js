/** The painter: a real cube's stickers, and how to mend them if they can't be right. */

import { post, RequestError } from "../../shared/api.js";
import { button, html, part, reveal, set } from "../../shared/ui/dom.js";
import { restartable } from "../../shared/ui/restartable.js";
import { say } from "../../shared/ui/status.js";
import { count, messageOf } from "../../shared/ui/words.js";
import { FACES, facesOf, sizeOf } from "../puzzle/geometry.js";
import { isPossible } from "../puzzle/pieces.js";
import { COLOUR_NAMES, howToHold, swatch } from "../wording.js";
import { Holding } from "./holding.js";
import { Net, STEPS } from "./net.js";
import { BLANK, blankCube } from "./painting.js";

/** @import { Painting } from "./painting.js" */
/** @typedef {{action: string, facelets: string, stickers: number[], by_hand: boolean}} Mend */
/** @typedef {{fault: string, suspects?: number[], mends?: Mend[]}} Refusal */
/**
 * A reply of the scan's endpoint, which may be a refusal.
 * @typedef {{colours: string, as_sent: string, unsure?: number[], otherwise?: string, notices?: string[]}
 *   & Partial<Refusal>} Scan
 */

const FROM_THE_FRONT = [
  "Paint the side that faces you.",
  "From the front, turn the whole cube to the left.",
  "From the front, turn the whole cube half way round.",
  "From the front, turn the whole cube to the right.",
  "Go back to the front, then tip the top towards you.",
  "Go back to the front, then tip the bottom up towards you.",
];
const ROUND_THE_SIDES = "Turn the whole cube to the left, so that the next side faces you.";
const HOW_TO_PAINT = "Choose a colour, then tap each sticker that has it on your cube.";

export class Painter {
  #painting;
  /** The chosen colour. After a scan there is none, so that a stray tap spoils nothing. */
  #brush = "";
  /** @type {number[]} */
  #suspects = [];
  #abortRequest = restartable();

  /**
   * @param {HTMLElement} box
   * @param {Painting} painting
   * @param {{onCube: (cube: string) => void, onDraw: () => void}} actions
   */
  constructor(box, painting, actions) {
    this.box = box;
    this.actions = actions;
    this.#painting = painting;
    this.holding = new Holding(part(box, "how-to-hold"));
    this.net = new Net(part(box, "net"), part(box, "face-tabs"), {
      onSticker: (sticker) => this.#tap(sticker),
      onStep: (step) => this.#goTo(step),
    });
    this.colourButtons = Object.keys(COLOUR_NAMES).map((colour) => {
      const colourButton = button("", () => {
        this.#brush = colour;
        this.#draw();
      });
      return set(colourButton, { "data-colour": colour });
    });
    part(box, "palette").append(...this.colourButtons);

    part(box, "next-face").onclick = () => this.#goTo((painting.step + 1) % 6);
    part(box, "solve-painting").onclick = () => this.#submit();
    part(box, "undo-paint").onclick = () => this.#undo();
    part(box, "clear-painting").onclick = () =>
      this.begin(blankCube(painting.size), "Cleared. Undo brings your painting back.");
    box.onkeydown = (event) => {
      if (!part(box, "paint-view").hidden && this.#useKey(event)) event.preventDefault();
    };
  }

  /**
   * @param {string} [cube] to paint over, in place of the painting so far
   * @param {string} [message]
   */
  begin(cube, message) {
    const painting = this.#painting;
    if (cube) Object.assign(painting, { cube, step: 0, doubts: "" });
    this.#brush = painting.scanned ? "" : this.#brush || "W";
    this.#review();
    if (painting.damaged) this.#say("Your saved painting was damaged, so this is a new one.");
    else if (message) this.#say(message, "hint");
    painting.damaged = false;
  }

  /** @param {number} size */
  resize(size) {
    Object.assign(this.#painting, { size, step: 0 });
    this.begin();
  }

  /** @param {(string | null)[]} faces from an unfinished scan, with null for one to leave alone */
  fill(faces) {
    const painting = this.#painting;
    const replaces = painting.begun && !faces.includes(null);
    const cube = facesOf(painting.cube).map((face, i) => faces[i] ?? face);
    const blank = STEPS.findIndex((face) => cube[face].includes(BLANK));
    Object.assign(painting, { cube: cube.join(""), step: Math.max(0, blank), doubts: "" });
    const undo = replaces ? " Undo brings your last painting back." : "";
    this.begin(undefined, `Check the scanned colours, which are a guess. Paint any others.${undo}`);
  }

  /** @param {Scan} scan to be shown, so that the visitor can check it */
  check({ colours: cube, unsure = [], otherwise = "", notices = [], fault, ...refusal }) {
    const doubts = [...cube].map((_, i) => (unsure.includes(i) ? otherwise[i] : BLANK)).join("");
    Object.assign(this.#painting, { cube, doubts });
    this.#painting.step = this.#firstStepOf(refusal.suspects ?? unsure) ?? 0;
    this.#brush = "";
    if (!fault) return this.#review(notices);
    this.#abortRequest();
    this.#refuse({ fault, ...refusal }, "hint");
  }

  #undo() {
    const painting = this.#painting;
    const before = painting.cube;
    painting.undo();
    painting.doubts = painting.doubts.replace(/./g, (other, i) =>
      other === painting.cube[i] ? before[i] : other,
    );
    const changed = [...painting.cube].findIndex((colour, i) => colour !== before[i]);
    if (changed >= 0) painting.step = this.#stepOf(changed);
    this.#review();
  }

  /** @param {number} sticker */
  #tap(sticker) {
    if (this.#brush) this.#paint(sticker, this.#brush);
    else if (this.#painting.unsure.includes(sticker)) this.#paint(sticker);
    else this.#say("To change that sticker, choose its colour first.", "hint");
  }

  /** @type {(sticker: number, colour?: string) => void} */
  #paint(sticker, colour) {
    this.#painting.paint(sticker, colour);
    this.#painting.step = this.#stepOf(sticker);
    this.#review();
  }

  /** @param {number} step */
  #goTo(step) {
    this.#painting.step = step;
    this.#draw();
  }

  /** @param {number} sticker */
  #stepOf(sticker) {
    return STEPS.indexOf(Math.floor(sticker / this.#painting.size ** 2));
  }

  /** @param {number[]} stickers */
  #firstStepOf(stickers) {
    return stickers.length ? Math.min(...stickers.map((i) => this.#stepOf(i))) : undefined;
  }

  /**
   * A colour's letter paints a sticker and moves on, so that a whole cube can be typed.
   * @param {KeyboardEvent} event
   */
  #useKey({ key, ctrlKey, metaKey, altKey }) {
    const { size, step } = this.#painting;
    const each = size * size;
    const letter = key.toUpperCase();
    if (ctrlKey || metaKey || altKey) {
      if (letter === "Z") this.#undo();
      return letter === "Z";
    }
    const { focused } = this.net;
    const at = focused < 0 ? STEPS[step] * each : focused;
    const screenStep = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size }[key];
    if (Object.hasOwn(COLOUR_NAMES, letter)) this.#paint(at, letter);
    else if (!screenStep || focused < 0) return false;
    const place =
      (this.#stepOf(at) * each + (at % each) + (screenStep ?? 1) + 6 * each) % (6 * each);
    this.#goTo(Math.floor(place / each));
    this.net.focus(STEPS[this.#painting.step] * each + (place % each));
    return true;
  }

  async #submit() {
    const painting = this.#painting;
    const { cube } = painting;
    if (isPossible(cube)) return this.actions.onCube(cube);
    const blanks = [...cube].flatMap((colour, sticker) => (colour === BLANK ? [sticker] : []));
    if (blanks.length) this.#say(`${count(blanks.length, "sticker")} to go.`, "hint");
    else if (!(await this.#diagnose("error"))) return;
    this.#goTo(this.#firstStepOf([...blanks, ...this.#suspects]) ?? painting.step);
    reveal(part(this.box, "advice"));
  }

  /**
   * Bring the message and the marks up to date with the painting.
   * @param {string[]} notices
   */
  #review(notices = []) {
    const { cube, scanned, unsure } = this.#painting;
    const real = isPossible(cube);
    this.#abortRequest();
    if (real || cube.includes(BLANK)) {
      const marked =
        unsure.length > 1
          ? `Check the ${unsure.length} marked stickers. Tap any that is wrong.`
          : "Check the marked sticker. Tap it if it is wrong.";
      const next = scanned
        ? "If this matches your cube, press Solve it."
        : "That is a real cube. Press Solve it.";
      const tone = unsure.length || notices.length ? "hint" : "good";
      this.#suspects = [];
      if (real) this.#say([...notices, unsure.length ? marked : next].join(" "), tone);
      else this.#say(HOW_TO_PAINT);
    } else this.#diagnose("hint");
    this.#draw();
  }

  /**
   * Ask the server what is wrong. Says whether the answer came before the next change.
   * @param {string} tone
   */
  async #diagnose(tone) {
    const signal = this.#abortRequest();
    part(this.box, "mends").inert = true;
    const text = facesOf(this.#painting.cube).map((face, i) => `${FACES[i]}: ${face}`);
    await post("/api/cube/read", { text: text.join("\n") }, { signal }).catch((error) => {
      if (signal.aborted) return;
      const fault = `These stickers can't all be right. ${messageOf(error)}`;
      this.#refuse({ fault, ...(error instanceof RequestError && error.problem) }, tone);
    });
    return !signal.aborted;
  }

  /** @type {(refusal: Refusal, tone: string) => void} */
  #refuse({ fault, suspects = [], mends = [] }, tone) {
    const painting = this.#painting;
    const offers = mends.map(({ action, facelets, stickers, by_hand }) =>
      button(by_hand ? `${action}, then tap here` : action, () => {
        const doubts = painting.doubts.replace(/./g, (c, i) => (stickers.includes(i) ? BLANK : c));
        Object.assign(painting, { cube: facelets, step: this.#firstStepOf(stickers), doubts });
        this.#review();
        part(this.box, "solve-painting").focus({ preventScroll: true });
      }),
    );
    this.#suspects = suspects;
    this.#say(fault, tone, offers);
    // A piece is named by its faces, which only a way of holding the cube can tell apart.
    if (mends.some(({ by_hand }) => by_hand)) {
      part(this.box, "paint-status").append(" ", ...howToHold(painting.cube));
    }
    this.#draw();
  }

  /** @type {(text: string, tone?: string, offers?: HTMLElement[]) => void} */
  #say(text, tone = "plain", offers = []) {
    say(part(this.box, "paint-status"), text, tone);
    part(this.box, "mends").replaceChildren(...offers);
    part(this.box, "mends").inert = false;
    part(this.box, "advice").classList.toggle("mending", offers.length > 0);
  }

  #draw() {
    const { box } = this;
    this.#painting.keep();
    const { cube, size, step, versions, unsure, scanned } = this.#painting;
    part(box, "about-centres").hidden = size === 2 || scanned;
    this.net.draw(cube, step, new Set([...this.#suspects, ...unsure]));

    for (const colourButton of this.colourButtons) {
      const colour = /** @type {string} */ (colourButton.dataset.colour);
      const used = cube.split(colour).length - 1;
      const tally = `${used}/${size * size}`;
      colourButton.replaceChildren(html("b", {}, colour), html("span", {}, tally));
      colourButton.ariaLabel = `${COLOUR_NAMES[colour]}, ${used} of ${size * size} used`;
      colourButton.ariaPressed = String(colour === this.#brush);
      colourButton.classList.toggle("over", used > size * size);
    }

    this.holding.draw(cube, step, (held, goingRound) => {
      const turn = goingRound ? ROUND_THE_SIDES : FROM_THE_FRONT[step];
      return [scanned && !step ? "" : `${turn} `, ...holdingAdvice(held, step)];
    });

    const full = !cube.includes(BLANK);
    part(box, "next-face").classList.toggle("primary", !full);
    part(box, "solve-painting").classList.toggle("primary", full);
    part(box, "undo-paint", HTMLButtonElement).disabled = versions.length < 2;
    this.actions.onDraw();
  }
}

/**
 * How to tell that the cube is held rightly.
 * @param {string} held the painting, with the face to paint in front
 * @param {number} step
 */
function holdingAdvice(held, step) {
  const centres = facesOf(held).map((face) => face[4]);
  if (new Set(centres).size === 6 && !centres.includes(BLANK)) {
    const [top, , front] = centres.map(swatch);
    return ["Hold the ", front, " centre towards you, with ", top, " on top."];
  }
  if (step === 0 && sizeOf(held) === 2 && !held.includes(BLANK)) return howToHold(held);
  if (step === 0) return ["Any side will do, but remember which: it is the front."];
  if (step < 4) return ["Keep the same side on top."];
  return [`The front is now ${step === 4 ? "underneath" : "on top"}.`];
}
