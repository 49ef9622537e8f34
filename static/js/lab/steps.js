/** Step mode: a run's updates one at a time, with the sums written out. */

import { html, part } from "../shared/ui/dom.js";
import { Status } from "../shared/ui/status.js";
import { capitalised, messageOf, number } from "../shared/ui/words.js";
import { offerFullScreen } from "./projector.js";
import { tableAfter, updatesOf } from "./updates.js";

/** @import { Bench } from "./bench.js" */
/** @import { Pointer } from "./game.js" */
/** @import { Settings } from "./schema.js" */
/** @import { Batch } from "./updates.js" */

/** @typedef {{bench: Bench, settings: Settings, rules: unknown}} Subject */
/** @typedef {{episode: number, nth: number}} Place `nth` counts an episode's updates from 0 */

const END = -1;
/** Going back into a long episode fetches this many earlier updates too. */
const RUN_UP = 500;
/** @type {Batch} */
const NOTHING = { q: [], policy: null, updates: [], skipped: 0, cut: false, last: true };

export class Steps {
  /** @type {Map<string, Pointer>} */
  #pointers = new Map();
  /** @type {Subject | null} */
  #subject = null;
  #key = "";
  #batch = NOTHING;
  #at = 0;
  #task = new AbortController();
  /** Presses wait their turn, so none is lost while updates are on their way. */
  #presses = Promise.resolve();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.status = new Status(root);
    const jump = part(root, "jump", HTMLFormElement);
    this.episode = /** @type {HTMLInputElement} */ (jump.elements.namedItem("episode"));
    jump.onsubmit = (event) => {
      event.preventDefault();
      this.#start(this.episode.valueAsNumber);
    };
    const [back, on] = [
      () => this.#press(() => this.#previous),
      () => this.#press(() => this.#next),
    ];
    part(root, "previous").onclick = back;
    part(root, "next").onclick = on;
    part(root, "episode-end").onclick = () =>
      this.#press(() => this.#next && { ...this.#next, nth: END });
    offerFullScreen(root, () => {});
    // A presenter's remote sends these keys. Elsewhere on the page they belong to others.
    root.addEventListener("keydown", (event) => {
      const go = { ArrowLeft: back, PageUp: back, ArrowRight: on, PageDown: on }[event.key];
      if (!go || event.altKey || event.target === this.episode) return;
      event.preventDefault();
      event.stopPropagation();
      go();
    });
  }

  /** @param {Subject} subject */
  follow(subject) {
    const { bench, settings } = subject;
    const key = JSON.stringify({ game: bench.name, ...settings, seeds: 1 });
    if (key === this.#key) return;
    [this.#subject, this.#key, this.#batch] = [subject, key, NOTHING];
    this.episode.max = String(bench.schema.valueOf(settings, "episodes") ?? "");
    const noun = capitalised(bench.episodeOf(settings));
    for (const word of this.root.querySelectorAll("[data-noun]")) word.textContent = noun;
    part(this.root, "update").hidden = true;
    this.#start(1);
  }

  /** @param {number} episode */
  #start(episode) {
    this.#task.abort();
    this.#task = new AbortController();
    this.#press(() => ({ episode, nth: 0 }));
  }

  /** @param {() => Place | undefined} where is asked once the earlier presses are done */
  #press(where) {
    const { signal } = this.#task;
    this.#presses = this.#presses.then(() => {
      const place = !signal.aborted && where();
      return place ? this.#go(place, signal) : undefined;
    });
  }

  /**
   * @param {number} at an index in the batch
   * @returns {Place}
   */
  #placeOf(at) {
    const { updates, skipped } = this.#batch;
    const { episode } = updates[at];
    const first = updates.findIndex((update) => update.episode === episode);
    return { episode, nth: at - first + (first ? 0 : skipped) };
  }

  get #previous() {
    if (!this.#batch.updates.length) return undefined;
    if (this.#at) return this.#placeOf(this.#at - 1);
    const { episode, nth } = this.#placeOf(0);
    if (nth) return { episode, nth: nth - 1 };
    return episode > 1 ? { episode: episode - 1, nth: END } : undefined;
  }

  get #next() {
    const { updates, cut, last } = this.#batch;
    if (this.#at + 1 < updates.length) return this.#placeOf(this.#at + 1);
    if (last && !cut) return undefined;
    const { episode, nth } = this.#placeOf(this.#at);
    return cut ? { episode, nth: nth + 1 } : { episode: episode + 1, nth: 0 };
  }

  /**
   * Where a place is in the batch, or −1.
   * @param {Place} place
   */
  #find({ episode, nth }) {
    const { updates, skipped, cut } = this.#batch;
    const first = updates.findIndex((update) => update.episode === episode);
    const final = updates.findLastIndex((update) => update.episode === episode);
    if (nth === END) return cut && final === updates.length - 1 ? -1 : final;
    const at = first + nth - (first ? 0 : skipped);
    return first >= 0 && at >= first && at <= final ? at : -1;
  }

  /**
   * @param {Place} place
   * @param {AbortSignal} signal
   */
  async #go(place, signal) {
    const subject = /** @type {Subject} */ (this.#subject);
    const { bench, settings } = subject;
    const { episode, nth } = place;
    const noun = bench.episodeOf(settings);
    if (this.#find(place) < 0) {
      if (episode > 1) this.status.say(`Training up to ${noun} ${number(episode)}…`);
      /** @param {string} text */
      const onWait = (text) => this.status.say(text, "hint");
      const skip = nth === END ? END : Math.max(0, nth - RUN_UP);
      try {
        const batch = await updatesOf(bench.name, settings, { episode, skip }, { signal, onWait });
        if (!batch.updates.length)
          return this.status.say(`The run ends before that ${noun}.`, "hint");
        this.#batch = batch;
      } catch (error) {
        if (signal.aborted) return;
        return this.status.say(messageOf(error), "error", () => this.#press(() => place));
      }
    }
    // An episode may have made no update, and then the next one's first is shown.
    this.#at = Math.max(0, this.#find(place));
    this.status.say(this.#next ? "" : "That was the run's last update.");
    this.#draw(subject, noun);
  }

  /**
   * @param {Subject} subject
   * @param {string} noun
   */
  #draw({ bench: { game, name, schema }, rules, settings }, noun) {
    const update = this.#batch.updates[this.#at];
    const { episode, state, action, reward, next_state, working } = update;
    const plans = schema.algorithmOf(settings)?.plans;
    const blank = plans ? null : Number(schema.valueOf(settings, "initial_value"));
    const table = tableAfter(this.#batch, this.#at + 1, blank);
    const actions = game.actionNames(rules, state);
    const words = {
      place: `${capitalised(noun)} ${number(episode)}, update ${number(this.#placeOf(this.#at).nth + 1)}`,
      note: update.note,
      state: game.stateName(rules, state),
      action: actions[action] ?? "",
      reward: reward === null ? "" : number(reward),
      "next-state": next_state === null ? "" : game.stateName(rules, next_state),
      old: number(update.old),
      new: number(update.new),
    };
    for (const [label, text] of Object.entries(words)) part(this.root, label).textContent = text;
    this.episode.value = String(episode);
    const sums = working.map(({ rule, sum, value }) =>
      html(
        "div",
        {},
        html("dt", {}, rule),
        html("dd", {}, sum && `${sum} = `, html("b", {}, value)),
      ),
    );
    part(this.root, "working").replaceChildren(...sums);
    this.status.announce(
      `${words.place}. ${words.note} From ${words.state}, ${words.action}. The value goes from ${words.old} to ${words.new}.`,
    );

    const tiles = actions.flatMap((label, i) => {
      const cells = [html("dt", {}, label ?? ""), html("dd", {}, number(table.q[state][i]))];
      return label ? html("div", i === action ? { class: "chosen" } : {}, ...cells) : [];
    });
    part(this.root, "row-values").replaceChildren(...tiles);
    part(this.root, "update").hidden = false;
    const point = this.#pointers.get(name) ?? game.pointer(part(this.root, `${name}-step`));
    this.#pointers.set(name, point);
    point(rules, state, action, table);
  }
}
