/** The live view or a photo, under a frame that shows what is read. On a photo it can be dragged. */

import { html, motion, set, svg } from "../../shared/ui/dom.js";
import { inEachSticker, middleOf, within } from "./frame.js";

/** @import { Frame, Rgb } from "./frame.js" */

const CORNERS = ["top left", "top right", "bottom right", "bottom left"];
/** @type {Record<string, number[]>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Viewfinder {
  video = Object.assign(html("video", { playsinline: "", "aria-hidden": "true" }), { muted: true });
  #photo = html("canvas");
  #grid = svg("path");
  #outline = svg("path", { class: "outline" });
  #dots = html("div", { class: "dots" });
  #handles = CORNERS.map((name) =>
    html("button", { type: "button", "aria-label": `The frame's ${name} corner: use the arrows` }),
  );
  /** @type {Frame} */
  #frame = [];

  /**
   * @param {HTMLElement} box
   * @param {(frame: Frame, settled: boolean) => void} onMove
   */
  constructor(box, onMove) {
    const drawing = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
    drawing.append(this.#grid, this.#outline);
    this.box = box;
    this.picture = html("div", { class: "picture" }, this.video, this.#photo, drawing);
    this.picture.append(this.#dots, ...this.#handles);
    box.append(this.picture);

    /** @type {(frame: Frame, corner: number, by: number[]) => Frame} With no corner, all move. */
    const moved = (frame, corner, by) =>
      frame.map((point, i) =>
        corner < 0 || i === corner
          ? point.map((v, k) => Math.max(0, Math.min(1, v + by[k])))
          : point,
      );
    for (const [corner, handle] of this.#handles.entries()) {
      handle.onkeydown = (event) => {
        const by = NUDGES[event.key]?.map((way) => way / 50);
        if (!by) return;
        event.preventDefault();
        onMove(moved(this.#frame, corner, by), true);
      };
    }
    box.onpointerdown = (down) => {
      const corner = this.#handles.indexOf(/** @type {HTMLButtonElement} */ (down.target));
      if (box.dataset.showing !== "photo" || (corner < 0 && down.target !== this.#outline)) return;
      const [from, { width, height }] = [this.#frame, this.picture.getBoundingClientRect()];
      box.setPointerCapture(down.pointerId);
      box.onpointermove = ({ clientX, clientY }) => {
        const by = [(clientX - down.clientX) / width, (clientY - down.clientY) / height];
        onMove(moved(from, corner, by), false);
      };
      box.onlostpointercapture = () => {
        box.onpointermove = null;
        if (this.#frame !== from) onMove(this.#frame, true);
      };
    };
  }

  /** @param {ImageData | "live" | "nothing"} what */
  show(what) {
    const photo = typeof what === "string" ? null : what;
    const { width, height } = photo ?? { width: 1, height: 1 };
    this.box.dataset.showing = photo ? "photo" : String(what);
    set(this.#photo, { width, height });
    if (photo) this.#photo.getContext("2d")?.putImageData(photo, 0, 0);
    this.picture.style.width = `${100 * Math.min(1, width / height)}%`;
    this.picture.style.height = `${100 * Math.min(1, height / width)}%`;
  }

  /**
   * @param {number} size
   * @param {{frame?: Frame, found?: boolean, colours?: Rgb[]}} capture
   * @param {number} steadiness from 0 to 1
   */
  draw(size, { frame = middleOf({ width: 1, height: 1 }), found, colours = [] }, steadiness = 0) {
    this.#frame = frame;
    const lines = Array.from({ length: size - 1 }, (_, i) => (i + 1) / size).map(
      (t) =>
        `M${within(frame, t, 0)}L${within(frame, t, 1)}M${within(frame, 0, t)}L${within(frame, 1, t)}`,
    );
    this.#grid.setAttribute("d", lines.join(""));
    this.#outline.setAttribute("d", `M${frame.join("L")}Z`);
    this.box.classList.toggle("found", Boolean(found));
    this.box.style.setProperty("--steadiness", String(steadiness));
    const middles = inEachSticker(frame, size);
    this.#dots.replaceChildren(...colours.map((colour, i) => placed(patch(colour), middles[i])));
    for (const [i, handle] of this.#handles.entries()) placed(handle, frame[i]);
  }

  flash() {
    this.box.animate({ filter: ["brightness(2.2)", "none"] }, motion(350));
  }
}

/** @param {Rgb} [colour] */
export function patch(colour) {
  const element = html("i", { "data-colour": "" });
  if (colour) element.style.background = `rgb(${colour})`;
  return element;
}

/** @type {(element: HTMLElement, point: number[]) => HTMLElement} */
function placed(element, [x, y]) {
  Object.assign(element.style, { left: `${100 * x}%`, top: `${100 * y}%` });
  return element;
}
