/** The form of settings. It shows those that the server says have an effect. */

import { part } from "../../shared/ui/dom.js";
import { html, live, nothing } from "../rendering.js";
import { state, update, workspaceOf } from "../state.js";
import { choice, focusOn, icon, onValue, options, showWorkspace, toggle } from "./controls.js";
import { fieldsOf } from "./fields.js";

/** @import { RunPlan } from "../../generated/api.js" */
/** @import { Settings } from "../run.js" */
/** @import { Workspace } from "../workspace.js" */
/** @import { InputEvent } from "./controls.js" */
/** @import { Field } from "./fields.js" */

export const PLANNER_NOTE = "It is given the rules, and works the values out without playing.";

/** @param {Workspace} workspace */
export function settingsForm(workspace) {
  const fields = fieldsOf(workspace);
  /** @param {string} name */
  const group = (name) =>
    fields
      .filter((field) => (field.group ?? "more") === name)
      .map((field) => field.control?.(workspace) ?? control(workspace, field));
  /** @param {Event} event */
  const onSubmit = (event) => {
    event.preventDefault();
    train(workspace);
  };
  return html`
    <form class="card settings" autocomplete="off" novalidate aria-labelledby="settings" data-part="${workspace.name}-settings" @submit=${onSubmit}>
      <h2 id="settings">Set it yourself</h2>
      <div class="groups">
        <div class="stack">${group("what")}</div>
        <div class="stack">${group("how")}</div>
        <div class="stack">
          ${group("length")}
          <div class="actions"><button class="primary">${icon("play")}Train</button></div>
        </div>
      </div>
      <details><summary>More settings</summary><div class="more">${group("more")}</div></details>
    </form>`;
}

/** @type {(workspace: Workspace, field: Field) => unknown} */
function control(workspace, field) {
  const { name, label } = field;
  const { given, plan } = workspace;
  const value = given[name] ?? plan.values[name];
  const hidden = !plan.applicable.includes(name);
  /** @param {string | boolean} chosen */
  const choose = (chosen) => change(workspace, name, chosen);
  if (field.type === "boolean") return toggle(name, label, value === true, choose, { hidden });
  if (!field.options) return box(workspace, field);
  const hint = hintsFor(plan)[name] ?? field.hint;
  const menu = html`
    <label for="setting-${name}">${label}</label>
    <select id="setting-${name}" name=${name} ?disabled=${hidden} @input=${onValue(choose)}>
      ${options(field.options, value)}
    </select>`;
  return html`
    <div class=${field.chips ? "" : "field"} ?hidden=${hidden}>
      ${field.chips ? choice(name, label, field.options, value, choose, { hidden }) : menu}
      <p class="small about" ?hidden=${!hint}>${hint}</p>
    </div>`;
}

/** @type {(workspace: Workspace, field: Field) => unknown} */
function box(workspace, field) {
  const { name, type, min, max } = field;
  const stops = field.stops === "all" ? [...Array(max + 1).keys()].slice(min) : (field.stops ?? []);
  const { typed, given, plan, view } = workspace;
  const text = typed[name] ?? String(given[name] ?? plan.values[name] ?? "");
  const disabled = !plan.applicable.includes(name);
  // A value that comes with the rules shows in grey, so that it is plain which have been changed.
  const usual = plan.values[name] ?? view.spelledOut?.(plan)[name] ?? field.unset ?? "";
  /** @param {InputEvent} event */
  const onType = ({ target }) =>
    update(() => {
      target.setCustomValidity("");
      const value = type === "string" ? target.value : target.valueAsNumber;
      if (target.validity.valid) change(workspace, name, target.value ? value : undefined);
      workspace.typed[name] = target.value;
    });
  const gaps = stops.map((stop) => Math.abs(stop - Number(text)));
  const onSlide = onValue((index) =>
    change(workspace, name, Math.min(stops[Number(index)], plan.limits[name] ?? max)),
  );
  // The slider is a second way to fill in the box, so keyboards and screen readers skip it.
  const slider = html`
    <input type="range" min="0" max=${gaps.length - 1} tabindex="-1" aria-hidden="true" ?disabled=${disabled}
      .value=${live(String(gaps.indexOf(Math.min(...gaps))))} @input=${onSlide}>`;
  // The discount stays in view even when it is the recipe's to choose.
  return html`
    <div class="field ${stops.length ? "slider" : ""}" ?hidden=${disabled && name !== "gamma"}>
      <span><label for="setting-${name}">${field.label}</label> <span class="small">${hintsFor(plan)[name] ?? field.hint}</span></span>
      ${stops.length ? slider : ""}
      <input id="setting-${name}" name=${name} type=${type === "string" ? "text" : "number"} ?disabled=${disabled}
        min=${min} max=${max} step=${type === "integer" ? 1 : "any"}
        pattern=${field.pattern ?? nothing} inputmode=${field.pattern ? "numeric" : nothing}
        placeholder=${typeof usual === "number" ? +usual.toFixed(4) : usual} .value=${live(text)} @input=${onType}>
    </div>`;
}

/** @type {(plan: RunPlan) => Record<string, string>} */
function hintsFor({ recipe, target, planner_round: round }) {
  if (!target) return { recipe, episodes: "at most: it stops when it is done" };
  return {
    recipe,
    algorithm: `${round ? `${PLANNER_NOTE} ` : ""}Each update aims at: ${target}.`,
    episodes: round ? `${round}s at most: it stops once settled` : "how long it trains",
  };
}

/** @type {(workspace: Workspace, name: string, value?: Settings[string]) => void} */
function change(workspace, name, value) {
  const before = workspace.given;
  // Another recipe brings its own way of learning.
  workspace.set({ [name]: value }, name === "recipe" ? "learning" : undefined);
  workspace.editor?.amend(before);
}

/**
 * Train what the form holds, or show what is wrong with it.
 * @param {Workspace} workspace
 */
export async function train(workspace) {
  const { editor } = workspace;
  const fromEditor = document.activeElement?.closest(".editor");
  await state.opening;
  update(() => Object.assign(state, { notice: "" }));
  if (workspace.editing && !(await editor?.takeTyped())) return;
  const plan = await workspace.currentPlan();
  if (!plan || editor?.refuses(plan) || !isValid(workspace, plan)) return;
  update(() => {
    workspace.editorOpen = false;
    // Back leads to any runs that have to make way.
    const pushedAside = workspace.add(plan);
    if (pushedAside && workspace === workspaceOf()) history.pushState(null, "", location.href);
  });
  if (fromEditor) focusOn("stop");
  showWorkspace();
}

/**
 * The browser points at the first mistake, whether it or the server found it.
 * @type {(workspace: Workspace, plan: RunPlan) => boolean}
 */
function isValid(workspace, { errors }) {
  if (workspace === workspaceOf()) {
    const form = part(document, `${workspace.name}-settings`, HTMLFormElement);
    for (const input of form.querySelectorAll("input"))
      input.setCustomValidity(errors[input.name] ?? "");
    form.querySelector(":invalid")?.closest("details")?.setAttribute("open", "");
    if (!form.reportValidity()) return false;
  }
  const [error] = Object.values(errors);
  if (error) update(() => workspace.fail("news", error));
  return !error;
}
