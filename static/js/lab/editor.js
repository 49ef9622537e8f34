/** The map editor: which map is being drawn, its history, its size and weather, and its text. */

import { rewardFor } from "../gridworld/rules.js";
import { drawTerrain } from "../gridworld/terrain.js";
import { post, RequestError } from "../shared/api.js";
import { loadForTab, saveForTab } from "../shared/storage/store.js";
import { button, html, isTyping, part, reveal, set, svg } from "../shared/ui/dom.js";
import { Status } from "../shared/ui/status.js";
import { count, messageOf, number } from "../shared/ui/words.js";
import { NAMES, resized } from "./drawing.js";
import { Easel } from "./easel.js";
import { blankDrawing, Maps, rowsOf } from "./maps.js";

/** @import { Drawing } from "./maps.js" */
/** @import { Schema } from "./schema.js" */

const TYPED = "lab:typed";
const MOST_CHARACTERS = 100_000;
const PROMPT = "Pick a brush, then tap or drag on the map.";
const BORROWED = "This is a copy. Paint on it, and it is kept beside your own maps.";

export class MapEditor {
  /** @type {Drawing[]} */
  #past = [];
  /** @type {Drawing[]} */
  #future = [];
  /** Whether the box holds text that hasn't become the map yet. */
  #unread = false;
  /** Whether the map is just as it was read from the box, so that more text only amends it. */
  #fromBox = false;
  /** How the text was read, if the last check took in text and that took a decision. */
  reading = "";

