/** For a lecture hall: a figure fills the screen, or is saved as a picture the size of a slide. */

import { part } from "../shared/ui/dom.js";
import { download } from "./files.js";
import { photograph } from "./photograph.js";

/**
 * Where a browser has no full screen, as on an iPhone, the figure fills the window instead.
 * @param {HTMLElement} figure holds the button
 * @param {() => void} redraw
 */
export function offerFullScreen(figure, redraw) {
  const button = part(figure, "project");
  /** @param {boolean} on */
  const project = (on) => {
    figure.classList.toggle("projected", on);
    button.ariaPressed = String(on);
    if (on) figure.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    redraw();
  };
  const isOn = () => figure.matches(".projected");
  button.onclick = () => project(!isOn());
  figure.addEventListener("fullscreenchange", () => document.fullscreenElement || project(false));
  addEventListener("keydown", ({ key }) => key === "Escape" && isOn() && project(false));
  addEventListener("hashchange", () => isOn() && project(false));
  addEventListener("resize", () => isOn() && redraw());
}

/**
 * @param {HTMLElement} figure holds the button, and the `photo` to take
 * @param {() => void} redraw
 * @param {() => string} name for the file
 */
export function offerPicture(figure, redraw, name) {
  part(figure, "save-picture").onclick = async () => {
    // It is laid out as a slide and put back before the browser paints, so nobody sees that.
    const [classes, scrolled] = [figure.className, scrollY];
    figure.classList.add("projected", "slide");
    redraw();
    await new Promise((drawn) => queueMicrotask(() => drawn(null))); // uPlot draws in a microtask
    const picture = photograph(part(figure, "photo"));
    figure.className = classes;
    redraw();
    scrollTo({ top: scrolled, behavior: "instant" });
    download(`${name()}.png`, await picture);
  };
}
