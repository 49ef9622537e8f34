/**
 * Finds a cube's face in a picture: a grid of cells that are smooth inside and have an edge on every
 * side. It asks for no black between them, since a stickerless cube has only faint seams.
 *
 * Square grids are scored at every place, size and slant. The best few are then bent to fit.
 */

/** @import { Frame, Pixels } from "./frame.js" */
/** @typedef {{corners: number[], score: number}} Grid x and y of each corner, in pixels */

/** @type {Record<number, number>} By size: a face scores above this, and a room doesn't. */
const CONVINCING = { 2: 0.5, 3: 0.4 };
/** The contrast at which an edge counts half. A seam counts nearly as much as a black line. */
const FAINT = 0.09;
const SLANTS = [0, -0.15, 0.15, -0.3, 0.3, -0.45, 0.45];
const SMALLEST = 0.22;
const FITTED = 6;
/** The way to each of a cell's sides. */
const ACROSS = [-1, 1, 0, 0];
const DOWN = [0, 0, -1, 1];
const STEPS = 6; // places tried in each cell's width
/**
 * Four stickers of a 3×3×3 look like a 2×2×2, so both grids fit it. On a 2×2×2, the larger grid
 * scores less than this share of the smaller.
 */
const BOTH_FIT = 0.7;

/**
 * @param {Pixels} pixels about 150 on the shorter side
 * @param {number} size
 * @param {boolean} checkSize whether to try the other size too, which takes twice as long
 * @returns {{frame: Frame, found: boolean, otherSize: boolean}}
 */
export function findFace(pixels, size, checkSize) {
  const edges = edgesOf(pixels);
  const { corners, score } = bestGrid(edges, size);
  const other = 5 - size;
  const scores = { [size]: score, [other]: checkSize ? bestGrid(edges, other).score : 0 };
  const likelier = scores[3] > BOTH_FIT * scores[2] ? 3 : 2;
  // A cluttered room can score just above CONVINCING, and mustn't be called a cube.
  const otherSize = likelier === other && scores[other] > CONVINCING[other] + 0.1;
  const frame = [0, 2, 4, 6].map((i) => [
    corners[i] / pixels.width,
    corners[i + 1] / pixels.height,
  ]);
  return { frame, found: score > CONVINCING[size] && !otherSize, otherSize };
}

/** @type {(edges: Edges, size: number) => Grid} */
function bestGrid(edges, size) {
  const squares = SLANTS.flatMap((slant) => bestSquares(edges, size, slant));
  /** @type {Grid[]} */
  const distinct = [];
  for (const grid of squares.sort((a, b) => b.score - a.score)) {
    const near = span(grid.corners) / size / 2;
    /** @param {Grid} other */
    const same = ({ corners }) => corners.every((c, i) => Math.abs(c - grid.corners[i]) < near);
    if (distinct.length < FITTED && !distinct.some(same)) distinct.push(grid);
  }
  const grids = distinct.map((grid) => fitted(edges, size, grid.corners));
  return grids.sort((a, b) => b.score - a.score)[0];
}

/** @param {number[]} corners */
const span = ([ax, ay, , , cx, cy]) => Math.hypot(cx - ax, cy - ay) / Math.SQRT2;

/**
 * At each pixel: how surely it is on an edge, from 0 to 1, and how much of that the edge faces each
 * way, as the cosine and sine of twice its angle.
 * @param {Pixels} pixels
 */
function edgesOf({ data, width, height }) {
  const [strength, cos, sin] = [0, 1, 2].map(() => new Float32Array(width * height));
  for (let y = 1; y < height - 1; y++) {
    for (let i = y * width + 1; i < (y + 1) * width - 1; i++) {
      let xx = 0;
      let yy = 0;
      let xy = 0;
      let bright = 0;
      for (let k = 4 * i; k < 4 * i + 3; k++) {
        const dx = data[k + 4] - data[k - 4];
        const dy = data[k + 4 * width] - data[k - 4 * width];
        xx += dx * dx;
        yy += dy * dy;
        xy += dx * dy;
        bright = Math.max(bright, data[k]);
      }
      const whole = xx + yy + (FAINT * (bright + 60)) ** 2;
      strength[i] = (xx + yy) / whole;
      cos[i] = (xx - yy) / whole;
      sin[i] = (2 * xy) / whole;
    }
  }
  /** @type {Map<number, Tables>} By slant, once they have been made. */
  const tables = new Map();
  return { strength, cos, sin, width, height, tables };
}

/** @typedef {ReturnType<typeof edgesOf>} Edges */
/** @typedef {{any: Float32Array, upright: Float32Array, level: Float32Array}} Tables */

/**
 * One cell's score, from how much edge there is along each side and inside.
 * @type {(a: number, b: number, c: number, d: number, inside: number) => number}
 */
const cellScore = (a, b, c, d, inside) => (a + b + c + d) / 8 + Math.min(a, b, c, d) / 2 - inside;

