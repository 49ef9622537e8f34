/** The painting of a real cube. Every version is kept, so that nothing is ever lost. */

import { load, loadForTab, save, saveForTab } from "../../shared/storage/store.js";
import { facesOf, sizeOf, solvedCube } from "../puzzle/geometry.js";

export const BLANK = "-";
const KEY = "cube:painting";
const VERSIONS_KEPT = 300;

/**
 * Nothing painted but a 3×3×3's centres, which are the usual ones.
 * @param {number} size
 */
export function blankCube(size) {
  return facesOf(solvedCube(size))
    .map((face) => [...face].map((colour, i) => (i === 4 ? colour : BLANK)).join(""))
    .join("");
}

export class Painting {
  /** The oldest first. */
  versions = [blankCube(3)];
  /** Which of the six faces is on show. */
  step = 0;
  /** After a scan: for each doubtful sticker the other colour that it could be, and else BLANK. */
  doubts = "";
  /** Whether the stored painting couldn't be read. */
  damaged = false;
  /** The cube that this tab last stored for all tabs. */
  #shared = "";

  /** This tab's own painting, or else the last one made in any. */
  restore() {
    const onDamage = () => {
      this.damaged = true;
    };
    this.damaged = false;
    Object.assign(this, loadForTab(KEY, checked) ?? load(KEY, checked, onDamage));
  }

  keep() {
    const { step, doubts } = this;
    const versions = this.versions.slice(-VERSIONS_KEPT);
    const theirs = load(KEY, checked)?.versions.at(-1);
    // Another tab's painting stays, at the far end of Undo.
    if (theirs && theirs !== this.#shared && !versions.includes(theirs)) versions.unshift(theirs);
    this.versions = versions;
    this.#shared = this.cube;
    for (const store of [save, saveForTab]) store(KEY, { versions, step, doubts });
  }

  get begun() {
    return this.cube !== blankCube(this.size);
  }

  get scanned() {
    return this.doubts.length === this.cube.length && !this.cube.includes(BLANK);
  }

  /** The stickers that a scan wasn't sure of. */
  get unsure() {
    return this.scanned ? [...this.doubts].flatMap((other, i) => (other === BLANK ? [] : i)) : [];
  }

  get cube() {
    return this.versions[this.versions.length - 1];
  }

  set cube(cube) {
    if (cube !== this.cube) this.versions.push(cube);
  }

  get size() {
    return sizeOf(this.cube);
  }

  /** Each size keeps its own painting. */
  set size(size) {
    this.cube = this.versions.findLast((cube) => sizeOf(cube) === size) ?? blankCube(size);
  }

  /**
   * @param {number} sticker
   * @param {string} [colour] without one, a doubtful sticker takes its other colour
   */
  paint(sticker, colour) {
    const { cube, doubts, scanned } = this;
    this.cube = [...cube].with(sticker, colour ?? doubts[sticker]).join("");
    if (scanned) this.doubts = [...doubts].with(sticker, colour ? BLANK : cube[sticker]).join("");
  }

  undo() {
    if (this.versions.length > 1) this.versions.pop();
  }
}

/** @param {any} stored */
function checked({ versions, step, doubts }) {
  /** @param {unknown} cube */
  const isPainting = (cube) =>
    typeof cube === "string" && /^([WRGYOB-]{24}|[WRGYOB-]{54})$/.test(cube);
  const isStep = Number.isInteger(step) && step >= 0 && step < 6;
  if (!(versions.length && versions.every(isPainting) && isStep)) throw new Error("No painting");
  return { versions, step, doubts: isPainting(doubts) ? doubts : "" };
}
