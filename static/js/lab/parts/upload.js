/** Opening a table that was trained elsewhere, to be graded, drawn and played like any other. */

import { post } from "../../shared/api.js";
import { saveForTab } from "../../shared/storage/store.js";
import { part } from "../../shared/ui/dom.js";
import { html } from "../rendering.js";
import { Run } from "../run.js";
import { update } from "../state.js";
import { button, focusOn, panel, showWorkspace, status } from "./controls.js";

/** @import { MarkedTable, RunPlan } from "../../generated/api.js" */
/** @import { Workspace } from "../workspace.js" */
/** @import { InputEvent } from "./controls.js" */

const MAX_MEGABYTES = 2;
const GUIDE = `${document.documentElement.dataset.root}/docs/gymnasium`;

/** @param {Workspace} workspace */
export function uploadPanel(workspace) {
  const { view, plan, uploaded, chosen, messages } = workspace;
  /** @param {InputEvent} event */
  const onFile = async ({ target }) => {
    const [file] = target.files ?? [];
    if (file)
      await open(workspace, file).catch((error) => update(() => workspace.fail("upload", error)));
    target.value = "";
  };
  const again = () => {
    focusOn("open-table"); // this button is about to go
    if (uploaded) show(workspace, uploaded, []);
  };
  // The input lists no endings, since iOS would grey out those that it doesn't know, such as .npy.
  const body = html`
    <div class="prose">
      <p>Choose its game and rules at the top of the page. For the one chosen now, a table has ${view.layout(plan)}</p>
      <p class="row">
        ${button("open-table", "Open a table", "", () => part(document, "table-file").click())}
        ${button("table-again", "Show my table again", "", again, { hidden: !uploaded || uploaded === chosen })}
      </p>
      <input type="file" data-part="table-file" hidden @change=${onFile}>
      ${status(messages.upload)}
      <p class="small">Save it with <code>numpy.save</code> or <code>numpy.savez</code>, or as CSV. The server reads it and keeps nothing. <a href=${GUIDE}>The Gymnasium guide</a> shows how to train one.</p>
    </div>`;
  const teaser = "Have one from your notebook graded, checked for bugs and played.";
  return panel("upload", "Bring your own table", teaser, body, { hidden: !plan.states });
}

/** @type {(workspace: Workspace, file: File) => Promise<void>} */
async function open(workspace, file) {
  if (file.size > MAX_MEGABYTES * 2 ** 20) {
    throw new Error(`That file is over ${MAX_MEGABYTES} MB, and no table here is so large.`);
  }
  update(() => workspace.say("upload", "Reading it…"));
  const { name, given } = workspace;
  const plan = await workspace.currentPlan();
  if (!plan) throw new Error(workspace.messages.news.text);
  const [fault] = Object.values(workspace.only(plan.errors, "rules"));
  if (fault) throw new Error(fault);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const body = { ...plan.rule_settings, name: file.name, base64 };
  const { table, notices, findings } = await post(`/api/lab/${name}/table`, body);
  const opened = { source: file.name, table, findings: findings.map(({ message }) => message) };
  saveForTab(`lab:table:${name}`, { ...opened, settings: plan.settings });
  show(workspace, uploadedRun(plan, opened), notices, given);
}

/** @type {(workspace: Workspace, run: Run, notices: string[], form?: Workspace["given"]) => void} */
function show(workspace, run, notices, form) {
  update(() => {
    workspace.uploaded = run;
    workspace.choose(run);
    workspace.fill(run.plan, form);
    const opened = [`Opened “${run.source}”.`, ...notices].join(" ");
    workspace.say("news", opened, notices.length ? "hint" : undefined);
    workspace.say("upload", "");
  });
  showWorkspace();
}

/** @type {(plan: RunPlan, file: {source: string, table: MarkedTable, findings?: string[]}) => Run} */
export const uploadedRun = (plan, { source, table, findings = [] }) =>
  Object.assign(new Run(plan), { source, findings, state: "done", frames: [table] });