/**
 * The best square grid of each size at one slant.
 * @type {(edges: Edges, size: number, slant: number) => Grid[]}
 */
function bestSquares(edges, size, slant) {
  const { width, height } = edges;
  const [c, s] = [Math.cos(slant), Math.sin(slant)];
  /** From the picture turned upright, back to the picture. */
  const xOf = (u = 0, v = 0) => width / 2 + (u - width / 2) * c - (v - height / 2) * s;
  const yOf = (u = 0, v = 0) => height / 2 + (u - width / 2) * s + (v - height / 2) * c;
  const tables = edges.tables.get(slant) ?? summedAreas(edges, slant, xOf, yOf);
  edges.tables.set(slant, tables); // for the other size

  const grids = [];
  const shorter = Math.min(width, height);
  for (let pitch = shorter / size; pitch * size > SMALLEST * shorter; pitch /= 1.1) {
    const step = pitch / STEPS;
    const across = stretches(width, pitch, 1);
    const down = stretches(height, pitch, width + 1);
    const cells = cellScores(tables, across, down, pitch);
    const { score, x, y } = bestPlace(cells, across.count, down.count, size);
    const [left, top] = [x * step, y * step];
    const [right, bottom] = [left + pitch * size, top + pitch * size];
    const corners = [left, right, right, left].flatMap((u, i) =>
      [xOf, yOf].map((of) => of(u, i < 2 ? top : bottom)),
    );
    grids.push({ corners, score });
  }
  return grids;
}

/**
 * Summed-area tables of the picture turned upright, which give any box's sum in four look-ups.
 * @param {Edges} edges
 * @param {number} slant
 * @param {(u: number, v: number) => number} xOf
 * @param {(u: number, v: number) => number} yOf
 * @returns {Tables}
 */
function summedAreas({ strength, cos, sin, width, height }, slant, xOf, yOf) {
  const c2 = Math.cos(2 * slant);
  const s2 = Math.sin(2 * slant);
  const row = width + 1;
  const [any, upright, level] = [0, 1, 2].map(() => new Float32Array(row * (height + 1)));
  for (let v = 0; v < height; v++) {
    for (let u = 0, a = 0, b = 0, d = 0; u < width; u++) {
      const x = Math.floor(xOf(u + 0.5, v + 0.5));
      const y = Math.floor(yOf(u + 0.5, v + 0.5));
      if (x >= 0 && y >= 0 && x < width && y < height) {
        const facing = cos[y * width + x] * c2 + sin[y * width + x] * s2;
        a += strength[y * width + x];
        b += Math.max(0, facing);
        d += Math.max(0, -facing);
      }
      const at = (v + 1) * row + u + 1;
      any[at] = any[at - row] + a;
      upright[at] = upright[at - row] + b;
      level[at] = level[at - row] + d;
    }
  }
  return { any, upright, level };
}

/**
 * For each place of a cell along one side of the picture, the stretches of it that are summed: its
 * near edge, its far edge, the length of an edge, and its inside. Each is two offsets into a table.
 * @param {number} length
 * @param {number} pitch
 * @param {number} stride a table's entries for each pixel this way
 */
function stretches(length, pitch, stride) {
  const half = pitch / 2;
  const step = pitch / STEPS;
  const count = Math.floor((length - pitch) / step) + 1;
  const stretch = (shift = 0, reach = 0) => {
    const ends = new Int32Array(2 * count);
    for (let i = 0; i < count; i++) {
      const middle = half + step * i + shift;
      ends[2 * i] = stride * Math.max(0, Math.round(middle - reach));
      ends[2 * i + 1] = stride * Math.min(length, Math.round(middle + reach));
    }
    return ends;
  };
  return {
    count,
    near: stretch(-0.9 * half, 0.17 * pitch),
    far: stretch(0.9 * half, 0.17 * pitch),
    along: stretch(0, 0.32 * pitch),
    inside: stretch(0, half / 2),
  };
}

/** @typedef {ReturnType<typeof stretches>} Stretches */

/** @type {(table: Float32Array, across: Int32Array, x: number, down: Int32Array, y: number) => number} */
function sum(table, across, x, down, y) {
  const left = across[2 * x];
  const right = across[2 * x + 1];
  const top = down[2 * y];
  const bottom = down[2 * y + 1];
  return table[bottom + right] - table[bottom + left] - table[top + right] + table[top + left];
}

/**
 * The score of a cell at each place, row by row.
 * @type {(tables: Tables, across: Stretches, down: Stretches, pitch: number) => Float32Array}
 */
