/** From a camera or a file to a small picture, with the face in it and its stickers' colours. */

import { html, set } from "../../shared/ui/dom.js";
import { coloursIn, middleOf } from "./frame.js";

/** @typedef {Required<Omit<import("./faces.js").Face, "letters">>} Capture */

/** Pixels on the shorter side: of the picture that is kept, and of the copy that is searched. */
const SIDE = { kept: 480, searched: 150 };
/** Every picture is drawn on these, since iOS frees canvases late and then refuses to make more. */
const CANVAS = { kept: html("canvas"), searched: html("canvas") };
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
 * @type {(video: HTMLVideoElement, size: number, checkSize: boolean) => Promise<Capture>}
 */
export async function captureVideo(video, size, checkSize) {
  const picture = shrink(video, video.videoWidth, video.videoHeight, "kept", 1);
  const capture = await look(picture, size, checkSize);
  return capture.found ? capture : { ...capture, ...framed(picture, middleOf(picture), size) };
}

/** @type {(file: File | ImageData, size: number) => Promise<Capture>} */
export async function capturePhoto(file, size) {
  const name = file instanceof File ? file.name : "";
  if (file instanceof File && file.size > MAX_MEGABYTES * 1e6) {
    throw new Error(`“${name}” is over ${MAX_MEGABYTES} MB.`);
  }
  // This turns a photo the way up that it was taken.
  const photo = await createImageBitmap(file).catch(() => {
    throw new Error(`Use a JPEG or a PNG. This browser can't open “${name}” as a picture.`);
  });
  const picture = shrink(photo, photo.width, photo.height, "kept");
  photo.close();
  return look(picture, size, true);
}

/** @type {(picture: ImageData, frame: number[][], size: number) => Omit<Capture, "found" | "otherSize">} */
export const framed = (picture, frame, size) => ({
  picture,
  frame,
  colours: coloursIn(picture, frame, size),
});

/**
 * @param {ImageData} picture the one that was last drawn to be kept
 * @param {number} size
 * @param {boolean} checkSize
 * @returns {Promise<Capture>}
 */
async function look(picture, size, checkSize) {
  const pixels = shrink(CANVAS.kept, picture.width, picture.height, "searched");
  const { port1, port2 } = new MessageChannel();
  finder.postMessage({ pixels, size, checkSize }, [port2]);
  /** @type {Promise<MessageEvent>} */
  const reply = new Promise((resolve) => {
    port1.onmessage = resolve;
  });
  const face = (await Promise.race([reply, broken]))?.data;
  port1.close();
  const { frame = middleOf(picture), found = false, otherSize = false } = face ?? {};
  return { ...framed(picture, frame, size), found, otherSize };
}

/**
 * A small copy, cut to the middle if its longer side is too long.
 * @type {(source: CanvasImageSource, width: number, height: number, use: "kept" | "searched",
 *   longest?: number) => ImageData}
 */
function shrink(source, width, height, use, longest = LONGEST) {
  const [side, canvas] = [SIDE[use], CANVAS[use]];
  const [w, h] = [width, height].map((length) => (length * side) / Math.min(width, height));
  const [across, down] = [w, h].map((length) => Math.round(Math.min(length, longest * side)));
  if (canvas.width !== across || canvas.height !== down)
    set(canvas, { width: across, height: down });
  const pen = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  pen.imageSmoothingQuality = "high";
  pen.clearRect(0, 0, across, down);
  pen.drawImage(source, (across - w) / 2, (down - h) / 2, w, h);
  return pen.getImageData(0, 0, across, down);
}
