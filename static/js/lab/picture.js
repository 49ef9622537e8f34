/** The agent on show: its table as a picture, at any moment of training, and the referee's grade. */

import { html, part } from "../shared/ui/dom.js";
import { foldedTable, table } from "../shared/ui/tables.js";
import { count, number } from "../shared/ui/words.js";
import { PLANNER_NOTE } from "./form.js";

/** @import { Bench } from "./bench.js" */
/** @import { Move, Painter, Scene } from "./game.js" */
/** @import { View } from "./link.js" */
/** @import { Agent, Run, Table } from "./run.js" */

/** @typedef {{run: Run, caption: string, table: Table, walk: Move[]}} Interjection */
/** @typedef {{element: HTMLElement, paint: Painter, painted: unknown[], rules?: unknown}} Panel */

const HEADINGS = ["Position", "Its move", "Value", "A best move"];

export class Picture {
  /** @type {Map<string, Panel>} By game and place. */
  #panels = new Map();
  /** @type {Bench | null} */
  #bench = null;
  /** @type {Run | null} */
  #run = null;
  /** @type {number | null} The frame on show, or null for the latest. */
  #moment = null;
  /** @type {Interjection | null} */
  #interjection = null;
  /** @type {unknown} */
  #tabled;
  #table = foldedTable("The agent's moves", () => this.#numbers());

