/** The line that tells how training is going, with the buttons that stop it or hurry it. */

import { motion, part } from "../../shared/ui/dom.js";
import { afterRender, html, nothing } from "../rendering.js";
import { state, update } from "../state.js";
import { button, status } from "./controls.js";

/** @import { Workspace } from "../workspace.js" */

/** @param {Workspace} workspace */
export function news(workspace) {
  const { runs, training, display, messages } = workspace;
  const progress = runs.find((run) => run.state === "training")?.progress;
  const slow = training && display.pace === "slow" && motion(1);
  const skip = () => update(() => delete display.pace);
  const stop = () =>
    update(() => {
      for (const run of runs) run.stop();
      workspace.say("news", "Stopped. What it has learned so far is yours to try.");
    });
  // A keyboard user shouldn't lose their place when a button goes away.
  const focused = document.activeElement;
  afterRender(() => {
    if (!focused?.matches(".news [hidden]")) return;
    part(part(document, "news"), "status").focus({ preventScroll: true });
  });
  const urgent = training || state.notice || messages.news?.tone;
  return html`
    <div class="news ${urgent ? "urgent" : ""}" data-part="news">
      ${state.notice && html`<p class="notice" role="alert">${state.notice}</p>`}
      ${status(messages.news)}
      <progress aria-label="Training progress" ?hidden=${!training} value=${progress || nothing}></progress>
      ${button("skip-ahead", "Skip ahead", "end", skip, { hidden: !slow })}
      ${button("stop", "Stop", "pause", stop, { hidden: !training })}
      ${findings(workspace)}
    </div>`;
}

/** @param {Workspace} workspace */
function findings({ chosen, view, editing }) {
  if (editing || !chosen?.findings.length) return nothing;
  return html`
    <div class="notice findings" role="status" data-part="findings">
      ${chosen.findings.map((text) => html`<p><b>Finding:</b> ${text}</p>`)}
      <p class="small">States are the table's rows, counted from 0. It has ${view.layout(chosen.plan)}</p>
    </div>`;
}
