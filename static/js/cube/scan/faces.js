/** The faces scanned so far. All tabs share them, and each change is stored and can be undone. */

import { forgetForTab, load, loadForTab, save } from "../../shared/storage/store.js";

/**
 * @typedef {object} Face
 * @property {number[][]} colours each sticker's red, green and blue
 * @property {boolean} [found] false if the frame may not be on a face
 * @property {string} [letters] the stickers' colours, once the painter has been given them
 * @property {boolean} [otherSize] the photo looks like the other size of cube
 * @property {ImageData} [picture] never stored
 * @property {import("./frame.js").Frame} [frame]
 */

/** @typedef {(Face | null)[]} Faces in the order that they are asked for */

/** @type {Faces} */
const NO_FACES = Array(6).fill(null);
const VERSIONS_KEPT = 20;

class ScannedFaces {
  /** The versions that this tab last stored or loaded, as JSON. */
  #known = "";

  /** @param {number} size */
  constructor(size) {
    this.size = size;
    this.key = `cube:scan:${size}`;
    /** @type {Faces[]} The oldest first. */
    this.versions = this.#load(load) ?? [NO_FACES];
    this.#known = JSON.stringify(this.versions);
    // The first release kept a scan for each tab.
    const own = this.#load(loadForTab)?.at(-1);
    if (own?.some(Boolean) && this.#store([...this.versions, own])) forgetForTab(this.key);
  }

  /** Take up what another tab has stored, and say whether there was anything. */
  refresh() {
    const stored = this.#load(load);
    if (!stored || JSON.stringify(stored) === this.#known) return false;
    this.#known = JSON.stringify(stored);
    // Pictures and the painter are this tab's own.
    const own = new Map(this.versions.flat().map((face) => [String(face?.colours), face]));
    this.versions = stored.map((faces) =>
      faces.map((face) => face && { ...face, letters: undefined, ...own.get(`${face.colours}`) }),
    );
    return true;
  }

  get faces() {
    return this.versions[this.versions.length - 1];
  }

  get begun() {
    return this.faces.some(Boolean);
  }

  get complete() {
    return this.faces.every(Boolean);
  }

  /** Whether there are six faces, and the painter hasn't had them all. */
  get unread() {
    return this.complete && this.faces.some((face) => !face?.letters);
  }

  /** @type {(step: number, face: Face) => void} */
  put(step, face) {
    this.refresh();
    this.#store([...this.versions, this.faces.with(step, face)]);
  }

  clear() {
    if (this.begun) this.#store([...this.versions, NO_FACES]);
  }

  undo() {
    if (this.versions.length > 1) this.#store(this.versions.slice(0, -1));
  }

  /** @param {Faces} faces the same ones, named or reordered, which is no step for Undo */
  amend(faces) {
    this.#store(this.versions.with(-1, faces));
  }

  /** @param {Faces[]} all */
  #store(all) {
    this.versions = all.slice(-VERSIONS_KEPT);
    const versions = this.versions.map(storable);
    this.#known = JSON.stringify(versions);
    return save(this.key, { versions });
  }

  /** @param {typeof load} from */
  #load(from) {
    return from(this.key, (stored) => {
      // The first release stored one list of each face's colours.
      /** @type {Faces[]} */
      const versions = Array.isArray(stored)
        ? [stored.map((colours) => colours && { colours })]
        : stored.versions;
      const fits = (/** @type {Face | null} */ face) => !face || isFace(face, this.size);
      const whole = versions.length && versions.every((v) => v.length === 6 && v.every(fits));
      if (!whole) throw new Error("No scan");
      return versions;
    });
  }
}

/** @type {(face: Face, size: number) => boolean} */
const isFace = ({ colours, letters = "W".repeat(colours.length) }, size) =>
  colours.length === size * size &&
  colours.every((rgb) => rgb.length === 3 && rgb.every((level) => level >= 0 && level <= 255)) &&
  new RegExp(`^[WRGYOB]{${size * size}}$`).test(letters);

/** @param {Faces} faces */
const storable = (faces) =>
  faces.map((face) => face && { colours: face.colours, found: face.found, letters: face.letters });

/** @type {Record<number, ScannedFaces>} */
const scans = {};

/** @param {number} size each has its own scan */
export function scanOf(size) {
  scans[size] ??= new ScannedFaces(size);
  scans[size].refresh();
  return scans[size];
}
