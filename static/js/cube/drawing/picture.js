/** One frame of the cube, as SVG. A twist cuts it into solid slabs, drawn from far to near. */

import { svg } from "../../shared/ui/dom.js";
import {
  AXES,
  along,
  dot,
  heightsOf,
  QUARTER,
  rotated,
  SIDES,
  STICKERS,
  sizeOf,
} from "../puzzle/geometry.js";
import { FACE_NAMES } from "../wording.js";
import { centreOf } from "./camera.js";

/** @import { Camera } from "./camera.js" */
/** @import { Twist, Vector } from "../puzzle/geometry.js" */

/**
 * @typedef {object} Frame
 * @property {string} cube
 * @property {Camera} camera
 * @property {Twist} twist
 * @property {Twist | null} arrow the turn to point out, whose layers are the twist's
 * @property {Twist | null} spotlight the layer to light, while the rest are dimmed
 * @property {number} selected a sticker, or -1
 * @property {boolean} lettered whether stickers show their colour's letter
 * @property {boolean} turning
 */

/** @typedef {{centre: Vector, normal: Vector, right: Vector, up: Vector}} Plane */

const LIGHT = [-0.25, 0.7, 0.67];
/** A slab is drawn this much too small, and a thick round outline makes up the rest. */
const ROUNDING = 0.09;
/** How far from the cube's axis an arrow floats. */
const FLOAT = 1.1;
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** @param {Frame} frame */
export function picture(frame) {
  const { cube, camera, twist, arrow } = frame;
  const size = sizeOf(cube);
  const heights = heightsOf(size);
  const whole = !twist.angle || twist.heights.length > 1;
  /** @param {number[]} slab */
  const distanceFromEye = ([height]) => Math.abs(camera.eye[twist.axis] - height * (1 - 1 / size));
  const slabs = whole ? [heights] : heights.map((height) => [height]);
  slabs.sort((a, b) => distanceFromEye(b) - distanceFromEye(a));
  const solid = slabs.flatMap((slab) => drawSlab(frame, slab));
  if (frame.turning) return solid;
  return [...solid, faceNames(frame), ...(arrow ? [drawArrow(frame, arrow)] : [])];
}

/**
 * @param {Frame} frame
 * @param {number[]} heights
 */
function drawSlab({ cube, camera, twist, spotlight, selected, lettered }, heights) {
  const size = sizeOf(cube);
  const { axis } = twist;
  const moving = heights.every((height) => twist.heights.includes(height));
  const middle = along([0, 0, 0], AXES[axis], heights.length > 1 ? 0 : heights[0] * (1 - 1 / size));
  /** @param {Vector} way */
  const reach = (way) => (way[axis] ? heights.length / size : 1) - ROUNDING;
  /** @param {Vector} vector */
  const moved = (vector) => (moving ? rotated(vector, axis, twist.angle) : vector);
  /** @type {(centre: Vector, side: Omit<Plane, "centre">) => Plane | null} */
  const visible = (centre, { normal, right, up }) =>
    camera.faces(moved(centre), moved(normal))
      ? { centre: moved(centre), normal: moved(normal), right: moved(right), up: moved(up) }
      : null;

  const body = [];
  for (const side of SIDES) {
    const plane = visible(along(middle, side.normal, reach(side.normal)), side);
    if (!plane) continue;
    const corners = CORNERS.map(([x, y]) => [x * reach(side.right), y * reach(side.up)]);
    const outline = corners.map((corner) => pathPoint(camera, plane, corner));
    body.push(svg("path", { class: "plastic", d: `M${outline.join("L")}Z` }));
  }

  const stickers = STICKERS[size].flatMap((sticker, index) => {
    const plane =
      heights.includes(sticker.place[axis]) && visible(centreOf(sticker, size), sticker);
    if (!plane) return [];
    const dimmed = spotlight && !spotlight.heights.includes(sticker.place[spotlight.axis]);
    const shade = dimmed ? 0.55 : 0.17 * (0.72 - dot(camera.seen(plane.normal), LIGHT));
    const d = roundedSquare(camera, plane, 1 / size - 0.036);
    return svg(
      "g",
      { "data-sticker": index, "data-colour": cube[index] },
      svg("path", { class: "tile", d }),
      shade > 0 ? svg("path", { d, "fill-opacity": shade.toFixed(2) }) : "",
      svg("path", { class: index === selected ? "sheen selected" : "sheen", d }),
      lettered
        ? svg("text", { class: "letter", transform: textTransform(camera, plane) }, cube[index])
        : "",
    );
  });
  return [...body, ...stickers];
}

