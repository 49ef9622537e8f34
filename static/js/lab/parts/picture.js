/** The agent on show: its table as a picture, at any moment of training, and the referee's grade. */

import { html as element, part } from "../../shared/ui/dom.js";
import { foldedTable, table } from "../../shared/ui/tables.js";
import { count, messageOf, number } from "../../shared/ui/words.js";
import { afterRender, hasChanged, html, kept, live, nothing } from "../rendering.js";
import { state, update, workspaceOf } from "../state.js";
import { laidOut } from "../view.js";
import { button, onValue, options, scrollUpTo, toggle } from "./controls.js";
import { PLANNER_NOTE } from "./form.js";
import { watch } from "./play.js";
import { figureTools, presenterKeys, projection } from "./projector.js";

/** @import { Run } from "../run.js" */
/** @import { Workspace } from "../workspace.js" */

const numbers = foldedTable("The agent's moves", () => movesOf(workspaceOf()));

/** @type {(workspace: Workspace, labels: string[]) => unknown} */
export function picture(workspace, labels) {
  const { runs, chosen, shown, frame, display, editing } = workspace;
  const abreast = display.maps === "all" && runs.length > 1 && runs.some((run) => run === chosen);
  const subjects = editing ? [] : abreast ? runs : [chosen];
  const last = Math.max(1, (shown?.frames.length ?? 0) - 1);
  const moment = workspace.moment ?? last;
  /** @param {number} to */
  const scrub = (to) => {
    workspace.moment = to < last && !shown?.unfinished ? Math.max(0, to) : null;
  };
  const keys = presenterKeys((by) => update(() => scrub(moment + by)));
  const noun = workspace.episodeOf(shown?.plan ?? workspace.plan);
  return html`
    <section class="agent" aria-label="The agent" data-part="agent" ?hidden=${editing}>
      <div class="figure ${projection("table")}" data-part="figure" @keydown=${state.projected ? keys : nothing}>
        <div class="panels" data-part="photo" data-panels=${subjects.length}>
          ${subjects.map((run, place) => figure(workspace, run, place, abreast, labels))}
        </div>
        <div class="figure-tools" ?hidden=${!shown}>
          <label class="field scrub" ?hidden=${shown?.source}>
            <span data-part="moment">After ${count(frame?.episodes ?? 0, noun)}</span>
            <input type="range" min="0" max=${last} data-part="timeline" ?disabled=${Number(shown?.frames.length) < 2}
              .value=${live(String(moment))} @input=${onValue((to) => scrub(Number(to)))}>
          </label>
          ${figureTools("table")}
        </div>
      </div>
    </section>`;
}

/**
 * The referee's grade, and what can be done with the agent.
 * @param {Workspace} workspace
 */
export function grading(workspace) {
  const { view, runs, chosen, shown, frame, display, editing } = workspace;
  const uploaded = { hidden: Boolean(shown?.source) };
  const predicts = Boolean(shown?.plan.predicts);
  const { has_steps: hasSteps, states } = shown?.plan ?? workspace.plan;
  const ungraded = predicts || !states;
  // The chart has the mean of the seeds, but a grade is one table's.
  const whose = chosen && chosen.seeds > 1 ? `, on seed ${shown?.seed} alone` : "";
  /** @type {(name: string, value: string) => (on: boolean) => unknown} */
  const show = (name, value) => (on) => Object.assign(display, { [name]: on ? value : "" });
  afterRender(() => hasChanged("numbers", [frame]) && numbers.refresh());
  return html`
    <section class="stack trained" aria-label="Its grade" ?hidden=${editing}>
      <p class="verdict ${frame?.mastered ? "mastered" : ""}" data-part="verdict" ?hidden=${!shown}><b>${view.judge ?? "The referee"}${whose}: </b>${
        shown && frame ? view.verdict(frame, shown.plan) : "There is nothing to grade yet."
      }</p>
      <p class="notice" data-part="trouble" ?hidden=${!frame?.trouble}>${frame?.trouble}</p>
      <p class="small" data-part="planner" ?hidden=${!shown?.plan.planner_round || uploaded.hidden}>This is a planner. ${PLANNER_NOTE}</p>
      <div class="actions">
        ${button("watch", view.watch ?? "Watch it play", "agent", watch, { disabled: !workspace.agent, hidden: !view.arena || !shown || predicts })}
        ${button("open-steps", "Step by step", "step", () => openPanel("steps", "next"), { hidden: uploaded.hidden || !hasSteps })}
        ${button("open-keep", "Keep it", "download", () => openPanel("keep", "save-agent"), { hidden: uploaded.hidden || !shown })}
      </div>
      <div class="row switches" ?hidden=${!shown}>
        ${toggle("show-mistakes", "Mark its mistakes", state.marked, (marked) => Object.assign(state, { marked }), { hidden: ungraded })}
        ${view.everyMove && toggle("show-moves", view.everyMove, display.cells === "moves", show("cells", "moves"), { hidden: predicts })}
        ${toggle("show-all", "Side by side", display.maps === "all", show("maps", "all"), { hidden: runs.length < 2 })}
        ${seedMenu(workspace)}
      </div>
      <div class="numbers" ?hidden=${!shown || ungraded}>${numbers.element}</div>
    </section>`;
}

