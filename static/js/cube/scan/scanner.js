/** The scanner: six faces from a live camera or from photos. Only their colours leave the browser. */

import { post, RequestError } from "../../shared/api.js";
import { loadForTab, saveForTab } from "../../shared/storage/store.js";
import { button, html, part, set, wait } from "../../shared/ui/dom.js";
import { capitalised, messageOf } from "../../shared/ui/words.js";
import { Holding } from "../holding.js";
import { STEPS } from "../net.js";
import { BLANK } from "../painting.js";
import { FACE_NAMES, nameOf } from "../wording.js";
import { coloursUnder, lookAt, lookThrough, startCamera } from "./looking.js";
import { Steadiness, sameFace } from "./steady.js";
import { dab, Viewfinder } from "./viewfinder.js";

/** @import { Scan } from "../painter.js" */
/** @import { Frame, Rgb } from "./frame.js" */
/** @import { Sight } from "./looking.js" */
/** @typedef {Partial<Sight> & {colours: Rgb[]}} Face after a reload, only its colours */

const stylesheet = new URL("../../../css/cube-scanner.css", import.meta.url).href;
document.head.append(html("link", { rel: "stylesheet", href: stylesheet }));

/** @type {Record<string, string>} By the error's name. */
const NO_CAMERA = {
  NotAllowedError: "The camera is blocked for this site, so take or choose a photo of each face.",
  NotFoundError: "No camera was found, so choose a photo of each face.",
  insecure: "A live camera needs HTTPS, so take or choose a photo of each face.",
  other: "The camera can't be used just now, so take or choose a photo of each face.",
};

export class Scanner {
  #size = 3;
  /** @type {(Face | null)[]} by step */
  #faces = [];
  /** The step to take next, and the one whose photo is on show. */
  #step = 0;
  #shown = 0;
  #live = true;
  /** @type {Sight | null} The camera's latest. */
  #sight = null;
  /** @type {Scan & {retake: number[]} | null} Why the last six faces made no cube. */
  #refusal = null;
  #visit = new AbortController();
  #camera = new AbortController();
  #request = new AbortController();
  /** Whether a face that is held steady is taken without a tap. */
  #armed = true;
  #takenAt = 0;

