/** The one menu of experiments, by game, and what to look for in the chosen one. */

import { followAddress } from "../address.js";
import { html, nothing } from "../rendering.js";
import { state, update, workspaceOf } from "../state.js";
import { options } from "./controls.js";

/** @import { LabPreset } from "../../generated/api.js" */
/** @import { Workspace } from "../workspace.js" */
/** @import { InputEvent } from "./controls.js" */

/** An option's value is a preset's link, or else a game's name and one of these. */
const [OWN, EDITOR] = ["own", "editor"];

const allPresets = () => state.workspaces.flatMap(({ game }) => game.presets);

/** @param {Workspace} chosen */
export function menu(chosen) {
  const opening = state.opening && allPresets().find(({ link }) => `#${link}` === location.hash);
  const preset = opening || chosen.experiment;
  const value = preset?.link ?? `${chosen.name} ${chosen.editing ? EDITOR : OWN}`;
  const groups = state.workspaces.map((workspace) => {
    const { name, game, view, editor, training } = workspace;
    const entries = {
      ...Object.fromEntries(game.presets.map(({ link, title }) => [link, title])),
      ...(editor && { [`${name} ${EDITOR}`]: editor.title }),
      [`${name} ${OWN}`]: `${view.title}: your own`,
    };
    const busy = training && workspace !== chosen ? " (training…)" : "";
    return html`<optgroup label=${view.title + busy}>${options(entries, value)}</optgroup>`;
  });
  return html`
    <div class="field menu">
      <label for="experiment">Experiment</label>
      <select id="experiment" data-part="menu" @input=${onPick}>${groups}</select>
    </div>`;
}

/** @param {InputEvent} event */
function onPick({ target: { value } }) {
  const preset = allPresets().find(({ link }) => link === value);
  if (preset) return begin(preset);
  const [game, entry] = value.split(" ");
  update(() => {
    switchTo(game);
    state.open.settings = entry === OWN;
    if (entry === EDITOR) workspaceOf().editor?.begin();
  });
}

/** @param {string} game */
function switchTo(game) {
  const left = workspaceOf();
  const next = workspaceOf(game);
  Object.assign(state, { game, notice: "", opening: null });
  left.editorOpen = false;
  next.visited = true;
  next.own = true;
  if (!left.training || next.training) return;
  next.say("news", `${left.view.title} goes on training meanwhile.`);
}

/** @param {Workspace} workspace */
export function lesson({ experiment, runs, chosen }) {
  if (!experiment || chosen?.source) return nothing;
  const course = allPresets();
  const next = course[course.indexOf(experiment) + 1];
  /** @param {MouseEvent} event */
  const onNext = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    begin(next);
  };
  const link = next && html`<a href="#${next.link}" @click=${onNext}>Next: ${next.title}</a>`;
  return html`
    <p class="lesson" data-part="lesson"><b>${experiment.question}</b>
      ${runs.length ? html`${experiment.lesson} ${link}` : nothing}
    </p>`;
}

/**
 * A preset trains afresh, even if it is on the chart already.
 * @param {LabPreset} preset
 */
function begin({ link }) {
  if (location.hash !== `#${link}`) history.pushState(null, "", `#${link}`);
  state.open.settings = false;
  followAddress({ afresh: true });
}
