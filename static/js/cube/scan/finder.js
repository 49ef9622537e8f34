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
  return { strength, cos, sin, width, height };
}

/** @typedef {ReturnType<typeof edgesOf>} Edges */

/**
 * One cell's score, from how much edge there is along each side and inside.
 * @type {(a: number, b: number, c: number, d: number, inside: number) => number}
 */
const cellScore = (a, b, c, d, inside) => (a + b + c + d) / 8 + Math.min(a, b, c, d) / 2 - inside;

/**
 * The best square grid of each size at one slant.
 * @type {(edges: Edges, size: number, slant: number) => Grid[]}
 */
function bestSquares({ strength, cos, sin, width, height }, size, slant) {
  const [c, s, c2, s2] = [slant, 2 * slant].flatMap((angle) => [Math.cos(angle), Math.sin(angle)]);
  /** From the picture turned upright, back to the picture. */
  const xOf = (u = 0, v = 0) => width / 2 + (u - width / 2) * c - (v - height / 2) * s;
  const yOf = (u = 0, v = 0) => height / 2 + (u - width / 2) * s + (v - height / 2) * c;

  // Summed-area tables give the mean over any box in four look-ups.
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
  /** @type {(table: Float32Array, u: number, v: number, across: number, down: number) => number} */
  const sum = (table, u, v, across, down) => {
    const left = Math.max(0, Math.round(u - across));
    const right = Math.min(width, Math.round(u + across));
    const top = row * Math.max(0, Math.round(v - down));
    const bottom = row * Math.min(height, Math.round(v + down));
    return table[bottom + right] - table[bottom + left] - table[top + right] + table[top + left];
  };

  const STEPS = 6; // places tried in each cell's width
  const grids = [];
  const shorter = Math.min(width, height);
  for (let pitch = shorter / size; pitch * size > SMALLEST * shorter; pitch /= 1.1) {
    const [half, long, thick, step] = [pitch / 2, 0.32 * pitch, 0.17 * pitch, pitch / STEPS];
    const [columns, rows] = [width, height].map((side) => Math.floor((side - pitch) / step) + 1);
    /** An edge is about three pixels thick, whatever the cell's size. */
    const side = (total = 0) => Math.min(1, total / (6 * long));
    const cells = new Float32Array(columns * rows);
    for (let i = 0; i < cells.length; i++) {
      const u = half + step * (i % columns);
      const v = half + step * Math.floor(i / columns);
      cells[i] = cellScore(
        side(sum(upright, u - 0.9 * half, v, thick, long)),
        side(sum(upright, u + 0.9 * half, v, thick, long)),
        side(sum(level, u, v - 0.9 * half, long, thick)),
        side(sum(level, u, v + 0.9 * half, long, thick)),
        sum(any, u, v, half / 2, half / 2) / half ** 2,
      );
    }
    let [score, left, top] = [Number.NEGATIVE_INFINITY, 0, 0];
    for (let y = 0; y < rows - STEPS * (size - 1); y++) {
      for (let x = 0; x < columns - STEPS * (size - 1); x++) {
        let total = 0;
        for (let j = 0; j < size; j++) {
          for (let k = 0; k < size; k++) total += cells[(y + STEPS * j) * columns + x + STEPS * k];
        }
        if (total > score) [score, left, top] = [total, x * step, y * step];
      }
    }
    const [right, bottom] = [left + pitch * size, top + pitch * size];
    const corners = [left, right, right, left].flatMap((u, i) =>
      [xOf, yOf].map((of) => of(u, i < 2 ? top : bottom)),
    );
    grids.push({ corners, score });
  }
  return grids;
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

/** @type {(edges: Edges, size: number, corners: number[]) => number} */
function scoreOf({ strength, cos, sin, width, height }, size, corners) {
  const [ax, ay, bx, by, cx, cy, dx, dy] = corners;
  /** The pixel at a place in the grid, counted in cells. Beyond the picture is its blank rim. */
  const pixel = (across = 0, down = 0) => {
    const u = across / size;
    const v = down / size;
    const x = (1 - v) * (ax + u * (bx - ax)) + v * (dx + u * (cx - dx));
    const y = (1 - v) * (ay + u * (by - ay)) + v * (dy + u * (cy - dy));
    return x >= 0 && y >= 0 && x < width && y < height ? (y | 0) * width + (x | 0) : 0;
  };
  const twice = 2 * Math.atan2(by - ay + cy - dy, bx - ax + cx - dx);
  const [c2, s2] = [Math.cos(twice), Math.sin(twice)];
  /** The edge that is met on going out from a cell's middle, across or down. */
  const side = (u = 0, v = 0, across = 0, down = 0) => {
    let total = 0;
    for (let aside = -0.22; aside < 0.3; aside += 0.22) {
      let most = 0;
      for (let out = 0.36; out < 0.55; out += 0.055) {
        const i = pixel(u + across * out + down * aside, v + down * out + across * aside);
        most = Math.max(most, (across ? 1 : -1) * (cos[i] * c2 + sin[i] * s2));
      }
      total += most;
    }
    return total / 3;
  };

  let total = 0;
  for (let v = 0.5; v < size; v++) {
    for (let u = 0.5; u < size; u++) {
      let inside = 0;
      for (let y = -0.27; y < 0.3; y += 0.18) {
        for (let x = -0.27; x < 0.3; x += 0.18) inside += strength[pixel(u + x, v + y)] / 16;
      }
      total += cellScore(
        side(u, v, -1),
        side(u, v, 1),
        side(u, v, 0, -1),
        side(u, v, 0, 1),
        inside,
      );
    }
  }
  // A face that is held to the camera is nearly square.
  const lengths = [0, 2, 4, 6].map((i) =>
    Math.hypot(corners[i] - corners[(i + 2) % 8], corners[i + 1] - corners[(i + 3) % 8]),
  );
  return total / size ** 2 - (Math.max(...lengths) / Math.min(...lengths) - 1) ** 2;
}