function cellScores({ any, upright, level }, across, down, pitch) {
  const cells = new Float32Array(across.count * down.count);
  const edge = 6 * (0.32 * pitch); // about three pixels thick, whatever the cell's size
  const area = (pitch / 2) ** 2;
  for (let y = 0; y < down.count; y++) {
    for (let x = 0; x < across.count; x++) {
      cells[y * across.count + x] = cellScore(
        Math.min(1, sum(upright, across.near, x, down.along, y) / edge),
        Math.min(1, sum(upright, across.far, x, down.along, y) / edge),
        Math.min(1, sum(level, across.along, x, down.near, y) / edge),
        Math.min(1, sum(level, across.along, x, down.far, y) / edge),
        sum(any, across.inside, x, down.inside, y) / area,
      );
    }
  }
  return cells;
}

/**
 * Where a grid's top left cell should be, for its cells to score most in all.
 * @type {(cells: Float32Array, columns: number, rows: number, size: number) =>
 *   {score: number, x: number, y: number}}
 */
function bestPlace(cells, columns, rows, size) {
  let best = { score: Number.NEGATIVE_INFINITY, x: 0, y: 0 };
  for (let y = 0; y < rows - STEPS * (size - 1); y++) {
    for (let x = 0; x < columns - STEPS * (size - 1); x++) {
      let score = 0;
      for (let j = 0; j < size; j++) {
        for (let k = 0; k < size; k++) score += cells[(y + STEPS * j) * columns + x + STEPS * k];
      }
      if (score > best.score) best = { score, x, y };
    }
  }
  return best;
}

/** The ways to bend a grid: move it, move a side, or move a corner. */
const BENDS = [[0, 1, 2, 3], [0, 1], [1, 2], [2, 3], [3, 0], [0], [1], [2], [3]].flatMap((moved) =>
  [0, 1].flatMap((axis) =>
    [-1, 1].map((way) =>
      Array.from({ length: 8 }, (_, i) => (i % 2 === axis && moved.includes(i >> 1) ? way : 0)),
    ),
  ),
);

/**
 * Bend a grid for as long as its score rises.
 * @type {(edges: Edges, size: number, corners: number[]) => Grid}
 */
function fitted(edges, size, corners) {
  let best = { corners, score: scoreOf(edges, size, corners) };
  for (const share of [0.14, 0.1, 0.06, 0.04]) {
    const step = (share * span(corners)) / size;
    for (const bend of BENDS) {
      const corners = best.corners.map((value, i) => value + step * bend[i]);
      const score = scoreOf(edges, size, corners);
      if (score > best.score) best = { corners, score };
    }
  }
  return best;
}

/**
 * The pixel at a share of the way across a grid, and of the way down. Beyond the picture is its
 * blank rim.
 * @type {(edges: Edges, corners: number[], u: number, v: number) => number}
 */
function pixelAt({ width, height }, c, u, v) {
  const x = (1 - v) * (c[0] + u * (c[2] - c[0])) + v * (c[6] + u * (c[4] - c[6]));
  const y = (1 - v) * (c[1] + u * (c[3] - c[1])) + v * (c[7] + u * (c[5] - c[7]));
  return x >= 0 && y >= 0 && x < width && y < height ? (y | 0) * width + (x | 0) : 0;
}

/** @type {(edges: Edges, size: number, corners: number[]) => number} */
function scoreOf(edges, size, corners) {
  const { strength, cos, sin } = edges;
  const [ax, ay, bx, by, cx, cy, dx, dy] = corners;
  const twice = 2 * Math.atan2(by - ay + cy - dy, bx - ax + cx - dx);
  const c2 = Math.cos(twice);
  const s2 = Math.sin(twice);
  const sides = new Float64Array(4);

  let total = 0;
  for (let v = 0.5; v < size; v++) {
    for (let u = 0.5; u < size; u++) {
      let inside = 0;
      for (let y = -0.27; y < 0.3; y += 0.18) {
        for (let x = -0.27; x < 0.3; x += 0.18) {
          inside += strength[pixelAt(edges, corners, (u + x) / size, (v + y) / size)] / 16;
        }
      }
      // The edge that is met on going out from the cell's middle, each way.
      for (let side = 0; side < 4; side++) {
        const across = ACROSS[side];
        const down = DOWN[side];
        let met = 0;
        for (let aside = -0.22; aside < 0.3; aside += 0.22) {
          let most = 0;
          for (let out = 0.36; out < 0.55; out += 0.055) {
            const x = (u + across * out + down * aside) / size;
            const y = (v + down * out + across * aside) / size;
            const i = pixelAt(edges, corners, x, y);
            const facing = (across ? 1 : -1) * (cos[i] * c2 + sin[i] * s2);
            if (facing > most) most = facing;
          }
          met += most;
        }
        sides[side] = met / 3;
      }
      total += cellScore(sides[0], sides[1], sides[2], sides[3], inside);
    }
  }
  // A face that is held to the camera is nearly square.
  const lengths = [0, 2, 4, 6].map((i) =>
    Math.hypot(corners[i] - corners[(i + 2) % 8], corners[i + 1] - corners[(i + 3) % 8]),
  );
  return total / size ** 2 - (Math.max(...lengths) / Math.min(...lengths) - 1) ** 2;
}
