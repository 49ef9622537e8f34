/** The games' tabs, and their presets as a course: what to look for in each, and the next. */

import { followAddress } from "../address.js";
import { html, nothing } from "../rendering.js";
import { state, workspaceOf } from "../state.js";
import { choice } from "./controls.js";

/** @import { Workspace } from "../workspace.js" */

/** @param {Workspace} chosen */
export function menu(chosen) {
  const tabs = state.workspaces.map((workspace) => {
    const busy = workspace.training && workspace !== chosen;
    return [
      workspace.name,
      html`${workspace.view.title}${busy ? html`<small>training…</small>` : ""}`,
    ];
  });
  return html`
    <section class="menu" aria-label="Experiments" data-part="menu">
      ${choice("game", "Game", Object.fromEntries(tabs), chosen.name, switchTo)}
      ${state.workspaces.map(presets)}
    </section>`;
}

/** @param {string} game */
function switchTo(game) {
  const left = workspaceOf();
  const next = workspaceOf(game);
  Object.assign(state, { game, notice: "" });
  left.editorOpen = false;
  next.visited = true;
  if (!left.training || next.training) return;
  next.say("news", `${left.view.title} goes on training in its own tab.`);
}

/** @param {Workspace} workspace */
function presets({ name, game, preset: charted, editor, editing }) {
  const cards = game.presets.map((preset, index) => {
    const opens = preset.chapter !== game.presets[index - 1]?.chapter;
    return html`
      <li>${opens ? html`<span>${preset.chapter}</span>` : nothing}
        <a class="button" href="#${preset.link}" aria-current=${preset === charted && !editing} @click=${follow}
          ><b>${preset.title}</b> ${preset.question}</a>
      </li>`;
  });
  return html`<ol class="presets" ?hidden=${name !== state.game}>${cards}${editor?.card()}</ol>`;
}

/** @param {Workspace} workspace */
export function lesson({ preset, editing }) {
  if (!preset || editing) return nothing;
  const course = state.workspaces.flatMap(({ game }) => game.presets);
  const next = course[course.indexOf(preset) + 1];
  return html`
    <p class="lesson" data-part="lesson"><b>${preset.title}. </b>${preset.lesson}
      ${next && html`<a href="#${next.link}" @click=${follow}>Next: ${next.title}</a>`}
    </p>`;
}

/**
 * A preset trains afresh, even if it is on the chart already.
 * @param {MouseEvent & {currentTarget: HTMLAnchorElement}} event
 */
function follow(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { hash } = event.currentTarget;
  if (location.hash !== hash) history.pushState(null, "", hash);
  followAddress({ afresh: true });
}
