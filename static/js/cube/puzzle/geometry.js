/**
 * The cube in space: x points right, y up and z towards the player. A cube is a string with the
 * colour of each sticker: faces in the order U R F D L B, each row by row.
 */

/** @typedef {number[]} Vector */

/**
 * @typedef {object} Sticker
 * @property {Vector} place of its piece, with coordinates -1, 0 or 1
 * @property {Vector} normal the way it looks
 * @property {Vector} up on its face, as the face is read
 * @property {Vector} right
 */

/**
 * Layers, turned together.
 * @typedef {object} Twist
 * @property {number} axis 0, 1 or 2 for x, y or z
 * @property {number[]} heights of the layers, along the axis
 * @property {number} angle in radians, anticlockwise as seen from the axis's tip
 */

export const FACES = "URFDLB";
/** Each face's colour on the usual cube. */
export const COLOURS = "WRGYOB";
export const QUARTER = Math.PI / 2;
export const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

/** @type {(from: Vector, way: Vector, distance: number) => Vector} */
export const along = (from, way, distance) => from.map((value, i) => value + way[i] * distance);

/** @type {(vector: Vector, axis: number, angle: number) => Vector} */
export function rotated(vector, axis, angle) {
  const [i, j] = [(axis + 1) % 3, (axis + 2) % 3];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const result = [...vector];
  result[i] = vector[i] * cos - vector[j] * sin;
  result[j] = vector[i] * sin + vector[j] * cos;
  return result;
}

const NORMALS = [1, -1].flatMap((sign) => [1, 0, 2].map((i) => along([0, 0, 0], AXES[i], sign)));

/** Each face's directions, in the order of FACES. */
export const SIDES = NORMALS.map((normal, face) => {
  const up = NORMALS[FACES.indexOf("BUUFUU"[face])];
  return { normal, up, right: cross(up, normal) };
});

/** @type {(cube: string) => number} */
export const sizeOf = (cube) => (cube.length === 24 ? 2 : 3);

/** @param {number} size */
export const heightsOf = (size) => (size === 2 ? [-1, 1] : [-1, 0, 1]);

/** @type {Record<number, Sticker[]>} by size */
export const STICKERS = { 2: layOut(2), 3: layOut(3) };

/** @param {number} size */
function layOut(size) {
  return SIDES.flatMap((side) =>
    heightsOf(size).flatMap((row) =>
      heightsOf(size).map((column) => ({
        ...side,
        place: along(along(side.normal, side.up, -row), side.right, column),
      })),
    ),
  );
}

/** @type {Map<string, Twist>} Every move in standard notation. */
const MOVES = new Map();
for (const [names, faces, heights] of /** @type {[string[], string, number[]][]} */ ([
  [[...FACES], FACES, [1]],
  [[..."MES"], "LDF", [0]],
  [[..."xyz"], "RUF", [-1, 0, 1]],
])) {
  for (const [i, name] of names.entries()) {
    const normal = NORMALS[FACES.indexOf(faces[i])];
    const axis = normal.findIndex(Boolean);
    for (const [suffix, quarters] of Object.entries({ "": 1, 2: 2, "'": -1 })) {
      MOVES.set(name + suffix, {
        axis,
        heights: heights.map((height) => height * normal[axis]),
        angle: -normal[axis] * quarters * QUARTER,
      });
    }
  }
}

/** @type {(move: string, size: number) => boolean} */
export const isMove = (move, size) => MOVES.has(move) && !(size === 2 && /[MES]/.test(move));

/** @param {string} move */
export const twistOf = (move) => /** @type {Twist} */ (MOVES.get(move));

/** @param {string} move */
export const inverse = (move) => move[0] + ({ "": "'", 2: "2" }[move.slice(1)] ?? "");

/** @type {(a: Twist, b: Twist) => boolean} */
export const sameLayers = (a, b) => a.axis === b.axis && `${a.heights}` === `${b.heights}`;

/**
 * The name of a twist by a whole number of quarter turns, unless it changes nothing.
 * @param {Twist} twist
 */
export function moveOf(twist) {
  for (const [move, its] of MOVES) {
    if (sameLayers(its, twist) && Math.cos(its.angle - twist.angle) > 0.5) return move;
  }
  return null;
}

/** @type {Map<string, number[]>} By size and move: where each sticker comes from. */
const permutations = new Map();

/** @type {(cube: string, move: string) => string} */
export function turned(cube, move) {
  const size = sizeOf(cube);
  const sources = permutations.get(size + move) ?? permutationOf(STICKERS[size], twistOf(move));
  permutations.set(size + move, sources);
  return sources.map((source) => cube[source]).join("");
}

/** @type {(stickers: Sticker[], twist: Twist) => number[]} */
function permutationOf(stickers, { axis, heights, angle }) {
  const spots = stickers.map(({ place, normal }) => along(place, normal, 1));
  const names = spots.map(String);
  return stickers.map(({ place }, index) =>
    heights.includes(place[axis])
      ? names.indexOf(String(rotated(spots[index], axis, -angle).map(Math.round)))
      : index,
  );
}

/** @param {number} size */
export const solvedCube = (size) => COLOURS.replace(/./g, (colour) => colour.repeat(size * size));

/**
 * Each face's stickers.
 * @param {string} cube
 */
export function facesOf(cube) {
  const each = cube.length / 6;
  return SIDES.map((_, face) => cube.slice(face * each, (face + 1) * each));
}
