/** Looks for faces off the main thread, so that the page stays smooth. */

import { findFace } from "./finder.js";

addEventListener("message", ({ data: { pixels, size, checkSize }, ports }) => {
  ports[0].postMessage(findFace(pixels, size, checkSize));
});
