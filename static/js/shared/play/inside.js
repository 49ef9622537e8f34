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

/**
 * @template State
 * @param {Controller<State>} controller its root holds the `inside` macro
 * @param {AgentPicker} picker
 * @param {View<State>} view
 * @returns {() => void} paints it again, when one of the view's own controls has changed
 */
export function showTable(controller, picker, view) {
  const panel = part(controller.root, "inside", HTMLDetailsElement);
  const status = part(panel, "inside-status");
  const body = part(panel, "inside-body");
  const slider = part(panel, "moment-slider", HTMLInputElement);
  const marked = part(panel, "show-mistakes", HTMLInputElement);
  const chart = new Chart(part(panel, "curve"));
  const abortRequest = restartable();
  /** @type {{inside: Inside, request: string} | null} */
  let loaded = null;
  let loading = "";
  /** @type {number | null} The snapshot on show, which the board uses only when asked to. */
  let snapshot = null;
  let lastSubject = "";
  /** @type {number | null} The labels that the picture was painted with, unless it is stale. */
  let painted = null;
  const numbers = foldedTable(
    "The agent's table",
    () => (loaded && view.table?.(loaded.inside, controller.now.state)) ?? "",
  );

  function repaint() {
    painted = null;
    update();
  }

  function update() {
    if (!panel.open) return;
    const { now } = controller;
    if (!now.attempt.helped) controller.noteHelp();
    const { key, index, labels = 0 } = view.locate(now.state);
    // While another table loads, the last one's picture mustn't pass for it.
    const subject = `${key} ${picker.choice.agent}`;
    if (subject !== lastSubject) body.classList.add("stale");
    lastSubject = subject;
    const choice = { game: view.game, key, ...picker.choice, snapshot };
    const request = JSON.stringify(choice);
    const inside = loaded?.request === request ? loaded.inside : null;
    if (!inside?.learned[index - inside.first]) {
      if (request !== loading) load({ ...choice, around: index }, request);
      return;
    }
    abortRequest();
    loading = "";
    if (painted !== labels) paint(inside);
    painted = labels;
    body.classList.remove("stale");
    view.follow(inside, now);
    showValues(inside, index - inside.first);
  }

  /**
   * @param {InsideRequest} question
   * @param {string} request what it is known by
   */
  async function load(question, request) {
    const signal = abortRequest();
    loading = request;
    if (!loaded) status.textContent = "Opening the agent's table…";
    try {
      const fresh = view.fresh?.(controller.now.state);
      const inside = await (fresh ?? post("/api/agents/inside", question, { signal }));
      if (signal.aborted) return;
      loaded = { inside, request };
    } catch (error) {
      if (signal.aborted) return;
      loaded = null;
      body.hidden = true;
      status.replaceChildren(...withRetry(error, update));
    }
    loading = "";
    if (loaded) repaint();
  }

  /** @param {Inside} inside */
  function paint(inside) {
    const { record } = inside;
    const moment = snapshot === null ? record : record.snapshots[snapshot];
    const trained = count(moment.episodes, picker.episode);
    // A table that was trained elsewhere comes with no record of how.
    const when = record.episodes ? `, after ${trained}` : "";
    const agent = picker.agent;
    status.textContent = `${agent?.title ?? "The new agent"}${when}.`;
    body.hidden = false;
    view.paint(inside, controller.now.state, marked.checked);
    numbers.refresh();

    const { positions, optimal } = moment.grade;
    // With only one move, there is none to get wrong.
    const hasChoice = inside.learned[0].length > 1;
    part(panel, "marking").hidden = !hasChoice;
    const wrong = Math.round(positions * (1 - optimal));
    const winnable = view.game === "sunflower" ? " that can be won" : "";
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
    slider.max = String(stops);
    slider.value = String(snapshot ?? stops);
    slider.ariaValueText = `After ${trained}`;
    const skill = hasChoice ? `: a best move in ${percent(optimal)} of positions` : "";
    part(panel, "moment").textContent = `After ${trained}${skill}`;

    part(panel, "curve").hidden = !record.episodes;
    if (record.episodes) drawCurve(record.curve, moment.episodes);
  }

  /**
   * @param {TableRecord["curve"]} curve
   * @param {number} episodes where to put the dot
   */
  function drawCurve(curve, episodes) {
    // A curve that does all its rising at the very start needs a log scale to show it.
    const last = curve.x.length - 1;
    const log = curve.x[curve.y.findIndex((y) => y >= curve.y[last])] < curve.x[last] / 10;
    const [x, y] = [curve.x, curve.y].map((values) => values.slice(log && !curve.x[0] ? 1 : 0));
    const reached = x.findLastIndex((at) => at <= episodes);
    const dot = Math.max(0, reached);
    chart.draw({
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
  function showValues({ learned, best_play, own_play, policy }, row) {
    const holder = part(panel, "values");
    if (controller.finished) {
      holder.textContent = "The game is over, so there is no move to value.";
      return;
    }
    const actions = view
      .actions(controller.now.state)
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
      (i) => (actions[i].action === policy[row] ? "chosen" : ""),
    );
    holder.replaceChildren(values);
  }

  if (view.table) part(panel, "view-table").append(numbers.element);
  slider.oninput = () => {
    snapshot = slider.value === slider.max ? null : Number(slider.value);
    update();
  };
  part(panel, "use-snapshot").onclick = () => {
    picker.onPick({ agent: picker.choice.agent, snapshot });
    reveal(part(controller.root, "stage"));
  };
  marked.onchange = repaint;
  const followPicker = () => {
    snapshot = picker.choice.snapshot;
    update();
  };
  picker.box.addEventListener("shown", followPicker);
  panel.addEventListener("toggle", update);
  controller.watch(update);
  followPicker();
  return repaint;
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
