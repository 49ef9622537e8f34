/** A frame laid over a face in a picture, and the colours of the stickers under it. */

/** @typedef {number[]} Point across and down, each as a share of the picture's */
/** @typedef {Point[]} Frame the face's corners, clockwise from its top left */
/** @typedef {number[]} Rgb */
/** @typedef {{data: ArrayLike<number>, width: number, height: number}} Pixels */

/** Samples this near in colour are of the same thing. */
const ALIKE = 0.12;

/**
 * Where to sample a sticker, in widths from its middle. Most are on the outer rings, which go round
 * a logo.
 */
const SPOTS = [
  [0.12, 4],
  [0.25, 10],
  [0.31, 16],
  [0.35, 20],
].flatMap(([radius, count]) =>
  Array.from({ length: count }, (_, i) =>
    [Math.cos, Math.sin].map((wave) => radius * wave((2 * Math.PI * (i + 0.5)) / count)),
  ),
);

/**
 * The point that is `u` of the way across a frame, and `v` of the way down.
 * @type {(frame: Frame, u: number, v: number) => Point}
 */
export const within = ([a, b, c, d], u, v) => [
  (1 - v) * (a[0] + u * (b[0] - a[0])) + v * (d[0] + u * (c[0] - d[0])),
  (1 - v) * (a[1] + u * (b[1] - a[1])) + v * (d[1] + u * (c[1] - d[1])),
];

/**
 * A point in each sticker, row by row: its middle, or so many widths across and down from there.
 * @type {(frame: Frame, size: number, offset?: number[]) => Point[]}
 */
export const inEachSticker = (frame, size, [x, y] = [0, 0]) =>
  Array.from({ length: size * size }, (_, i) =>
    within(frame, ((i % size) + 0.5 + x) / size, (Math.floor(i / size) + 0.5 + y) / size),
  );

/**
 * A square in the middle of a picture.
 * @type {(picture: {width: number, height: number}) => Frame}
 */
export function middleOf({ width, height }) {
  const [x, y] = [width, height].map((side) => (0.31 * Math.min(width, height)) / side);
  return [
    [0.5 - x, 0.5 - y],
    [0.5 + x, 0.5 - y],
    [0.5 + x, 0.5 + y],
    [0.5 - x, 0.5 + y],
  ];
}

/**
 * A face's stickers, row by row, at each of its four quarter turns.
 * @type {<T>(face: T[]) => T[][]}
 */
export function everyWayUp(face) {
  const size = Math.sqrt(face.length);
  const ways = [face];
  for (const way of [0, 1, 2]) {
    ways.push(face.map((_, i) => ways[way][(size - 1 - (i % size)) * size + Math.floor(i / size)]));
  }
  return ways;
}

/**
 * How different two colours are, as a share of the brighter one.
 * @type {(a: Rgb, b: Rgb) => number}
 */
export const contrast = (a, b) =>
  (Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) + Math.abs(a[2] - b[2])) /
  (2 * Math.max(a[0], a[1], a[2], b[0], b[1], b[2]) + 60);

/**
 * Each sticker's commonest colour, which leaves out a logo, a fingertip or a gleam.
 * @type {(pixels: Pixels, frame: Frame, size: number) => Rgb[]}
 */
export function coloursIn(pixels, frame, size) {
  const samples = SPOTS.map((spot) =>
    inEachSticker(frame, size, spot).map((point) => colourAt(pixels, point)),
  );
  return samples[0].map((_, sticker) => {
    const seen = samples.map((colours) => colours[sticker]);
    const groups = seen.map((colour) => seen.filter((other) => contrast(colour, other) < ALIKE));
    const most = groups.reduce((a, b) => (b.length > a.length ? b : a));
    return [0, 1, 2].map((k) => Math.round(most.reduce((sum, c) => sum + c[k], 0) / most.length));
  });
}

/** @type {(pixels: Pixels, point: Point) => Rgb} */
function colourAt({ data, width, height }, [x, y]) {
  /** @type {(share: number, side: number) => number} */
  const pixel = (share, side) => Math.max(0, Math.min(side - 1, Math.floor(share * side)));
  const at = 4 * (pixel(y, height) * width + pixel(x, width));
  return [data[at], data[at + 1], data[at + 2]];
}
