/** Editing a map in the lab. The map is the form's: its rows, rewards, slip and wind. */

import { update } from "../../lab/state.js";
import { post, RequestError } from "../../shared/api.js";
import { loadForTab, saveForTab } from "../../shared/storage/store.js";
import { count, messageOf } from "../../shared/ui/words.js";
import { blankDrawing, copyOf, isBlank, isSame, resized, rowsOf, withRows } from "./drawing.js";
import { SavedMaps } from "./saved-maps.js";

/** @import { Message } from "../../lab/parts/controls.js" */
/** @import { Workspace } from "../../lab/workspace.js" */
/** @import { RunPlan } from "../../generated/api.js" */
/** @import { Drawing } from "./drawing.js" */

/** @typedef {{before: Drawing, after: Drawing, typed?: boolean}} Edit */

export const MAX_CHARACTERS = 100_000;
const DRAFTS = "lab:drafts";
/** Where one text used to be stored, with no word of its map. */
const ONE_DRAFT = "lab:typed";

export class MapEditor {
  maps = new SavedMaps();
  /** @type {Edit[]} */
  past = [];
  /** @type {Edit[]} */
  future = [];
  /** @type {Record<string, string>} What is typed under Rows, Columns and Slip, until it is taken. */
  boxes = {};
  /** @type {Message | null} */
  message = this.maps.damaged ? { text: "A saved map was damaged, and has been set aside." } : null;
  /** @type {Record<string, string | undefined>} Text in the box, by the map that it belongs to. */
  #drafts = loadForTab(DRAFTS, (stored) => ({ ...stored })) ?? {};

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
    this.draft = loadForTab(ONE_DRAFT, String) || this.draft;
    saveForTab(ONE_DRAFT, "");
    if (workspace.editorOpen) this.readDraft();
  }

  /** @returns {Drawing} */
  get drawing() {
    const { workspace } = this;
    return workspace.given.map ? workspace.only(workspace.given, "rules") : this.maps.own;
  }

  get draft() {
    return this.#drafts[String(this.drawing.map)];
  }

  set draft(text) {
    this.#drafts[String(this.drawing.map)] = text === this.drawing.map ? undefined : text;
    saveForTab(DRAFTS, this.#drafts);
  }

  /** @param {RunPlan} plan */
  open({ settings, rules }) {
    const world = /** @type {any} */ (rules);
    this.edit(settings.map ? this.workspace.only(settings, "rules") : copyOf(world));
  }

  /** @param {Drawing} drawing one of the visitor's, or one from elsewhere that isn't saved yet */
  edit(drawing) {
    const { workspace, maps } = this;
    if (!isSame(drawing, this.drawing)) this.message = null;
    this.boxes = {};
    workspace.set(isSame(drawing, maps.own) ? maps.own : drawing, "rules");
    workspace.editorOpen = true;
    if (!workspace.training) workspace.say("news", "Draw a world, then train an agent in it.");
    this.readDraft();
  }

  /** @param {Drawing} before */
  amend(before) {
    if (before.map && isSame(before, this.maps.own)) this.maps.keep(this.drawing, false);
  }

  get unplayable() {
    const { given, plan } = this.workspace;
    return Boolean(given.map && plan.errors.map);
  }

  /**
   * @param {Drawing} after
   * @param {{beside?: boolean, typed?: boolean}} [how] `beside` keeps the present map as well
   */
  change(after, { beside = false, typed = false } = {}) {
    if (isSame(this.drawing, after)) return;
    this.past.push({ before: this.drawing, after, typed });
    this.future = [];
    this.#settle(after, beside);
  }

  /** @type {(drawing: Drawing, beside: boolean) => void} */
  #settle(drawing, beside) {
    const kept = this.maps.keep(drawing, beside || !isSame(this.drawing, this.maps.own));
    const text = "This browser blocks storage, so copy a link to keep this map.";
    this.message = kept ? null : { text, tone: "hint" };
    this.workspace.set(drawing, "rules");
    this.workspace.editorOpen = true;
  }

  /** @param {Edit[]} edits The last of them, unless another map has been opened since. */
  latest(edits) {
    return edits.at(-1)?.after.map === this.drawing.map ? edits.at(-1) : undefined;
  }

  /** @type {(from: Edit[], to: Edit[]) => void} */
  takeBack(from, to) {
    const edit = this.latest(from);
    // Text that never became a map goes first.
    const stray = this.draft !== undefined && !edit?.typed;
    this.draft = undefined;
    this.message = null;
    if (stray || !edit) return;
    const { before, after } = edit;
    from.pop();
    to.push({ before: after, after: before });
    // A setting that has been changed in the form since then stays as it is.
    const drawing = { ...this.drawing };
    for (const name of Object.keys({ ...before, ...after })) {
      if (drawing[name] === after[name]) drawing[name] = before[name];
    }
    this.#settle(withRows(drawing, rowsOf(drawing)), false);
  }

  /** A box hands over its value when it loses the focus, which is too late for a stroke. */
  takeBoxes() {
    const { rows, columns, slip } = this.boxes;
    this.boxes = {};
    if (slip !== undefined) this.change({ ...this.drawing, slip: Number(slip) });
    if (!rows && !columns) return;
    const old = rowsOf(this.drawing);
    const height = Number(rows || old.length);
    const width = Number(columns || old[0].length);
    if (isBlank(this.drawing)) return this.change(blankDrawing(height, width));
    const result = resized(old, height, width);
    this.change(withRows(this.drawing, result.rows));
    if (result.news) this.message = { text: result.news, tone: "hint" };
  }

  /**
   * Text in the box becomes the map as soon as it can be read, so that what trains is on show.
   * @returns {Promise<Reading | undefined>} nothing, if there is no text or it has changed since
   */
  async readDraft() {
    const text = this.draft;
    if (!text?.trim()) return;
    const reading = await read(text);
    if (text !== this.draft) return;
    update(() => {
      if (!reading.map) this.message = { ...reading.message, tone: "hint" }; // it may be half typed
      if (!reading.map || reading.map.join("\n") === this.drawing.map) return;
      this.draft = undefined;
      // A spell of typing is one edit, which leaves the map from before it among the visitor's.
      const spell = Boolean(this.latest(this.past)?.typed);
      if (spell) this.takeBack(this.past, []);
      this.change(withRows(this.drawing, reading.map), { beside: !spell, typed: true });
      this.draft = text;
      this.message = reading.message;
    });
    return reading;
  }

  /** @param {string} text another map altogether, with none of this one's rewards */
  async paste(text) {
    const { map, message } = await read(text);
    update(() => {
      if (map) this.change({ map: map.join("\n") }, { beside: true });
      else this.draft = text.replace(/\r\n?/g, "\n"); // where it can be mended
      this.message = message;
    });
  }
}

/** @typedef {{map?: string[], message: Message, notice: string}} Reading */

/**
 * Have the server read a map. One that lacks its start or its goal has both rows and a fault.
 * @param {string} text
 * @returns {Promise<Reading>}
 */
async function read(text) {
  /** @type {{map?: string[], notices?: string[], fault?: string}} */
  const {
    map,
    notices = [],
    fault = "",
  } = await post("/api/lab/map", { text: text.slice(0, MAX_CHARACTERS + 1) }).catch((error) => ({
    ...(error instanceof RequestError && error.problem),
    fault: messageOf(error),
  }));
  const mend = `${fault} Mend the text, or press Undo to drop it.`;
  if (!map) return { message: { text: mend, tone: "error" }, notice: "" };
  const size = `Read a map of ${count(map.length, "row")} and ${count(map[0].length, "column")}.`;
  const words = [size, ...notices, fault].join(" ").trim();
  const tone = words === size ? undefined : "hint";
  return { map, message: { text: words, tone }, notice: notices.length ? words : "" };
}
