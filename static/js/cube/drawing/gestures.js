/** Drag a layer to turn it, or tap a sticker and then where it should go. Drag the rest to look. */

import { pointIn } from "../../shared/ui/dom.js";
import { AXES, along, cross, dot, moveOf, QUARTER, STICKERS, sizeOf } from "../puzzle/geometry.js";
import { centreOf } from "./camera.js";

/** @import { CubeBoard } from "../board.js" */
/** @import { Sticker, Twist, Vector } from "../puzzle/geometry.js" */

/** In the drawing's units, of which a face is about 200 across. */
const SLOP = 9;
const PER_RADIAN = 100;
/** The share of a quarter turn past which a layer goes on, and doesn't spring back. */
const COMMITTED = 0.2;

/**
 * @param {CubeBoard} board
 * @param {object} game
 * @param {() => void} game.onTouch the player has taken hold of a layer
 * @param {(move: string, milliseconds?: number) => void} game.onMove
 */
export function followPointer(board, { onTouch, onMove }) {
  const { drawing } = board;
  /** @type {{pointer: number, from: Vector, sticker: number, view: typeof board.heading} | null} */
  let press = null;
  /** @type {{twist: Twist, way: Vector} | null} */
  let grip = null;

  /** @param {PointerEvent} event */
  const pointOf = (event) => {
    const { x, y } = pointIn(drawing, event);
    return [x, y];
  };

  drawing.onpointerdown = (event) => {
    if (press || event.button) return;
    drawing.setPointerCapture(event.pointerId);
    const from = pointOf(event);
    const sticker = board.camera.stickerAt(from, sizeOf(board.cube));
    press = { pointer: event.pointerId, from, sticker, view: board.camera.view };
  };

  drawing.onpointermove = (event) => {
    if (press?.pointer !== event.pointerId) return;
    const drag = along(pointOf(event), press.from, -1);
    const { sticker, view } = press;
    if (sticker < 0) {
      const [yaw, pitch] = along([view.yaw, view.pitch], drag, 1 / PER_RADIAN);
      return board.look({ yaw, pitch }, 0);
    }
    if (!grip) {
      if (Math.hypot(...drag) < SLOP) return;
      grip = gripOf(board, sticker, drag);
      onTouch();
    }
    const angle = Math.max(-Math.PI, Math.min(Math.PI, dot(drag, grip.way) / PER_RADIAN));
    grip.twist = { ...grip.twist, angle };
    board.hold(grip.twist);
  };

  drawing.onpointerup = drawing.onpointercancel = (event) => {
    if (press?.pointer !== event.pointerId) return;
    const { sticker } = press;
    const twist = grip?.twist;
    press = grip = null;
    const cancelled = event.type === "pointercancel";
    if (!twist) return cancelled || tap(sticker);
    const dragged = Math.abs(twist.angle) / QUARTER;
    const quarters = cancelled || dragged < COMMITTED ? 0 : Math.max(1, Math.round(dragged));
    const move = moveOf({ ...twist, angle: Math.sign(twist.angle) * quarters * QUARTER });
    if (move) onMove(move, 190);
    else board.release();
  };

  /** @param {number} index */
  function tap(index) {
    const stickers = STICKERS[sizeOf(board.cube)];
    const [from, to] = [stickers[board.selected], stickers[index]];
    const move = from && to && from !== to && moveBetween(from, to);
    if (move) onMove(move);
    else board.select(from === to ? -1 : index);
  }
}

/**
 * Of the two layers that can carry a sticker sideways, the one that goes most nearly with the drag.
 * @param {CubeBoard} board
 * @param {number} index
 * @param {Vector} drag
 */
function gripOf({ cube, camera }, index, drag) {
  const size = sizeOf(cube);
  const sticker = STICKERS[size][index % cube.length];
  const grips = [0, 1, 2]
    .filter((axis) => !sticker.normal[axis])
    .map((axis) => {
      const screenStep = camera.screenStep(
        centreOf(sticker, size),
        cross(AXES[axis], sticker.normal),
      );
      const way = along([0, 0], screenStep, 1 / Math.hypot(...screenStep));
      return { twist: { axis, heights: [sticker.place[axis]], angle: 0 }, way };
    });
  return grips.sort((a, b) => Math.abs(dot(b.way, drag)) - Math.abs(dot(a.way, drag)))[0];
}

/**
 * The quarter turn that carries one sticker towards another in the same ring.
 * @type {(from: Sticker, to: Sticker) => string | null}
 */
function moveBetween(from, to) {
  const axis = [0, 1, 2].find(
    (axis) => !from.normal[axis] && !to.normal[axis] && from.place[axis] === to.place[axis],
  );
  if (axis === undefined) return null;
  const [start, end] = [from, to].map(({ place, normal }) => along(place, normal, 0.5));
  const angle = Math.sign(cross(start, end)[axis]) * QUARTER;
  return moveOf({ axis, heights: [from.place[axis]], angle });
}
