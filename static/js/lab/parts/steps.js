/** Step mode: a run's updates one at a time, with the sums written out. */

import { html as element } from "../../shared/ui/dom.js";
import { capitalised, number } from "../../shared/ui/words.js";
import { afterRender, hasChanged, html, kept, nothing } from "../rendering.js";
import { state } from "../state.js";
import { END } from "../stepper.js";
import { laidOut } from "../view.js";
import { button, iconButton, panel, status } from "./controls.js";
import { presenterKeys, projection, toggleFullScreen } from "./projector.js";

/** @import { WorkedUpdate } from "../../generated/api.js" */
/** @import { Stepper } from "../stepper.js" */
/** @import { Workspace } from "../workspace.js" */

/** @param {Workspace} workspace */
export function stepsPanel(workspace) {
  const stepper = state.stepper?.plan.game === workspace.name ? state.stepper : null;
  const noun = capitalised(stepper?.noun ?? "episode");
  const step = stepper?.batch?.updates[stepper.at];
  const shown = stepper && step && lecture(workspace, stepper, step);
  /** @param {number} by */
  const move = (by) => stepper?.press(() => (by > 0 ? stepper.next : stepper.previous));
  const toEnd = () => stepper?.press(() => stepper.next && { ...stepper.next, nth: END });
  /** @param {Event & {target: HTMLFormElement}} event */
  const jump = (event) => {
    event.preventDefault();
    stepper?.jump(event.target.episode.valueAsNumber);
  };
  const body = html`
    <div class="steps ${projection("steps")}" @keydown=${presenterKeys(move)}>
      <div class="transport">
        ${iconButton("previous", "Previous update", "back", () => move(-1))}
        ${button("next", "Next", "step", () => move(1))}
        ${button("episode-end", `${noun}’s end`, "end", toEnd)}
      </div>
      <div class="row spread jumps">
        <form class="row" @submit=${jump}>
          <label class="row">${noun} <input type="number" name="episode" required min="1"
            max=${stepper?.plan.values.episodes ?? nothing} .value=${step?.episode ?? 1}></label>
          <button>Go</button>
        </form>
        ${button("project", "Full screen", "expand", toggleFullScreen("steps"), { pressed: state.projected === "steps" })}
      </div>
      ${status(stepper?.message, shown?.announcement)}
      ${shown?.template}
    </div>`;
  // A table from a file has no training to step through, and weights have no single updates.
  const { plan } = workspace.shown ?? workspace;
  const hidden = Boolean(workspace.shown?.source) || !plan.has_steps || !("steps" in state.open);
  return panel("steps", "Step by step", "One update at a time, with the sums.", body, { hidden });
}

/** @type {(name: string, label: string, value: string, chosen?: boolean) => unknown} */
const tile = (name, label, value, chosen) =>
  html`<div class=${chosen ? "chosen" : ""} ?hidden=${!value}><dt>${label}</dt><dd data-part=${name}>${laidOut(value)}</dd></div>`;

/** @type {(workspace: Workspace, stepper: Stepper, step: WorkedUpdate) => {template: unknown, announcement: string}} */
function lecture({ name, view }, { plan, places, at, noun, table }, step) {
  const { episode, state: from, reward, next_state, note, working } = step;
  // A prediction's update is of the state. It has a move only if it comes from a step there.
  const action = plan.predicts && step.kind !== "step" ? null : step.action;
  const { holder, point } = kept(`steps ${name}`, () => {
    const holder = element("div", { class: "stage" });
    return { holder, point: view.pointer?.(holder) };
  });
  if (hasChanged("step", [table])) afterRender(() => point?.(plan, from, action, table));
  const moves = view.actionNames(plan, from);
  const chosen = action === null ? "" : (moves[action] ?? "");
  const place = `${capitalised(noun)} ${number(episode)}, update ${number(places[at].nth + 1)}`;
  const [before, after] = [step.old, step.new].map(number);
  const template = html`
    <div class="lecture" data-part="update">
      <div>
        ${point && holder}
        <dl class="tiles row-values">
          ${moves.map((move, i) => move && tile("value", move, number(table.q[from][i]), i === action))}
        </dl>
        <p class="small">These are the state's values after the update. ${view.stateNote}</p>
      </div>
      <div>
        <h3 data-part="place">${place}</h3>
        <p class="note" data-part="note">${note}</p>
        <dl class="tiles facts">
          ${tile("state", "State", view.stateName(plan, from))}
          ${tile("action", "Action", chosen)}
          ${tile("reward", "Reward", reward === null ? "" : number(reward))}
          ${tile("next-state", "Next state", next_state === null ? "" : view.stateName(plan, next_state))}
        </dl>
        <dl class="sums" data-part="working">
          ${working.map(({ rule, sum, value }) => html`<div><dt>${rule}</dt><dd>${sum && `${sum} = `}<b>${value}</b></dd></div>`)}
        </dl>
        <dl class="tiles change">${tile("old", "Old value", before)}${tile("new", "New value", after, true)}</dl>
      </div>
    </div>`;
  const made = `From ${view.stateName(plan, from)}${chosen && `, ${chosen}`}. The value goes from ${before} to ${after}.`;
  return { template, announcement: `${place}. ${note} ${made}` };
}
