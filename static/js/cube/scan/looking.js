/** From a camera or a file to a small picture, with the face in it and its stickers' colours. */

import { html } from "../../shared/ui/dom.js";
import { coloursIn, middleOf } from "./frame.js";

/** @import { Frame, Rgb } from "./frame.js" */
/** @typedef {{picture: HTMLCanvasElement, frame: Frame, found: boolean, colours: Rgb[]}} Sight */

/** Pixels on the shorter side: of the picture that is kept, and of the copy that is searched. */
const SIDE = { kept: 480, searched: 150 };
const LONGEST = 2.5; // shorter sides
const MAX_MEGABYTES = 50;

const finder = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
/** @type {Promise<null>} Without the finder, a frame can still be filled or dragged. */
const broken = new Promise((resolve) => finder.addEventListener("error", () => resolve(null)));

/**
 * A phone's back camera, or whichever there is.
 * @param {HTMLVideoElement} video
 * @param {AbortSignal} signal turns it off
 * @returns {Promise<MediaStreamTrack>}
 */
export async function startCamera(video, signal) {
  const stream = await navigator.mediaDevices.getUserMedia({
    video: { facingMode: "environment" },
  });
  const [track] = stream.getVideoTracks();
  if (signal.aborted) track.stop();
  signal.throwIfAborted();
  signal.addEventListener("abort", () => {
    track.stop();
    video.srcObject = null;
  });
  video.srcObject = stream;
  await video.play();
  return track;
}

/**
 * The square in the middle of what the camera sees. It is never mirrored, though a preview may be.
 * @type {(video: HTMLVideoElement, size: number) => Promise<Sight>}
 */
export const lookThrough = (video, size) =>
  look(shrunk(video, video.videoWidth, video.videoHeight, SIDE.kept, 1), size, false);

/** @type {(file: File, size: number) => Promise<Sight>} */
export async function lookAt(file, size) {
  if (file.size > MAX_MEGABYTES * 1e6)
    throw new Error(`“${file.name}” is over ${MAX_MEGABYTES} MB.`);
  // This turns a photo the way up that it was taken.
  const photo = await createImageBitmap(file).catch(() => {
    throw new Error(`Use a JPEG or a PNG. This browser can't open “${file.name}” as a picture.`);
  });
  const picture = shrunk(photo, photo.width, photo.height, SIDE.kept);
  photo.close();
  return look(picture, size, true);
}

/** @type {(picture: HTMLCanvasElement, frame: Frame, size: number) => Rgb[]} */
export const coloursUnder = (picture, frame, size) => coloursIn(pixelsOf(picture), frame, size);

/**
 * @param {HTMLCanvasElement} picture
 * @param {number} size
 * @param {boolean} guessing whether a doubtful face is framed, rather than the middle
 * @returns {Promise<Sight>}
 */
async function look(picture, size, guessing) {
  const pixels = pixelsOf(shrunk(picture, picture.width, picture.height, SIDE.searched));
  const { port1, port2 } = new MessageChannel();
  finder.postMessage({ pixels, size }, [port2]);
  /** @type {Promise<MessageEvent>} */
  const reply = new Promise((resolve) => {
    port1.onmessage = resolve;
  });
  const face = (await Promise.race([reply, broken]))?.data;
  port1.close();
  const frame = face && (face.found || guessing) ? face.frame : middleOf(picture);
  return { picture, frame, found: !!face?.found, colours: coloursUnder(picture, frame, size) };
}

/**
 * A copy with `side` pixels on its shorter side, cut to the middle if the other is too long.
 * @type {(source: CanvasImageSource, width: number, height: number, side: number,
 *   longest?: number) => HTMLCanvasElement}
 */
function shrunk(source, width, height, side, longest = LONGEST) {
  const [w, h] = [width, height].map((length) => (length * side) / Math.min(width, height));
  const [across, down] = [w, h].map((length) => Math.round(Math.min(length, longest * side)));
  const canvas = html("canvas", { width: across, height: down });
  const pen = penOf(canvas);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(source, (across - w) / 2, (down - h) / 2, w, h);
  return canvas;
}

/** @param {HTMLCanvasElement} canvas */
const penOf = (canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));

/** @param {HTMLCanvasElement} canvas */
const pixelsOf = (canvas) => penOf(canvas).getImageData(0, 0, canvas.width, canvas.height);
