/** Trains a chart's runs one after another, so that they take one place in the server's queue. */

import { count, messageOf } from "../shared/ui/words.js";
import { isRefusal } from "./link.js";
import { linger } from "./pace.js";
import { labelsOf } from "./parts/fields.js";
import { update, updateSoon } from "./state.js";

/** @import { Run } from "./run.js" */
/** @import { Workspace } from "./workspace.js" */

/** @param {Workspace} workspace */
export function trainNext(workspace) {
  const unfinished = workspace.training ? workspace.runs.filter((run) => run.unfinished) : [];
  const next = unfinished.find((run) => run.recalled && run === workspace.chosen) ?? unfinished[0];
  if (!next) workspace.trained = [];
  else if (unfinished.every((run) => run.state === "queued")) train(workspace, next);
}

/**
 * @param {Workspace} workspace
 * @param {Run} run
 */
async function train(workspace, run) {
  const { trained } = workspace;
  const sayTraining = () => {
    const all = trained.length + workspace.runs.filter((each) => each.unfinished).length;
    workspace.say("news", all > 1 ? `Training run ${trained.length + 1} of ${all}…` : "Training…");
  };
  /** @param {string} text */
  const onWait = (text) => update(() => workspace.say("news", text, "hint"));
  /** @param {boolean} framed */
  const onNews = (framed) => {
    sayTraining();
    // The first point is drawn at once.
    if (framed && run.frames.length === 1) update();
    else updateSoon();
    return framed && linger(workspace, run);
  };
  // What was on show before a reload stays there, as does a table from a file.
  if (!run.recalled && !workspace.chosen?.source) workspace.follow(run);
  sayTraining();
  try {
    if (await run.train(onWait, onNews)) update(() => finish(workspace, run));
  } catch (error) {
    update(() => fail(workspace, run, error));
  }
}

/** @type {(workspace: Workspace, run: Run) => void} */
function finish(workspace, run) {
  workspace.trained.push(run);
  if (workspace.training) return;
  workspace.display.pace = "";
  const cutShort = workspace.trained.find(
    (each) => each.diverged.length || each.ending?.timed_out || each.ending?.exhausted,
  );
  if (!cutShort) return workspace.say("news", summary(workspace.trained));
  const label = workspace.runs.length > 1 && labelsOf(workspace)[workspace.runs.indexOf(cutShort)];
  workspace.say("news", (label ? `${label}: ` : "") + whyCutShort(cutShort), "hint");
}

/** @type {(workspace: Workspace, run: Run, error: unknown) => void} */
function fail(workspace, run, error) {
  const unfinished = workspace.runs.filter((each) => each.unfinished);
  for (const each of unfinished) each.stop();
  const retry = () =>
    update(() => {
      for (const each of unfinished) if (each.state === "stopped") each.state = "queued";
    });
  if (isRefusal(error)) workspace.withdraw(run);
  const kept = run.frames.length ? " What it had learned by then is on show." : "";
  workspace.say("news", messageOf(error) + kept, "error", isRefusal(error) ? undefined : retry);
  workspace.display.pace = "";
}

/** @param {Run[]} runs */
function summary(runs) {
  const agents = runs.reduce((sum, run) => sum + run.finishedSeeds, 0);
  const steps = runs.reduce((sum, run) => sum + stepsOf(run), 0);
  const trained = `Trained ${count(agents, "agent")} in ${count(steps, "step")}.`;
  return `${trained} Change a setting to compare.`;
}

/** @param {Run} run */
function stepsOf({ pooled, results }) {
  if (pooled) return pooled.seeds * (pooled.mean.at(-1)?.steps ?? 0);
  return [...results.values()].reduce((sum, result) => sum + result.steps, 0);
}

/** @param {Run} run */
function whyCutShort({ about, results, pooled, finishedSeeds, seeds, ending, diverged }) {
  const [first] = diverged;
  if (first) return (seeds > 1 ? `Seed ${first.seed}: ` : "") + first.trouble;
  const learned = "This is what was learned by then.";
  const begun = finishedSeeds < seeds ? `, with ${finishedSeeds} of ${seeds} seeds begun` : "";
  if (ending?.timed_out) return `The lab's time for one run ran out${begun}. ${learned}`;
  const cut = [...results.values()].filter((result) => result.exhausted);
  const which = seeds > 1 && !pooled ? ` for ${cut.length} of ${seeds} seeds` : "";
  return `The budget of ${count(about?.budget ?? 0, "step")} ran out${which}. ${learned}`;
}
