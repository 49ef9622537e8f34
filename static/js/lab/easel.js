/** The editor's map, and the pointers and keys that paint on it. */

import { GridBoard } from "../gridworld/board.js";
import { ahead, inWords, MOVES } from "../gridworld/rules.js";
import { drawTerrain } from "../gridworld/terrain.js";
import { choice, part, pointIn } from "../shared/ui/dom.js";
import { between, NAMES, painted } from "./drawing.js";
import { rowsOf } from "./maps.js";

/** @import { Cell, World } from "../gridworld/rules.js" */
/** @import { Drawing } from "./maps.js" */

const WIND = "wind";
/** The brush goes round from calm to this. The digit keys go further. */
const STRONG_WIND = 3;

/**
 * @typedef {object} Owner
 * @property {() => Drawing} drawing
 * @property {(drawing: Drawing) => World} worldOf
 * @property {() => boolean} mayPaint
 * @property {(drawing: Drawing) => void} change
 * @property {(text: string) => void} announce
 */

export class Easel {
  /** @type {Cell} */
  #cursor = [0, 0];
  #frame = 0;

  /**
   * @param {HTMLElement} root
   * @param {Owner} owner
   */
  constructor(root, owner) {
    this.owner = owner;
    this.canvas = part(root, "canvas");
    this.brush = choice(part(root, "brush"), () => {});
    this.board = new GridBoard(this.canvas, {});
    const { camera } = this.board;
    camera.startsClose = false;
    camera.buttons.onclick = () => camera.follow(this.#cursor, 0);
    part(root, "under-map").append(camera.buttons);
    for (const sample of root.querySelectorAll("svg[data-symbol]")) {
      const symbol = sample.getAttribute("data-symbol") ?? "";
      const { ground, things } = drawTerrain([symbol]);
      sample.append(...ground, ...things);
    }
    this.#listenToPointers();
    this.canvas.addEventListener("keydown", (event) => {
      // AltGr, which types # on many keyboards, looks like Ctrl and Alt together.
      const command = (event.ctrlKey && !event.altKey) || event.metaKey;
      if (command || !this.#press(event.key.toUpperCase(), event.shiftKey)) return;
      event.preventDefault();
      event.stopPropagation(); // a game may be listening too
    });
  }

  /** @param {Drawing} drawing */
  show(drawing) {
    cancelAnimationFrame(this.#frame);
    const world = this.owner.worldOf(drawing);
    this.board.showWorld(world);
    const [row, column] = this.#cursor;
    this.#cursor = [Math.min(row, world.map.length - 1), Math.min(column, world.map[0].length - 1)];
    this.board.mark({ nudge: this.#cursor.join() });
  }

  /**
   * @param {Drawing} drawing
   * @param {Cell[]} cells
   * @param {string} paint a map's symbol, or a digit for the wind in those columns
   * @returns {Drawing}
   */
  #painted(drawing, cells, paint) {
    const rows = rowsOf(drawing);
    if (paint in NAMES) return { ...drawing, map: painted(rows, cells, paint).join("\n") };
    const { wind = [] } = this.owner.worldOf(drawing);
    const blown = [...rows[0]].map((_, i) =>
      cells.some((cell) => cell[1] === i) ? paint : (wind[i] ?? 0),
    );
    return { ...drawing, wind: blown.join("") };
  }

  /** @param {Cell} cell */
  #paintFor([, column]) {
    if (this.brush.value !== WIND) return this.brush.value;
    const strength = this.owner.worldOf(this.owner.drawing()).wind?.[column] ?? 0;
    return String(strength < STRONG_WIND ? strength + 1 : 0);
  }

  /** One pointer paints. With Pan, or a second finger, the events go on to the camera. */
  #listenToPointers() {
    const { owner } = this;
    /** @type {{drawing: Drawing, last: Cell, paint: string} | null} */
    let stroke = null;
    /** @type {(event: PointerEvent) => Cell} */
    const cellUnder = (event) => {
      const { x, y } = pointIn(this.board.drawing, event);
      return [Math.floor(y), Math.floor(x)];
    };
    /** @param {PointerEvent} event */
    const extend = (event) => {
      if (!stroke) return;
      if (event.type === "pointermove") event.stopPropagation();
      const last = cellUnder(event);
      const drawing = this.#painted(stroke.drawing, between(stroke.last, last), stroke.paint);
      stroke = { ...stroke, drawing, last };
      cancelAnimationFrame(this.#frame);
      this.#frame = requestAnimationFrame(() => this.show(drawing));
    };
    /** @param {boolean} kept */
    const finish = (kept) => {
      if (stroke && kept) owner.change(stroke.drawing);
      if (stroke) this.show(owner.drawing());
      stroke = null;
    };
    this.board.drawing.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary) return finish(false);
      if (event.button !== 0 || !this.brush.value) return;
      const last = cellUnder(event);
      const before = owner.drawing().map;
      // A box hands over its value when it loses the focus, which would be too late for the stroke.
      this.canvas.focus({ preventScroll: true });
      if (!owner.mayPaint()) return;
      // If that resized the map, the pointer is now over another cell.
      if (owner.drawing().map !== before) {
        return owner.change(this.#painted(owner.drawing(), [last], this.#paintFor(last)));
      }
      stroke = { drawing: owner.drawing(), last, paint: this.#paintFor(last) };
      extend(event);
    });
    this.canvas.addEventListener("pointermove", extend, { capture: true });
    this.canvas.addEventListener("pointerup", (event) => {
      this.#aim(cellUnder(event));
      finish(true);
    });
    this.canvas.addEventListener("pointercancel", () => finish(false));
  }

  /** @param {Cell} cell where to put the cursor, if it is on the map */
  #aim([row, column]) {
    if (rowsOf(this.owner.drawing())[row]?.[column]) this.#cursor = [row, column];
  }

  /**
   * @param {string} key
   * @param {boolean} shifted
   * @returns {boolean} whether the key means anything
   */
  #press(key, shifted) {
    const { owner } = this;
    const [from, move] = [this.#cursor, MOVES.find((way) => key === `ARROW${way.toUpperCase()}`)];
    const brushing = move ? shifted : key === " " || key === "ENTER";
    const typed = key in NAMES || /^\d$/.test(key) ? key : "";
    if (!move && !brushing && !typed) return false;
    if (move) this.#aim(ahead(from, move));

    const cell = this.#cursor;
    const paint = brushing ? this.#paintFor(from) : typed;
    if (paint && owner.mayPaint())
      owner.change(this.#painted(owner.drawing(), [from, cell], paint));
    this.board.mark({ nudge: cell.join() });
    this.board.camera.follow(cell, 0);
    const { map, wind } = owner.worldOf(owner.drawing());
    const blowing = wind?.[cell[1]] ? `, wind ${wind[cell[1]]}` : "";
    owner.announce(`${inWords(cell)}: ${NAMES[map[cell[0]][cell[1]]]}${blowing}`);
    return true;
  }
}
