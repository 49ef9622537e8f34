/** The chart's card: the curves, the list of runs, and the ways to share them. */

import { embedButton } from "../../shared/embedding.js";
import { Chart } from "../../shared/ui/chart.js";
import { copyInto } from "../../shared/ui/copy.js";
import { html as element } from "../../shared/ui/dom.js";
import { download } from "../../shared/ui/download.js";
import { count, number } from "../../shared/ui/words.js";
import { chartOf } from "../chart-data.js";
import { csv } from "../files.js";
import { MAX_RUNS } from "../link.js";
import { meanError, suitable } from "../prediction.js";
import { afterRender, hasChanged, html, live } from "../rendering.js";
import { state, update } from "../state.js";
import { button, onValue, options } from "./controls.js";
import { figureTools, projection } from "./projector.js";

/** @import { Run } from "../run.js" */
/** @import { Workspace } from "../workspace.js" */

const MAX_SMOOTHING = 25;
const MIN_HEIGHT = 150;
const stacked = matchMedia("(max-width: 699.9px)");
const holder = element("div", { "data-part": "chart" });
const chart = new Chart(holder);
/** What Copy link has to say. It holds the link in a box, for a browser with no clipboard. */
const shared = element("p", { role: "status" });

/** @type {(workspace: Workspace, labels: string[]) => unknown} */
export function curves(workspace, labels) {
  const { name, runs, aside, link, chosen } = workspace;
  if (hasChanged("shared", [link, chosen?.source])) shared.replaceChildren();
  if (!runs.length) {
    return html`
      <section class="card curves empty" aria-label="Learning curves" data-part="curves">
        <svg viewBox="0 0 120 60" aria-hidden="true"><path class="axes" d="M2 2v56h116"/><path class="best" d="M4 8h112"/><path d="M4 56c14 0 14-4 20-18s16-26 92-27"/></svg>
        <p>Press <b>Train</b> to see how fast it learns, and how near it comes to the best possible.</p>
      </section>`;
  }
  const clear = () =>
    update(() => {
      history.pushState(null, "", location.pathname);
      workspace.open([]);
      workspace.say("news", "Cleared. Your browser's Back button brings the runs back.");
    });
  const bringBack = () => update(() => workspace.bringBack());
  return html`
    <section class="card curves stack" aria-label="Learning curves" data-part="curves">
      ${figure(workspace, labels)}
      <ul class="runs" aria-label="Runs" data-part="runs">${runs.map((run, i) => row(workspace, run, i, labels[i]))}</ul>
      <div class="actions">
        ${button("share", "Copy link", "share", () => share(workspace))}
        ${button("csv", "CSV", "download", () => download(`${name}-curves.csv`, csv(runs, labels)))}
        ${button("clear", "Clear", "reset", clear)}
      </div>
      ${button("bring-back", "Overlay the earlier runs too", "", bringBack, { hidden: !aside.length || runs.length === MAX_RUNS })}
      <div class="status">${shared}</div>
    </section>`;
}