/** @type {(camera: Camera, plane: Plane, point: number[]) => string} */
function pathPoint(camera, { centre, right, up }, [x, y]) {
  const point = camera.project(along(along(centre, right, x), up, y));
  return `${point[0].toFixed(1)} ${point[1].toFixed(1)}`;
}

/** @type {(camera: Camera, plane: Plane, half: number) => string} */
function roundedSquare(camera, plane, half) {
  const bends = CORNERS.map((corner, i) => {
    const [from, tip, to] = [CORNERS[(i + 3) % 4], corner, CORNERS[(i + 1) % 4]].map((towards) =>
      pathPoint(camera, plane, along(along([0, 0], corner, 0.8 * half), towards, 0.2 * half)),
    );
    return `${i ? "L" : "M"}${from}Q${tip} ${to}`;
  });
  return `${bends.join("")}Z`;
}

/**
 * The transform that lays flat text on a plane, at a hundred pixels to the unit.
 * @type {(camera: Camera, plane: Plane) => string}
 */
function textTransform(camera, { centre, right, up }) {
  const [[a, b], [c, d]] = [camera.screenStep(centre, right), camera.screenStep(centre, up)];
  return `matrix(${[a / 100, b / 100, -c / 100, -d / 100, ...camera.project(centre)]})`;
}

/**
 * An arrow that floats round the sides of a layer that are in sight. A half turn's has two heads.
 * @type {(frame: Frame, turn: Twist) => SVGElement}
 */
function drawArrow({ cube, camera, twist }, { axis, heights, angle }) {
  const middle = along([0, 0, 0], AXES[axis], heights[0] * (1 - 1 / sizeOf(cube)));
  /** @param {Vector} normal */
  const onward = (normal) => rotated(normal, axis, Math.sign(angle) * QUARTER);
  const ring = SIDES.filter(({ normal }) => !normal[axis]).map(({ normal }) => normal);
  /** @param {Vector} normal */
  const inSight = (normal) => dot(camera.eye, along(normal, onward(normal), 1));
  const [first] = ring.sort((a, b) => inSight(b) - inSight(a));
  const [start, before, bend, after, neck, tip] = [
    [FLOAT, -0.6],
    [FLOAT, 0.7],
    [FLOAT, FLOAT],
    [0.7, FLOAT],
    [0, FLOAT],
    [-0.75, FLOAT],
  ].map(([out, on]) =>
    camera.project(rotated(along(along(middle, first, out), onward(first), on), axis, twist.angle)),
  );
  // The head is drawn flat on the screen, so that it stays bold on a side that is seen aslant.
  const back = along(neck, tip, -1);
  const [x, y] = along([0, 0], back, 17 / Math.hypot(...back));
  const heads = (Math.abs(angle) > 2 ? [0, 1.3] : [0]).map((setBack) => {
    const point = along(tip, [x, y], setBack);
    return `M${along(point, [x - y, y + x], 1)}L${point}L${along(point, [x + y, y - x], 1)}`;
  });
  const d = `M${start}L${before}Q${bend} ${after}L${tip}${heads.join("")}`;
  return svg("g", { class: "marks" }, svg("path", { class: "halo", d }), svg("path", { d }));
}

/** @param {Frame} frame */
function faceNames({ cube, camera }) {
  const labels = SIDES.flatMap((side, face) => {
    if (dot(camera.eye, side.normal) < 2) return [];
    // Low on a centre sticker, to leave room for its colour and its letter.
    const centre = along(side.normal, side.up, sizeOf(cube) === 3 ? -0.3 : 0);
    return svg(
      "g",
      { class: FACE_NAMES[face], transform: textTransform(camera, { ...side, centre }) },
      svg("rect", { x: -29, y: -11, width: 58, height: 22, rx: 11 }),
      svg("text", {}, FACE_NAMES[face]),
    );
  });
  return svg("g", { class: "face-names" }, ...labels);
}
