/** Perspective: between the cube's own space, where it runs from -1 to 1, and the drawing. */

import { along, dot, rotated, STICKERS } from "../puzzle/geometry.js";

/** @import { Sticker, Vector } from "../puzzle/geometry.js" */

/** @typedef {{yaw: number, pitch: number}} View in radians */

/** @type {View} The front, with the top and the right in sight. */
export const HOME = { yaw: -0.52, pitch: 0.46 };
const DISTANCE = 8;
const SCALE = 100;

/** @type {(sticker: Sticker, size: number) => Vector} */
export const centreOf = ({ place, normal }, size) =>
  along(along([0, 0, 0], place, 1 - 1 / size), normal, 1 / size);

export class Camera {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.eye = this.#toCube([0, 0, DISTANCE]);
  }

  /**
   * A vector as the viewer has it: right, up and nearer.
   * @param {Vector} vector
   */
  seen(vector) {
    return rotated(rotated(vector, 1, this.view.yaw), 0, this.view.pitch);
  }

  /** @param {Vector} point */
  project(point) {
    const [x, y, z] = this.seen(point);
    const zoom = (SCALE * DISTANCE) / (DISTANCE - z);
    return [x * zoom, -y * zoom];
  }

  /**
   * How far across and down the drawing a unit step from this point goes.
   * @param {Vector} point
   * @param {Vector} way
   */
  screenStep(point, way) {
    return along(this.project(along(point, way, 0.5)), this.project(along(point, way, -0.5)), -1);
  }

  /**
   * Whether a surface through this point looks towards the viewer.
   * @param {Vector} point
   * @param {Vector} normal
   */
  faces(point, normal) {
    return dot(along(this.eye, point, -1), normal) > 0;
  }

  /**
   * The sticker under a point of the drawing, or -1.
   * @param {Vector} point
   * @param {number} size
   */
  stickerAt([x, y], size) {
    const ray = this.#toCube([x / SCALE, -y / SCALE, -DISTANCE]);
    return STICKERS[size].findIndex((sticker) => {
      const { normal } = sticker;
      const hit = along(this.eye, ray, (1 - dot(this.eye, normal)) / dot(ray, normal));
      const miss = along(hit, centreOf(sticker, size), -1);
      return this.faces(normal, normal) && miss.every((by) => Math.abs(by) <= 1.02 / size);
    });
  }

  /** @param {Vector} vector */
  #toCube(vector) {
    return rotated(rotated(vector, 0, -this.view.pitch), 1, -this.view.yaw);
  }
}
