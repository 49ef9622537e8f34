/**
 * A solid cube. It always holds the newest stickers: a turn is shown by starting its layer back
 * where it was, and letting it glide into place.
 */

import { Animator } from "../shared/ui/animator.js";
import { motion, svg } from "../shared/ui/dom.js";
import { Camera, HOME } from "./drawing/camera.js";
import { picture } from "./drawing/picture.js";
import { inverse, QUARTER, sameLayers, solvedCube, twistOf } from "./puzzle/geometry.js";
import { readOut } from "./wording.js";

/** @import { Mark } from "../shared/play/controller.js" */
/** @import { Position } from "../shared/play/history.js" */
/** @import { View } from "./drawing/camera.js" */
/** @import { Twist } from "./puzzle/geometry.js" */

/** A layer that is to be turned next leans this far that way, in radians. */
const LEAN = 0.1;
const STEEPEST = 1.4;

export class CubeBoard {
  cube = solvedCube(3);
  /** The sticker that was tapped first, or -1. */
  selected = -1;
  /** Called when the view changes. */
  onLook = () => {};
  /** @type {Position<string> | null} */
  #position = null;
  /** @type {Mark | null} */
  #mark = null;
  #twist = { ...twistOf("y"), angle: 0 };
  /** Whether a layer is being animated or dragged. */
  #turning = false;
  #layerMotion = new Animator();
  #viewMotion = new Animator();
  #scene = svg("g");

  /**
   * @param {HTMLElement} holder
   * @param {View} view
   */
  constructor(holder, view = HOME) {
    this.camera = new Camera(view);
    this.heading = view;
    const shadow = svg("ellipse", { class: "ground", cy: 150, rx: 150, ry: 32 });
    const attributes = { class: "cube", viewBox: "-185 -178 370 366", role: "img" };
    this.drawing = svg("svg", attributes, shadow, this.#scene);
    holder.append(this.drawing);
  }

  /**
   * @param {Position<string>} position
   * @param {number} milliseconds
   */
  show(position, milliseconds) {
    const { state, last, attempt } = position;
    const before = this.#position;
    this.#position = position;
    if (last && last.from === before) this.set(state, last.move, milliseconds);
    else if (before?.last?.from === position) {
      this.set(state, inverse(before.last.move), milliseconds);
    } else if (before?.attempt === attempt) this.set(state, "y", 0);
    else {
      this.look(HOME, milliseconds);
      this.set(state, "y2", 2 * milliseconds);
    }
  }

  /**
   * @param {string} cube
   * @param {string} move the turn by which it seems to arrive
   * @param {number} milliseconds
   */
  set(cube, move, milliseconds) {
    this.cube = cube;
    this.selected = -1;
    this.drawing.ariaLabel = readOut(cube);
    const twist = twistOf(move);
    const left = this.#angleOf(twist) - twist.angle;
    // A half turn may have been dragged the other way round.
    this.#land(twist, Math.abs(left) > 2.5 * QUARTER ? left + 2 * twist.angle : left, milliseconds);
  }

  /** @param {Mark | null} mark a nudge is the letter of a layer */
  mark(mark) {
    this.#mark = mark;
    if (!this.#turning) this.#rest();
  }

  refuse() {
    this.release();
    this.drawing.animate({ translate: ["0", "-6px", "6px", "0"] }, motion(240));
  }

  /** @param {number} sticker */
  select(sticker) {
    this.selected = sticker;
    this.#draw();
  }

  /** @param {Twist} twist a layer, as far as the player has dragged it */
  hold(twist) {
    this.#layerMotion.stop();
    this.#turning = true;
    this.#twist = twist;
    this.select(-1);
  }

  /** Let a layer that wasn't turned far enough spring back. */
  release() {
    this.#land(this.#twist, this.#twist.angle, 150);
  }

  /**
   * @param {View} view
   * @param {number} milliseconds
   */
  look({ yaw, pitch }, milliseconds) {
    const from = this.camera.view;
    const to = { yaw, pitch: Math.max(-STEEPEST, Math.min(STEEPEST, pitch)) };
    const swing = Math.atan2(Math.sin(yaw - from.yaw), Math.cos(yaw - from.yaw));
    this.heading = to;
    this.onLook();
    this.#viewMotion.run(motion(milliseconds), (share) => {
      const left = leftAfter(share);
      this.camera = new Camera({
        yaw: yaw - left * swing,
        pitch: to.pitch - left * (to.pitch - from.pitch),
      });
      this.#draw();
    });
  }

  get atHome() {
    const { yaw, pitch } = this.heading;
    return Math.cos(yaw - HOME.yaw) * Math.cos(pitch - HOME.pitch) > 0.99;
  }

  /** @param {Twist} layers */
  #angleOf(layers) {
    return sameLayers(layers, this.#twist) ? this.#twist.angle : 0;
  }

  /** @type {(layers: Twist, from: number, milliseconds: number) => void} */
  #land(layers, from, milliseconds) {
    this.#turning = true;
    this.#layerMotion.run(motion(milliseconds), (share) => {
      this.#twist = { ...layers, angle: leftAfter(share) * from };
      if (share < 1) return this.#draw();
      this.#turning = false;
      this.#rest();
    });
  }

  #rest() {
    const next = this.#mark?.move ? twistOf(this.#mark.move) : { ...this.#twist, angle: 0 };
    const [from, to] = [this.#angleOf(next), LEAN * Math.sign(next.angle)];
    this.#layerMotion.run(from === to ? 0 : motion(220), (share) => {
      this.#twist = { ...next, angle: to + leftAfter(share) * (from - to) };
      this.#draw();
    });
  }

  #draw() {
    const { cube, camera, selected } = this;
    const { move, nudge } = (!this.#turning && this.#mark) || {};
    const [arrow, spotlight] = [move, nudge].map((turn) => (turn ? twistOf(turn) : null));
    const lettered = this.drawing.matches(".lettered .stage *");
    const [twist, turning] = [this.#twist, this.#turning];
    const frame = { cube, camera, selected, twist, turning, arrow, spotlight, lettered };
    this.drawing.ariaBusy = String(turning);
    this.#scene.replaceChildren(...picture(frame));
  }
}

/**
 * The share of the way that is left, for a movement that slows as it arrives.
 * @param {number} share of the time gone
 */
const leftAfter = (share) => (1 - share) ** 2 * (1 + share);