  /**
   * @param {HTMLElement} root
   * @param {Schema} schema
   * @param {(drawing: Drawing) => void} onChange
   */
  constructor(root, schema, onChange) {
    this.root = root;
    this.schema = schema;
    this.onChange = onChange;
    this.status = new Status(root);
    this.text = part(root, "text", HTMLTextAreaElement);
    this.sizes = ["rows", "columns"].map((name) => part(root, name, HTMLInputElement));
    this.slip = part(root, "slip", HTMLInputElement);
    this.maps = new Maps(schema);
    this.drawing = this.maps.own;
    this.easel = new Easel(root, {
      drawing: () => this.drawing,
      worldOf: (drawing) => schema.rulesOf(drawing),
      mayPaint: () => this.#mayChange(),
      change: (drawing) => this.#change(drawing),
      announce: (text) => this.status.announce(text),
    });

    part(root, "undo").onclick = () => this.#travel(this.#past, this.#future);
    part(root, "redo").onclick = () => this.#travel(this.#future, this.#past);
    part(root, "new-map").onclick = () => {
      if (this.#mayChange()) this.#change(blankDrawing(), { beside: true });
    };
    for (const size of this.sizes) size.onchange = () => this.#resize();
    this.slip.onchange = () => {
      if (!this.slip.reportValidity() || !this.#mayChange()) return;
      this.#change({ ...this.drawing, slip: Number(this.slip.value) });
    };
    root.addEventListener("keydown", (event) => {
      const key = event.key.toUpperCase();
      if (!(event.ctrlKey || event.metaKey) || isTyping(event) || !/^[YZ]$/.test(key)) return;
      part(root, key === "Y" || event.shiftKey ? "redo" : "undo").click();
      event.preventDefault();
      event.stopPropagation(); // a game may be listening too
    });
    this.#listenForText();
    this.#draw();
    const greeting = "A saved map was damaged, and has been set aside.";
    this.status.say(this.maps.damaged ? greeting : PROMPT);
  }

  /** @param {Drawing} drawing one of the visitor's, or one from elsewhere that isn't saved yet */
  open(drawing) {
    if (this.schema.sameRules(drawing, this.drawing)) return this.#drawOthers();
    const own = this.maps.isOwn(drawing);
    this.drawing = own ? this.maps.own : drawing;
    [this.#past, this.#future, this.#fromBox] = [[], [], false];
    this.#draw();
    this.status.say(own ? PROMPT : BORROWED);
  }

  /** @param {Drawing} drawing the same map, with rewards or weather that the form has changed */
  amend(drawing) {
    if (this.maps.isOwn(this.drawing)) this.maps.keep(drawing, false);
    // Undo takes back only what was done in the editor.
    const typed = Object.keys({ ...drawing, ...this.drawing }).filter(
      (name) => drawing[name] !== this.drawing[name],
    );
    /** @param {Drawing} other */
    const amended = (other) => {
      const result = { ...other };
      for (const name of typed) {
        if (name in drawing) result[name] = drawing[name];
        else delete result[name];
      }
      return this.#withRows(rowsOf(other), result);
    };
    this.#past = this.#past.map(amended);
    this.#future = this.#future.map(amended);
    this.drawing = drawing;
    this.#draw();
  }

  /** Take in any typed text. Say whether the map can be trained on, and if not, show why. */
  async isReady() {
    this.reading = "";
    if (this.#unread && !this.root.hidden) return this.#read(this.text.value);
    const { fault } = await ask(String(this.drawing.map));
    if (fault) this.status.say(fault, "error");
    return !fault;
  }

  /** Text that is waiting comes first, or the next change would write over it. */
  #mayChange() {
    if (this.#unread) this.#read(this.text.value);
    return !this.#unread;
  }

  /**
   * @param {Drawing} drawing
   * @param {{beside?: boolean, news?: string}} [how] `beside` keeps the present map as well
   */
  #change(drawing, { beside = false, news = "" } = {}) {
    if (this.schema.sameRules(drawing, this.drawing)) return this.#draw();
    this.#past.push(this.drawing);
    this.#future = [];
    this.#settle(drawing, beside, news);
  }

  /**
   * @param {Drawing[]} from
   * @param {Drawing[]} to
   */
  #travel(from, to) {
    if (this.#unread) {
      this.#noteText(false);
      this.status.say(PROMPT);
      return this.#draw();
    }
    const drawing = from.pop();
    if (!drawing) return;
    to.push(this.drawing);
    this.#settle(drawing, false, "");
  }

  /** @type {(drawing: Drawing, beside: boolean, news: string) => void} */
  #settle(drawing, beside, news) {
    const kept = this.maps.keep(drawing, beside || !this.maps.isOwn(this.drawing));
    [this.drawing, this.#fromBox] = [drawing, false];
    const warning = kept ? "" : "This browser blocks storage, so copy a link to keep this map.";
    this.status.say(news || warning || PROMPT, news || warning ? "hint" : "plain");
    this.#draw();
    this.onChange(drawing);
  }

  #draw() {
    const { root, drawing } = this;
    const world = this.schema.rulesOf(drawing);
    this.easel.show(drawing);
    if (!this.#unread) this.text.value = String(drawing.map);
    this.sizes[0].value = String(world.map.length);
    this.sizes[1].value = String(world.map[0].length);
    this.slip.value = String(+world.slip.toFixed(4));
    const paying = [..."G+HC"].filter((symbol) => String(drawing.map).includes(symbol));
    const pays = paying.map((symbol) => `, a ${NAMES[symbol]} ${number(rewardFor(world, symbol))}`);
    part(root, "pays").textContent = `A step pays ${number(world.rewards.step)}${pays.join("")}.`;
    part(root, "undo", HTMLButtonElement).disabled = !this.#past.length && !this.#unread;
    part(root, "redo", HTMLButtonElement).disabled = !this.#future.length || this.#unread;
    this.#drawOthers();
  }

  #drawOthers() {
    const others = this.maps.besides(this.drawing).map(({ drawing, take }, index) => {
      const world = this.schema.rulesOf(drawing);
      const [height, width] = [world.map.length, world.map[0].length];
      const { ground, things } = drawTerrain(world.map, world);
      const frame = { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" };
      const pick = button(svg("svg", frame, ...ground, ...things), () => {
        if (!this.#mayChange()) return;
        take();
        this.open(drawing);
        this.onChange(this.drawing);
        this.easel.canvas.focus({ preventScroll: true });
      });
      return html("li", {}, set(pick, { "aria-label": `Map ${index + 1}, ${height} by ${width}` }));
    });
    part(this.root, "other-maps").hidden = !others.length;
    part(this.root, "map-list").replaceChildren(...others);
  }

  #resize() {
    if (!this.sizes.every((size) => size.value && size.reportValidity())) return;
    const [height, width] = this.sizes.map((size) => size.valueAsNumber);
    if (!this.#mayChange()) return;
    if (this.maps.isBlank(this.drawing)) return this.#change(blankDrawing(height, width));
    const { rows, news } = resized(rowsOf(this.drawing), height, width);
    this.#change(this.#withRows(rows), { news });
  }

  /**
   * The wind has a digit for each column, so it follows the map's width.
   * @param {string[]} rows
   * @returns {Drawing}
   */
  #withRows(rows, drawing = this.drawing) {
    const [{ wind }, width] = [drawing, rows[0].length];
    const fitted = wind && { wind: String(wind).padEnd(width, "0").slice(0, width) };
    return { ...drawing, map: rows.join("\n"), ...fitted };
  }

  /** @param {boolean} unread */
  #noteText(unread) {
    this.#unread = unread;
    saveForTab(TYPED, unread ? this.text.value : "");
    if (unread) part(this.root, "as-text", HTMLDetailsElement).open = true;
  }

  #listenForText() {
    this.text.value = loadForTab(TYPED, String) ?? "";
    this.#noteText(this.text.value !== "");
    this.text.oninput = () => {
      this.#noteText(this.text.value.trim() !== "" && this.text.value !== this.drawing.map);
      part(this.root, "undo", HTMLButtonElement).disabled &&= !this.#unread;
    };
    const file = part(this.root, "file", HTMLInputElement);
    part(this.root, "use-text").onclick = () => this.#read(this.text.value);
    part(this.root, "open-file").onclick = () => file.click();
    file.onchange = async () => {
      // No character takes more than four bytes, so this is enough to tell that a file is too long.
      const text = await file.files?.[0]?.slice(0, 4 * MOST_CHARACTERS + 4).text();
      file.value = "";
      if (text !== undefined) this.#read(text, true);
    };
    document.addEventListener("paste", ({ clipboardData }) => {
      const text = clipboardData?.getData("text") ?? "";
      if (document.activeElement === this.easel.canvas) this.#read(text, true);
    });
  }

