/** Most runs are over in a blink, which would leave nothing to watch, so the page holds them back. */

import { motion, wait } from "../shared/ui/dom.js";
import { count, number } from "../shared/ui/words.js";
import { update, workspaceOf } from "./state.js";
import { tableAfter, updatesOf } from "./updates.js";

/** @import { Run } from "./run.js" */
/** @import { Workspace } from "./workspace.js" */

/** Milliseconds. `ALL_FRAMES` is on the clock, so waiting for the server uses it up too. */
const [FRAME, ALL_FRAMES, WALK, STRIDE, REST] = [70, 2400, 2000, 120, 300];
/** At the slow pace, the frames after which an episode is played over. So is the last. */
const REPLAYED = [1, 7];

/**
 * Wait after a run's latest frame, for as long as it deserves to be seen.
 * @param {Workspace} workspace
 * @param {Run} run
 */
export async function linger(workspace, run) {
  const watched = () => workspace === workspaceOf() && !workspace.editing && !document.hidden;
  if (!motion(1) || !watched()) return;
  const { frames, results, seed } = run;
  const { signal } = run.task;
  const slow = () => workspace.display.pace === "slow" && watched() && !signal.aborted;
  if (slow() && run.plan.has_steps && (REPLAYED.includes(frames.length) || results.has(seed))) {
    const episode = frames.length === 1 ? 1 : frames[frames.length - 1].episodes;
    // The run itself will report any trouble with the server.
    await replay(workspace, run, episode, slow).catch(() => {});
    update(() => Object.assign(workspace, { replay: null }));
  } else if ((performance.now() - run.began) * workspace.runs.length < ALL_FRAMES) {
    await wait(FRAME, signal);
  }
}

/**
 * Play one real episode over again, with the table changing as it did.
 * @param {Workspace} workspace
 * @param {Run} run
 * @param {number} episode
 * @param {() => boolean} wanted
 */
async function replay(workspace, run, episode, wanted) {
  const { signal } = run.task;
  const batch = await updatesOf(workspace.name, run.settings, { episode }, { signal, onWait() {} });
  const updates = batch.updates.filter((each) => each.episode === episode);
  const blank = Number(run.plan.values.initial_value ?? 0);
  /** @param {number} made */
  const walkOf = (made) =>
    updates
      .slice(0, made)
      .flatMap(({ kind, state, action, next_state }) =>
        kind === "step" && next_state !== null ? { state, action, next_state } : [],
      );
  const moves = walkOf(updates.length).length;
  const strides = Math.min(moves, WALK / STRIDE);
  const cut = batch.cut && updates.length === batch.updates.length;
  const caption = `Episode ${number(episode)}: ${cut ? "its first " : ""}${count(moves, "move")}${moves > strides ? ", sped up" : ""}`;
  const began = performance.now();
  for (let along = 0; along < 1 && moves && wanted(); await wait(along < 1 ? 40 : REST, signal)) {
    along = Math.min(1, (performance.now() - began) / (strides * STRIDE));
    // It sets off at a walk, and hurries through whatever is left.
    const share = (strides * along + (moves - strides) * along ** 6) / moves;
    const made = Math.max(1, Math.ceil(share * updates.length));
    const replay = { run, caption, table: tableAfter(batch, made, blank), walk: walkOf(made) };
    update(() => Object.assign(workspace, { replay }));
  }
}