/** @type {(name: string, control: string) => void} */
function openPanel(name, control) {
  update(() => Object.assign(state.open, { [name]: true }));
  part(part(document, name), control).focus({ preventScroll: true });
  scrollUpTo(part(document, name));
}

/** @type {(workspace: Workspace, run: Run | null, place: number, abreast: boolean, labels: string[]) => unknown} */
function figure(workspace, run, place, abreast, labels) {
  const { name, view, runs, chosen, shown, moment, frame: chosenFrame } = workspace;
  const plan = run?.plan ?? workspace.plan;
  /** @param {Run} other Its table at the moment on show. */
  const frameOf = (other) =>
    other === chosen
      ? chosenFrame
      : other.frames.findLast(
          (each) => moment === null || each.episodes <= Number(chosenFrame?.episodes),
        );
  const frame = run ? frameOf(run) : undefined;
  const replay = workspace.replay?.run === run ? workspace.replay : null;
  const alike = runs.filter((other) => workspace.sameRules(other.plan, plan));
  // One picture shows every run's route. Several are there to compare their values.
  const routed = abreast || !run || !frame ? [] : alike.includes(run) ? alike : [run];
  const routes = routed.flatMap((other) => {
    const policy = frameOf(other)?.policy;
    const index = runs.indexOf(other);
    if (other.plan.predicts) return [];
    return policy ? { policy, label: labels[index], series: index + 1, own: other === run } : [];
  });
  const peers = abreast ? alike.flatMap((other) => frameOf(other) ?? []) : [];
  const table = replay?.table ?? frame;
  const everyMove = workspace.display.cells === "moves";
  const switches = plan.predicts ? {} : { marked: state.marked, everyMove };

  const key = `picture ${name} ${place}`;
  const { holder, legend, draw } = kept(key, () => {
    const holder = element("div", { class: "picture" });
    return { holder, legend: element("ul", { class: "legend" }), draw: view.picture(holder) };
  });
  afterRender(() => {
    const inputs = [
      plan.rules,
      plan.predicts,
      switches,
      labels,
      holder.clientWidth,
      view.stateName(plan, 0),
    ];
    const tables = [table, ...peers, ...routes.map(({ policy }) => policy)];
    if (!hasChanged(key, [JSON.stringify(inputs), ...tables])) return;
    legend.replaceChildren(
      ...draw(plan, { ...switches, table, peers, routes, walk: replay?.walk }),
    );
  });

  const gamma = run && !run.source && plan.values.gamma;
  const details = [
    run && (run.source || labels[runs.indexOf(run)]),
    run === chosen && Number(run?.seeds) > 1 && `seed ${shown?.seed}`,
    typeof gamma === "number" && !labels[0]?.includes("γ") && `γ ${number(gamma)}`,
  ];
  const when = frame && !run?.source && count(frame.episodes, workspace.episodeOf(plan));
  const caption = [
    details.filter(Boolean).join(" · "),
    when ? html`<span> · after ${when}</span>` : "",
  ];
  return html`<figure><figcaption class=${replay ? "live" : ""}>${replay?.caption ?? caption}</figcaption>${holder}${legend}</figure>`;
}

/** @param {Workspace} workspace */
function seedMenu(workspace) {
  const { view, chosen, shown, coming } = workspace;
  if (!chosen || chosen.unfinished || chosen.results.size < 2) return nothing;
  const seeds = [...chosen.results.values()]
    .sort((a, b) => a.seed - b.seed)
    .map((result) => [result.seed, `Seed ${result.seed}: ${view.outcome(result, chosen.plan)}`]);
  const choose = onValue((seed) => showSeed(workspace, chosen, Number(seed)));
  return html`<select aria-label="Seed on show" @input=${choose}>${options(Object.fromEntries(seeds), (coming ?? shown)?.seed)}</select>`;
}

/** @type {(workspace: Workspace, chosen: Run, seed: number) => Promise<void>} */
async function showSeed(workspace, chosen, seed) {
  const run = seed === chosen.seed ? chosen : chosen.alone(seed);
  workspace.coming?.stop();
  workspace.coming = run;
  /** @param {string} text */
  const onWait = (text) => update(() => workspace.say("news", text, "hint"));
  const failure = run !== chosen && (await run.train(onWait).then(() => null, messageOf));
  update(() => {
    if (workspace.coming !== run) return;
    workspace.coming = null;
    if (failure) return workspace.say("news", failure, "error");
    Object.assign(workspace, { shown: run, moment: null });
    workspace.say("news", `Showing seed ${seed}.`);
  });
}

/** @param {Workspace} workspace */
function movesOf({ view, shown, frame }) {
  const headings = ["Position", "Its move", "Value", "A best move"];
  if (!shown?.plan.states || !frame) return table(headings, []);
  const wrong = new Set(frame.mistakes);
  const rows = frame.policy.flatMap((action, at) => {
    const move = view.actionNames(shown.plan, at)[action];
    const value = number(frame.q[at][action]);
    return move
      ? [[laidOut(view.stateName(shown.plan, at)), move, value, wrong.has(at) ? "no" : "yes"]]
      : [];
  });
  return table(headings, rows);
}
