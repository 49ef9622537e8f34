/** The Inside the agent panel: a table's values beside the true ones, and its training timeline. */

import { post } from "../api.js";
import { Chart } from "../ui/chart.js";
import { part, reveal } from "../ui/dom.js";
import { restartable } from "../ui/restartable.js";
import { withRetry } from "../ui/status.js";
import { foldedTable, table } from "../ui/tables.js";
import { count, decimal, number, percent } from "../ui/words.js";

/** @import { Controller } from "./controller.js" */
/** @import { Position } from "./history.js" */
/** @import { AgentPicker } from "./agent-picker.js" */
/** @import { Inside, InsideRequest, TableRecord } from "../../generated/api.js" */

/**
 * A game's own picture of a table.
 * @template State
 * @typedef {object} View
 * @property {InsideRequest["game"]} game
 * @property {(state: State) => {key: string, index: number, labels?: number}} locate its table and
 *   its row there; a change in `labels` calls for a fresh picture of the same table
 * @property {(state: State) => Promise<Inside> | undefined} [fresh] its table, if that is no
 *   shipped agent's
 * @property {(state: State) => {action: number, label: string, legal: boolean}[]} actions
 * @property {(inside: Inside, state: State, marked: boolean) => void} paint
 * @property {(inside: Inside, position: Position<State>) => void} follow
 * @property {(inside: Inside, state: State) => HTMLTableElement} [table] its text alternative
 */

/** @template State */
export class InsidePanel {
  /** @type {Inside | null} */
  #inside = null;
  /** @type {number | null} The snapshot on show, which the board uses only when asked to. */
  #snapshot = null;
  #shown = "";
  #wanted = "";
  #subject = "";
  /** @type {number | null} The labels that the picture was painted with, unless it is stale. */
  #painted = null;
  #abortRequest = restartable();

