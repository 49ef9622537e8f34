/** What a tab remembers through a reload. The address holds one chart, and this holds the rest. */

import { post, RequestError } from "../shared/api.js";
import { loadForTab, saveForTab } from "../shared/storage/store.js";
import { isRefusal, readLink, writeLink } from "./link.js";
import { uploadedRun } from "./parts/upload.js";
import { Run } from "./run.js";
import { state, workspaceOf } from "./state.js";

const KEY = "lab:session";

/** Settings are stored as links, which the server checks as it reads them. */
export function remember() {
  const benches = state.workspaces.map(({ name, link, given, aside, chosen }) => ({
    chart: link,
    form: writeLink(name, [given]),
    aside: aside.map((run) => run.link),
    showsFile: Boolean(chosen?.source),
  }));
  saveForTab(KEY, { game: state.game, editing: workspaceOf().editing, benches });
}

/** Throws if the server can't be reached, and then nothing stored has been touched. */
export async function recall() {
  const page = loadForTab(KEY, ({ game, editing, benches }) => ({
    game,
    editing,
    all: [...benches],
  }));
  if (!page) return;
  for (const result of await Promise.allSettled(page.all.map(recallWorkspace))) {
    if (result.status === "fulfilled") continue;
    if (result.reason instanceof RequestError && !isRefusal(result.reason)) throw result.reason;
    // A value that fails to parse is set aside.
    loadForTab(KEY, () => {
      throw result.reason;
    });
  }
  state.game = workspaceOf(page.game).name;
  workspaceOf().editorOpen = page.editing === true;
}

/** @param {{chart: string, form: string, aside: string[], showsFile: boolean}} stored */
async function recallWorkspace(stored) {
  const [chart, form, ...aside] = await Promise.all([
    stored.chart ? readLink(stored.chart) : null,
    readLink(stored.form),
    ...stored.aside.map(readLink),
  ]);
  const { game } = form;
  const workspace = workspaceOf(game);
  workspace.fill(form.runs[0]);
  workspace.aside = aside.map(({ runs }) => new Run(runs[0]));
  workspace.open(chart?.runs ?? []);
  for (const run of workspace.runs) run.recalled = true;
  workspace.choose(workspace.runs.find(({ link }) => link === stored.form) ?? workspace.chosen);
  workspace.display = chart?.view ?? {};

  // Unlike a run, a table from a file can't be trained again, so it is stored whole.
  const file = loadForTab(`lab:table:${game}`, (value) => value);
  if (!file) return;
  const plan = await post("/api/lab/plan", { game, settings: file.settings }, { onBusy() {} });
  workspace.uploaded = uploadedRun(plan, file);
  if (stored.showsFile) workspace.choose(workspace.uploaded);
}