/** @type {(workspace: Workspace, labels: string[]) => unknown} */
function figure(workspace, labels) {
  const { view, runs, display } = workspace;
  const plays = runs.some((run) => !run.plan.planner_round);
  const all = suitable(Object.keys(view.measures), runs);
  const telling = all.filter((name) => plays || !view.measures[name].played);
  const offered = telling.length ? telling : all;
  const usual =
    plays || offered[0] === "error" || !offered.includes("estimate") ? offered[0] : "estimate";
  const rounds = [...new Set(runs.map((run) => `${workspace.episodeOf(run.plan)}s`))].join(" or ");
  const axes = {
    episodes: `by ${rounds}`,
    "log-episodes": `by ${rounds} (log)`,
    steps: "by steps",
    "log-steps": "by steps (log)",
  };
  // A link may ask for something that isn't on offer.
  const name = offered.includes(display.chart) ? display.chart : usual;
  const axis = Object.hasOwn(axes, display.axis) ? display.axis : "episodes";
  const smooth = Math.max(1, Math.min(MAX_SMOOTHING, Number(display.smooth) | 1));
  const { spec, note } = chartOf(workspace, labels, { name, axis, smooth, rounds });
  afterRender(() => {
    const frame = holder.closest(".figure") ?? holder;
    // On a phone it shares the screen's height with the board.
    const room = document.documentElement.clientHeight * (stacked.matches ? 0.27 : 0.45);
    const fitting = Math.max(MIN_HEIGHT, Math.min(room, 0.65 * frame.clientWidth));
    const height = state.projected === "chart" ? 0.66 * frame.clientHeight : Math.round(fitting);
    const zoom = Number.parseFloat(getComputedStyle(frame).fontSize) / 16;
    if (hasChanged("chart", [JSON.stringify(spec), height, zoom]))
      chart.draw({ ...spec, height, zoom });
  });
  /** @param {string} key */
  const choose = (key) =>
    onValue((value) => Object.assign(display, { [key]: value.replace(/^1$/, "") }));
  const titles = Object.fromEntries(offered.map((each) => [each, view.measures[each].title]));
  return html`
    <div class="figure ${projection("chart")}" data-part="figure">
      <div data-part="photo">${holder}<p class="small" data-part="chart-note" ?hidden=${!note}>${note}</p></div>
      <div class="pair">
        <select aria-label="What to chart" @input=${choose("chart")}>${options(titles, name)}</select>
        <select aria-label="Along the bottom" @input=${choose("axis")}>${options(axes, axis)}</select>
      </div>
      <div class="figure-tools">
        <label class="field scrub">Smoothing<input type="range" min="1" max=${MAX_SMOOTHING} step="2" .value=${live(String(smooth))} @input=${choose("smooth")}></label>
        ${figureTools("chart")}
      </div>
    </div>`;
}

/** @type {(workspace: Workspace, run: Run, index: number, label: string) => unknown} */
function row(workspace, run, index, label) {
  const choose = () =>
    update(() => {
      workspace.choose(run);
      workspace.fill(run.plan);
    });
  return html`
    <li .style=${`border-left-color: var(--series-${index + 1})`}>
      <button type="button" aria-pressed=${run === workspace.chosen} @click=${choose}><b>${label}</b> <span>${outcomeOf(workspace, run)}</span></button>
      <button type="button" aria-label="Remove ${label}" @click=${() => update(() => workspace.remove(run))}>✕</button>
    </li>`;
}

/** @type {(workspace: Workspace, run: Run) => string} */
function outcomeOf({ view }, run) {
  const { state, results, seeds, finishedSeeds } = run;
  if (state === "queued") return "to come";
  if (state === "training")
    return seeds > 1 ? `${number(finishedSeeds)} of ${count(seeds, "seed")} done` : "training";
  const ended = [...results.values()];
  const parts = [
    state === "stopped" && "stopped",
    run.diverged.length && "diverged",
    ended.some(({ exhausted }) => exhausted) && "out of budget",
    resultOf(view, run),
  ];
  return parts.filter(Boolean).join(", ");
}

/** @type {(view: Workspace["view"], run: Run) => string | undefined} */
function resultOf(view, { results, frames, plan, pooled, drawn }) {
  const ended = [...results.values()];
  const [last, lastMean] = [frames.at(-1), drawn[0].at(-1)];
  if (pooled) return lastMean && view.pooledOutcome?.(lastMean);
  if (ended.length < 2) return last && view.outcome(last, plan);
  if (plan.predicts) return meanError(ended);
  const masters = ended.filter(({ mastered }) => mastered).length;
  return `${masters} of ${count(ended.length, "seed")} ${view.mastery}`;
}

/** @param {Workspace} workspace */
async function share({ link, runs, chosen }) {
  if (chosen?.source) {
    const mend = "Send the file itself, or pick a run to share the chart.";
    return shared.replaceChildren(`${mend} A link can't hold “${chosen.source}”.`);
  }
  const address = new URL(`#${link}`, location.href).href;
  await copyInto(shared, "Link", address);
  if (runs.some((run) => run.state === "stopped"))
    shared.append(" It trains stopped runs to their end.");
  shared.append(embedButton(shared, address, 840));
}