  /**
   * @param {Controller<State>} controller its root holds the `inside` macro
   * @param {AgentPicker} picker
   * @param {View<State>} view
   */
  constructor(controller, picker, view) {
    this.controller = controller;
    this.picker = picker;
    this.view = view;
    this.panel = part(controller.root, "inside", HTMLDetailsElement);
    this.status = part(this.panel, "inside-status");
    this.slider = part(this.panel, "moment-slider", HTMLInputElement);
    this.marked = part(this.panel, "show-mistakes", HTMLInputElement);
    this.curve = new Chart(part(this.panel, "curve"));
    const asTable = view.table;
    this.table =
      asTable &&
      foldedTable("The agent's table", () =>
        asTable(/** @type {Inside} */ (this.#inside), controller.now.state),
      );
    if (this.table) part(this.panel, "view-table").append(this.table.element);

    this.slider.oninput = () => {
      this.#snapshot = this.slider.value === this.slider.max ? null : Number(this.slider.value);
      this.#update();
    };
    part(this.panel, "use-snapshot").onclick = () => {
      picker.onPick({ agent: picker.choice.agent, snapshot: this.#snapshot });
      reveal(part(controller.root, "stage"));
    };
    this.marked.onchange = () => this.repaint();
    const followPicker = () => {
      this.#snapshot = picker.choice.snapshot;
      this.#update();
    };
    picker.box.addEventListener("shown", followPicker);
    this.panel.addEventListener("toggle", () => this.#update());
    controller.watch(() => this.#update());
    followPicker();
  }

  repaint() {
    this.#painted = null;
    this.#update();
  }

  #update() {
    if (!this.panel.open) return;
    const { now } = this.controller;
    if (!now.attempt.helped) this.controller.noteHelp();
    const { key, index, labels = 0 } = this.view.locate(now.state);
    // While another table loads, the last one's picture mustn't pass for it.
    const subject = `${key} ${this.picker.choice.agent}`;
    if (subject !== this.#subject) part(this.panel, "inside-body").classList.add("stale");
    this.#subject = subject;
    const choice = { game: this.view.game, key, ...this.picker.choice, snapshot: this.#snapshot };
    const wanted = JSON.stringify(choice);
    const inside = this.#inside;
    if (!inside || wanted !== this.#shown || !inside.learned[index - inside.first]) {
      if (wanted !== this.#wanted) this.#load({ ...choice, around: index }, wanted);
      return;
    }
    this.#abortRequest();
    this.#wanted = "";
    if (this.#painted !== labels) this.#paint(inside);
    this.#painted = labels;
    part(this.panel, "inside-body").classList.remove("stale");
    this.view.follow(inside, now);
    this.#showValues(inside, index - inside.first);
  }

  /**
   * @param {InsideRequest} body
   * @param {string} wanted
   */
  async #load(body, wanted) {
    const signal = this.#abortRequest();
    this.#wanted = wanted;
    if (!this.#inside) this.status.textContent = "Opening the agent's table…";
    try {
      const fresh = this.view.fresh?.(this.controller.now.state);
      const inside = await (fresh ?? post("/api/agents/inside", body, { signal }));
      if (signal.aborted) return;
      this.#inside = inside;
    } catch (error) {
      if (signal.aborted) return;
      this.#wanted = "";
      this.#inside = null;
      part(this.panel, "inside-body").hidden = true;
      this.status.replaceChildren(...withRetry(error, () => this.#update()));
      return;
    }
    this.#shown = wanted;
    this.#wanted = "";
    this.repaint();
  }

  /** @param {Inside} inside */
  #paint(inside) {
    const { panel, picker } = this;
    const { record } = inside;
    const moment = this.#snapshot === null ? record : record.snapshots[this.#snapshot];
    const trained = count(moment.episodes, picker.episode);
    // A table that was trained elsewhere comes with no record of how.
    const when = record.episodes ? `, after ${trained}` : "";
    const agent = picker.box.hidden ? undefined : picker.find(picker.choice.agent);
    this.status.textContent = `${agent?.title ?? "The new agent"}${when}. Games played with this open count as helped.`;
    part(panel, "inside-body").hidden = false;
    this.view.paint(inside, this.controller.now.state, this.marked.checked);
    this.table?.refresh();

    const { positions, optimal } = moment.grade;
    const wrong = Math.round(positions * (1 - optimal));
    const winnable = this.view.game === "sunflower" ? " that can be won" : "";
    part(panel, "mistake-count").textContent = wrong
      ? `It misses the best move in ${number(wrong)} of the ${number(positions)} positions${winnable}.`
      : `It finds a best move in all ${number(positions)} positions${winnable}.`;
    part(panel, "limit").textContent = [
      describeLimit(record),
      agent?.bug ? "That is, it would without its bug." : "",
      record.settings.shaping
        ? "The real worth leaves out the extra rewards that guided this agent's training."
        : "",
    ].join(" ");

    // The slider's last stop is the finished table, so a snapshot of that needs no stop.
    const stops = record.snapshots.filter(({ episodes }) => episodes < record.episodes).length;
    part(panel, "timeline").hidden = part(panel, "use-snapshot").hidden = !stops;
    part(panel, "no-timeline").hidden = stops > 0;
    this.slider.max = String(stops);
    this.slider.value = String(this.#snapshot ?? stops);
    this.slider.ariaValueText = `After ${trained}`;
    part(panel, "moment").textContent =
      `After ${trained}: a best move in ${percent(optimal)} of positions`;

    part(panel, "curve").hidden = !record.episodes;
    if (record.episodes) this.#drawCurve(record.curve, moment.episodes);
  }

  /**
   * @param {TableRecord["curve"]} curve
   * @param {number} episodes where to put the dot
   */
  #drawCurve(curve, episodes) {
    // A curve that does all its rising at the very start needs a log scale to show it.
    const last = curve.x.length - 1;
    const log = curve.x[curve.y.findIndex((y) => y >= curve.y[last])] < curve.x[last] / 10;
    const [x, y] = [curve.x, curve.y].map((values) => values.slice(log && !curve.x[0] ? 1 : 0));
    const reached = x.findLastIndex((at) => at <= episodes);
    const dot = Math.max(0, reached);
    this.curve.draw({
      title: "Learning curve",
      x: { label: curve.x_label, log },
      y: { label: curve.y_label },
      series: [
        { label: "During training", x, y },
        { label: "On show", x: [x[dot]], y: [y[dot]], style: "dots" },
      ],
      height: 280,
    });
  }

  /**
   * @param {Inside} inside
   * @param {number} row
   */
  #showValues({ learned, best_play, own_play, policy }, row) {
    const holder = part(this.panel, "values");
    if (this.controller.finished) {
      holder.textContent = "The game is over, so there is no move to value.";
      return;
    }
    const actions = this.view
      .actions(this.controller.now.state)
      .filter(({ action, legal }) => legal || action === policy[row]);
    const truths = own_play ? [own_play, best_play] : [best_play];
    const values = table(
      [
        "Move",
        "Its guess",
        ...(own_play ? ["Worth, if it keeps exploring", "Worth, at best"] : ["Really worth"]),
      ],
      actions.map(({ action, label, legal }) => [
        action === policy[row] ? `${label} ✓ chosen` : label,
        decimal(learned[row][action]),
        ...truths.map((truth) => (legal ? decimal(truth[row][action]) : "illegal")),
      ]),
    );
    const chosen = actions.findIndex(({ action }) => action === policy[row]);
    values.tBodies[0].rows[chosen]?.classList.add("chosen");
    holder.replaceChildren(values);
  }
}

/** @param {TableRecord} record */
function describeLimit({ limit: { discount, epsilon, temperature } }) {
  const value =
    discount === 1
      ? "A value is the total reward to expect after a move."
      : `A value is the reward to expect after a move, shrunk by ${discount} for each step of waiting.`;
  const exploring = temperature
    ? `at temperature ${number(temperature)}`
    : epsilon && `with ${percent(epsilon)} of its moves at random`;
  return exploring
    ? `${value} This method never stops exploring (${exploring}), so its guesses settle on what moves are worth to a player who keeps exploring, not to a perfect one.`
    : `${value} With enough practice of every move, its guesses settle on what moves are worth to a perfect player, which the referee works out exactly.`;
}