  /**
   * @param {HTMLElement} root
   * @param {(view: View) => void} onChange given whatever the visitor changed that a link holds
   */
  constructor(root, onChange) {
    this.root = root;
    this.timeline = part(root, "timeline", HTMLInputElement);
    this.seeds = part(root, "seed-on-show", HTMLSelectElement);
    this.marked = part(root, "show-mistakes", HTMLInputElement);
    this.quartered = part(root, "show-moves", HTMLInputElement);
    this.abreast = part(root, "show-all", HTMLInputElement);
    this.marked.onchange = () => onChange({});
    this.quartered.onchange = () => onChange({ cells: this.quartered.checked ? "moves" : "" });
    this.abreast.onchange = () => onChange({ maps: this.abreast.checked ? "all" : "" });
    this.timeline.oninput = () => {
      const { value, max } = this.timeline;
      this.#moment = value === max ? null : Number(value);
      onChange({});
    };
    // A presenter's remote sends these keys.
    root.addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[event.key];
      if (!by || event.altKey || !root.matches(":has(.projected)")) return;
      event.preventDefault();
      event.stopPropagation();
      this.timeline.stepUp(by);
      this.timeline.dispatchEvent(new Event("input"));
    });
    part(root, "picture-table").append(this.#table.element);
  }

  /** @returns {Agent | null} */
  get agent() {
    const frame = this.#run?.frames.at(this.#moment ?? -1);
    return this.#run && frame ? { run: this.#run, frame } : null;
  }

  /** @param {Interjection | null} interjection to show in place of the latest frame */
  interject(interjection) {
    this.#interjection = interjection;
    if (this.#bench) this.#paint(this.#bench);
  }

  /** @param {Bench} bench */
  show(bench) {
    const { root } = this;
    const { game, shown: run, view, schema } = bench;
    if (run !== this.#run || run?.state === "training") this.#moment = null;
    [this.#bench, this.#run] = [bench, run];
    this.quartered.checked = view.cells === "moves";
    this.abreast.checked = view.maps === "all";
    part(root, "all-switch").hidden = bench.runs.length < 2;
    part(root, "trained").hidden = part(root, "timeline-row").hidden = !run;
    this.#paint(bench);
    this.#offerSeeds(bench);

    const frame = this.agent?.frame;
    const verdict = part(root, "verdict");
    const grade = frame
      ? game.verdict(frame.grade, run?.about?.rules)
      : "There is nothing to grade yet.";
    verdict.replaceChildren(html("b", {}, "The referee: "), grade);
    verdict.classList.toggle("mastered", Boolean(frame && game.mastered(frame.grade)));
    const plans = run && !run.source && schema.algorithmOf(run.settings)?.plans;
    part(root, "planner").textContent = plans ? `This is a planner. ${PLANNER_NOTE}` : "";

    const frames = run?.frames ?? [];
    const noun = bench.episodeOf(run?.settings ?? bench.form.settings);
    part(root, "moment").textContent = `After ${count(frame?.episodes ?? 0, noun)}`;
    part(root, "scrubber").hidden = Boolean(run?.source);
    this.timeline.disabled = frames.length < 2;
    this.timeline.max = String(Math.max(1, frames.length - 1));
    this.timeline.value = String(this.#moment ?? this.timeline.max);
    if (frame !== this.#tabled) this.#table.refresh();
    this.#tabled = frame;
  }

  /** @param {Bench} bench */
  #paint(bench) {
    const { runs, chosen, shown, labels, schema } = bench;
    const abreast = this.abreast.checked && runs.length > 1 && runs.some((run) => run === chosen);
    const episodes = this.#moment === null ? Number.POSITIVE_INFINITY : this.agent?.frame.episodes;
    /** @param {Run} run */
    const frameOf = (run) =>
      run === chosen
        ? this.agent?.frame
        : run.frames.findLast((frame) => frame.episodes <= Number(episodes));

    const subjects = abreast ? runs : [chosen];
    const panels = subjects.map((_, place) => this.#panel(bench, place));
    for (const panel of this.#panels.values()) panel.element.hidden = !panels.includes(panel);
    part(this.root, "photo").dataset.panels = String(panels.length);

    for (const [place, run] of subjects.entries()) {
      const settings = run?.settings ?? bench.form.settings;
      const aside = run && this.#interjection?.run === run ? this.#interjection : null;
      const [frame, rules] = [run ? frameOf(run) : undefined, schema.rulesOf(settings)];
      const alike = runs.filter((other) => schema.sameRules(other.settings, settings));
      // One picture shows every run's route. Several are there to compare their values.
      const routed = abreast || !run || !frame ? [] : alike.includes(run) ? alike : [run];
      const routes = routed.flatMap((other) => {
        const [policy, index] = [frameOf(other)?.policy, runs.indexOf(other)];
        return policy
          ? { policy, label: labels[index], series: index + 1, own: other === run }
          : [];
      });
      const panel = panels[place];
      this.#draw(panel, rules, {
        table: aside?.table ?? frame,
        marked: this.marked.checked,
        quartered: this.quartered.checked,
        peers: abreast ? alike.flatMap((other) => frameOf(other) ?? []) : [],
        routes,
        walk: aside?.walk,
      });

      const gamma = run && !run.source && schema.valueOf(settings, "gamma");
      const details = [
        run && (run.source || labels[runs.indexOf(run)]),
        run === chosen && shown !== chosen && `seed ${shown?.seed}`,
        typeof gamma === "number" && !labels[0]?.includes("γ") && `γ ${number(gamma)}`,
      ];
      const caption = /** @type {HTMLElement} */ (panel.element.firstChild);
      caption.textContent = aside?.caption ?? details.filter(Boolean).join(" · ");
      if (frame && !aside && !run?.source) {
        const when = count(frame.episodes, bench.episodeOf(settings));
        caption.append(html("span", {}, ` · after ${when}`));
      }
      caption.classList.toggle("live", Boolean(aside));
    }
  }

  /**
   * @param {Bench} bench
   * @param {number} place
   */
  #panel({ game, name }, place) {
    let panel = this.#panels.get(`${name} ${place}`);
    if (panel) return panel;
    const holder = html("div", { class: "picture" });
    const element = html("figure", {}, html("figcaption"), holder, html("ul", { class: "legend" }));
    part(this.root, "photo").append(element);
    panel = { element, paint: game.picture(holder), painted: [] };
    this.#panels.set(`${name} ${place}`, panel);
    return panel;
  }

  /** @type {(panel: Panel, rules: unknown, scene: Scene) => void} */
  #draw(panel, rules, scene) {
    const { table, marked, quartered, peers = [], routes = [] } = scene;
    const lines = routes.flatMap(({ policy, label }) => [policy, label]);
    const wanted = [
      JSON.stringify(rules),
      table,
      marked,
      quartered,
      panel.element.clientWidth,
      ...peers,
      ...lines,
    ];
    const { painted } = panel;
    if (wanted.length === painted.length && wanted.every((each, i) => each === painted[i])) return;
    // The same rules keep their identity, so that a board needn't draw its ground again.
    if (wanted[0] !== painted[0]) panel.rules = rules;
    panel.painted = wanted;
    panel.element.lastElementChild?.replaceChildren(...panel.paint(panel.rules, scene));
  }

  /** @param {Bench} bench */
  #offerSeeds({ game, chosen, shown }) {
    const done = chosen?.state === "training" ? [] : [...(chosen?.results.values() ?? [])];
    this.seeds.hidden = done.length < 2;
    const options = done
      .sort((a, b) => a.seed - b.seed)
      .map(
        ({ seed, grade }) =>
          new Option(`Seed ${seed}: ${game.outcome(grade, chosen?.about?.rules)}`, `${seed}`),
      );
    this.seeds.replaceChildren(...options);
    this.seeds.value = String(shown?.seed);
  }

  #numbers() {
    if (!this.agent || !this.#bench) return table(HEADINGS, []);
    const { run, frame } = this.agent;
    const [{ game }, rules, wrong] = [this.#bench, run.about?.rules, new Set(frame.mistakes)];
    const rows = frame.policy.flatMap((action, state) => {
      const move = game.actionNames(rules, state)[action];
      const [value, best] = [number(frame.q[state][action]), wrong.has(state) ? "no" : "yes"];
      return move ? [[game.stateName(rules, state), move, value, best]] : [];
    });
    return table(HEADINGS, rows);
  }
}