  /**
   * @param {HTMLElement} box
   * @param {(scan: Scan | null) => void} onDone leads to the painter, with whatever was read
   */
  constructor(box, onDone) {
    this.box = box;
    this.onDone = onDone;
    this.holding = new Holding(part(box, "how-to-show"));
    this.viewfinder = new Viewfinder(part(box, "viewfinder"), (frame, settled) =>
      this.#moveFrame(frame, settled),
    );
    this.tabs = STEPS.map((_, step) => button("", () => this.#goTo(step)));
    part(box, "scan-tabs").append(...this.tabs);
    const files = part(box, "photo-files", HTMLInputElement);
    files.onchange = () => {
      this.#usePhotos([...(files.files ?? [])]);
      files.value = "";
    };
    part(box, "take-photo").onclick = () => {
      // A phone can't give its camera to the page and to a photo at once.
      if (this.#live) this.#withoutCamera("Take or choose a photo of each face.");
      files.click();
    };
    part(box, "take-face").onclick = () => this.#takeSight();
    part(box, "read-scan").onclick = () => this.#send();
    part(box, "restart-scan").onclick = () => {
      this.#faces.fill(null);
      this.#changed();
      this.#goTo(0);
    };
    part(box, "paint-instead").onclick = () => onDone(this.#refusal);
  }

  /**
   * @param {number} size
   * @param {number} [retake] a step of the last scan; without one, only an unfinished scan goes on
   */
  open(size, retake) {
    this.close();
    this.#visit = new AbortController();
    if (size !== this.#size || !this.#faces.length) this.#faces = storedFaces(size);
    this.#size = size;
    if (this.#complete && retake === undefined) this.#faces = STEPS.map(() => null);
    this.#step = this.#shown = this.#complete ? (retake ?? 0) : this.#faces.indexOf(null);
    this.#armed = !this.#complete;
    this.#refusal = null;
    // After photos, a retake is a photo too.
    this.#live = this.#live || !this.#complete;

    const { signal } = this.#visit;
    const follow = () => (document.hidden ? this.#camera.abort() : this.#live && this.#watch());
    document.addEventListener("visibilitychange", follow, { signal });
    if (this.#live) this.#watch();
    else this.#goTo(this.#step);
  }

  close() {
    for (const task of [this.#visit, this.#camera, this.#request]) task.abort();
  }

  get #complete() {
    return !this.#faces.includes(null);
  }

  // The live camera

  async #watch() {
    this.#camera.abort();
    this.#camera = new AbortController();
    this.#sight = null;
    const [{ signal }, { video }] = [this.#camera, this.viewfinder];
    if (!navigator.mediaDevices) return this.#withoutCamera(NO_CAMERA.insecure);
    this.#say("Allow the camera, or use photos.");
    this.#draw();
    try {
      const track = await startCamera(video, signal);
      // Someone who faces the camera expects a mirror.
      this.box.classList.toggle("mirrored", track.getSettings().facingMode !== "environment");
      if (!this.#armed) this.#say("Choose the face to take again.");
      this.#draw();
      const steadiness = new Steadiness();
      while (track.readyState === "live") {
        const sight = await lookThrough(video, this.#size);
        signal.throwIfAborted();
        this.#consider(sight, steadiness);
        await wait(60, signal);
      }
      throw new Error("The camera stopped.");
    } catch (error) {
      if (signal.aborted) return;
      this.#withoutCamera(NO_CAMERA[/** @type {Error} */ (error).name] ?? NO_CAMERA.other);
    }
  }

  /** @type {(sight: Sight, steadiness: Steadiness) => void} */
  #consider(sight, steadiness) {
    this.#sight = sight;
    const seen = this.#faces.findIndex(
      (face, step) => face && step !== this.#step && sameFace(face.colours, sight.colours),
    );
    const held = steadiness.of(this.#armed && sight.found && seen < 0 ? sight : null);
    this.viewfinder.draw(this.#size, sight, held);
    if (!this.#armed) return;
    if (held === 1) this.#takeSight();
    else if (!sight.found) this.#say(`Fill the frame with a face of your ${nameOf(this.#size)}.`);
    else if (seen < 0) this.#say("Hold it steady…");
    else this.#say(`Got the ${faceAt(seen)}. Now show the ${faceAt(this.#step)}.`, "good");
  }

  #takeSight() {
    // The second half of a double tap, or a tap just too late, would take the same face again.
    if (!this.#sight || performance.now() < this.#takenAt + 700) return;
    this.viewfinder.flash();
    this.#take({ ...this.#sight, found: true });
    this.#takenAt = performance.now();
    if (this.#complete) this.#send();
  }

  // Photos

  /** @param {string} why */
  #withoutCamera(why) {
    this.#camera.abort();
    this.#live = false;
    this.box.classList.remove("mirrored");
    this.#say(why);
    this.#draw();
  }

  /** @param {File[]} files for this face and those after it */
  async #usePhotos(files) {
    const { signal } = this.#visit;
    if (!files.length) return;
    if (files.length > 6) return this.#say("Choose six photos at most, one of each face.", "error");
    const first = this.#step;
    this.#say("Looking for the face…");
    try {
      for (const [i, file] of files.entries()) {
        const sight = await lookAt(file, this.#size);
        if (signal.aborted) return;
        this.#step = (first + i) % 6;
        this.#take(sight);
      }
    } catch (error) {
      return this.#say(messageOf(error), "error");
    }
    const lost = this.#faces.findIndex((face) => face?.found === false);
    if (lost >= 0) this.#goTo(lost);
    else if (this.#complete) this.#send();
    else this.#sayAboutPhoto();
  }

  /** @type {(frame: Frame, settled: boolean) => void} */
  #moveFrame(frame, settled) {
    const [face, size] = [this.#faces[this.#shown], this.#size];
    if (!face?.picture) return;
    const moved = { ...face, frame, found: true, colours: coloursUnder(face.picture, frame, size) };
    if (!settled) return this.viewfinder.draw(size, moved);
    this.#step = this.#shown;
    this.#take(moved);
    this.#sayAboutPhoto();
  }

  #sayAboutPhoto() {
    const [face, name] = [this.#faces[this.#shown], faceAt(this.#shown)];
    if (face?.found === false) {
      const fault = `No ${nameOf(this.#size)} face is clear in the ${name} photo.`;
      this.#say(`Drag the frame's corners onto the face, or take it again. ${fault}`, "hint");
    } else if (face?.picture) this.#say(`Got the ${name}. If the frame is off, drag it.`, "good");
    else this.#say(`Take or choose a photo of the ${name}.`);
  }

  // Either

  /** @param {Face} face for this step */
  #take(face) {
    this.#faces[this.#step] = face;
    this.#shown = this.#step;
    const wanted = STEPS.map((_, i) => (this.#step + i) % 6).find((step) => !this.#faces[step]);
    this.#step = wanted ?? this.#step;
    this.#armed = !this.#complete;
    this.#changed();
  }

  #changed() {
    this.#request.abort();
    this.#refusal = null;
    saveForTab(
      `cube:scan:${this.#size}`,
      this.#faces.map((face) => face?.colours),
    );
    this.#draw();
  }

  /** @param {number} step */
  #goTo(step) {
    this.#request.abort();
    this.#step = this.#shown = step;
    this.#armed = true;
    if (!this.#live) this.#sayAboutPhoto();
    this.#draw();
  }

  async #send() {
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    const rgb = this.#inFaceletOrder().flatMap((face) => face?.colours ?? []);
    this.#armed = false;
    this.#refusal = null;
    this.#say("Reading your cube…");
    const reply = await post("/api/cube/scan", { rgb }, { signal }).catch((error) => {
      const problem = error instanceof RequestError ? error.problem : {};
      return { fault: `${messageOf(error)} Your six faces are kept.`, ...problem };
    });
    if (signal.aborted) return;
    if (reply.colours && !reply.retake?.length) return this.onDone(reply);
    if (reply.colours) this.#refusal = reply;
    const steps = this.#stepsToRetake();
    if (steps.length) this.#step = this.#shown = Math.max(...steps);
    this.#say(reply.fault, "error");
    this.#draw();
  }

  #inFaceletOrder() {
    return STEPS.map((_, face) => this.#faces[STEPS.indexOf(face)]);
  }

  #stepsToRetake() {
    const faces = this.#refusal?.retake ?? [];
    return faces.length < 6 ? faces.map((face) => STEPS.indexOf(face)) : [];
  }

  /** @param {string} text */
  #say(text, tone = "plain") {
    const status = part(this.box, "scan-status");
    if (status.textContent !== text) status.textContent = text;
    status.dataset.tone = tone;
  }

  #draw() {
    const [box, size, step, live] = [this.box, this.#size, this.#step, this.#live];
    const blank = Array.from({ length: size * size }, () => undefined);
    for (const [i, tab] of this.tabs.entries()) {
      const face = this.#faces[i];
      const dabs = (face?.colours ?? blank).map(dab);
      dabs[0].classList.toggle(
        "suspect",
        face?.found === false || this.#stepsToRetake().includes(i),
      );
      tab.replaceChildren(
        html("span", { class: `face size-${size}` }, ...dabs),
        capitalised(faceAt(i)),
      );
      tab.ariaCurrent = i === step ? "step" : null;
      set(tab, { "aria-label": `${capitalised(faceAt(i))}${face ? ", taken" : ""}` });
    }

    const letters = this.#inFaceletOrder().flatMap((face) => (face?.colours ?? blank).map(roughly));
    const way = box.classList.contains("mirrored") ? "right" : "left";
    this.holding.draw(letters.join(""), step, (_, goingRound) => [
      howToShow(step, goingRound, way),
    ]);

    const photo = live ? null : this.#faces[this.#shown];
    this.viewfinder.show(live ? "live" : (photo?.picture ?? "nothing"));
    this.viewfinder.draw(size, (live ? this.#sight : photo) ?? {});

    const [take, choose, read] = ["take-face", "take-photo", "read-scan"].map((n) => part(box, n));
    part(box, "restart-scan").hidden = !this.#faces.some(Boolean);
    take.hidden = !live;
    read.hidden = !this.#complete;
    const again = this.#faces[step] ? "New photo" : `Photo of the ${faceAt(step)}`;
    choose.textContent = live ? "Use photos" : again;
    const primary = live ? take : this.#complete && !this.#refusal ? read : choose;
    for (const each of [take, choose, read]) each.classList.toggle("primary", each === primary);
  }
}

/** @param {number} step */
const faceAt = (step) => FACE_NAMES[STEPS[step]];

/** @type {(step: number, goingRound: boolean, way: string) => string} */
function howToShow(step, goingRound, way) {
  if (goingRound) return `Turn the whole cube to the ${way}, keeping the same side on top.`;
  return [
    "Show any side to the camera. That one is the front.",
    `From the front, turn the whole cube to the ${way}.`,
    "From the front, turn the whole cube half way round.",
    `From the front, turn the whole cube three times to the ${way}.`,
    "Go back to the front, then tip the top towards the camera.",
    "Go back to the front, then tip the bottom towards the camera.",
  ][step];
}

/**
 * A colour's letter by its hue alone, which will do for the small cube.
 * @param {Rgb} [colour]
 */
function roughly(colour) {
  if (!colour) return BLANK;
  const [r, g, b] = colour;
  if (Math.min(r, g, b) > 0.65 * Math.max(r, g, b)) return "W";
  const hue = (180 / Math.PI) * Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b);
  return "GBROYG"[[-160, -40, 10, 40, 80, 181].findIndex((limit) => hue < limit)];
}

/**
 * A phone may reload the page while its camera is in front, so a scan is stored as it goes.
 * @param {number} size
 * @returns {(Face | null)[]}
 */
function storedFaces(size) {
  /** @param {Rgb[][]} faces */
  const parse = (faces) =>
    STEPS.map((_, step) => (faces[step]?.length === size * size ? { colours: faces[step] } : null));
  return loadForTab(`cube:scan:${size}`, parse) ?? parse([]);
}