  /**
   * @param {string} text
   * @param {boolean} foreign whether it is another map altogether, with none of this one's rewards
   * @returns {Promise<boolean>} whether it can be trained on
   */
  async #read(text, foreign = false) {
    const { map, notices = [], fault } = await ask(text);
    if (map) {
      this.#noteText(false);
      const beside = foreign || !this.#fromBox;
      const before = this.drawing;
      this.#change(foreign ? { map: map.join("\n") } : this.#withRows(map), { beside });
      if (this.drawing !== before) this.#fromBox = !foreign;
      const size = `Read a map of ${count(map.length, "row")} and ${count(map[0].length, "column")}.`;
      this.reading = notices.length ? [size, ...notices].join(" ") : "";
      this.status.say(
        [size, ...notices, fault ?? ""].join(" ").trim(),
        fault || notices.length ? "hint" : "plain",
      );
    } else {
      // The text stays where it can be mended.
      this.text.value = text;
      this.#noteText(text.trim() !== "");
      this.#draw();
      this.status.say(
        `${fault}${this.#unread ? " Mend the text, or press Undo to drop it." : ""}`,
        "error",
      );
    }
    reveal(this.status.box);
    return !fault;
  }
}

/**
 * Have the server read a map. One that lacks its start or its goal has both rows and a fault.
 * @param {string} text
 * @returns {Promise<{map?: string[], notices?: string[], fault?: string}>}
 */
function ask(text) {
  return post("/api/lab/map", { text: text.slice(0, MOST_CHARACTERS + 1) }).catch((error) => ({
    ...(error instanceof RequestError && error.problem),
    fault: messageOf(error),
  }));
}
