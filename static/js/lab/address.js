/** The address holds the chart: it follows the chart, and a link or Back changes the chart. */

import { messageOf } from "../shared/ui/words.js";
import { isRefusal, readLink } from "./link.js";
import { showWorkspace } from "./parts/controls.js";
import { state, update, workspaceOf } from "./state.js";

/** @import { Link } from "../generated/api.js" */
/** @import { Settings } from "./run.js" */

/** @type {string | undefined} The chart's link when the page was last drawn. */
let drawn;

/** An address that has just come is left alone until `followAddress` has read it. */
export function followChart() {
  const { link } = workspaceOf();
  if (link !== (drawn ?? link)) writeAddress();
  drawn = link;
}

function writeAddress() {
  const { link } = workspaceOf();
  history.replaceState(null, "", location.pathname + (link && `#${link}`));
}

/** An address with no link in it, as Back may bring, leaves everything as it is. */
export async function followAddress({ afresh = false } = {}) {
  const text = location.hash.slice(1);
  const isNew = text && !document.getElementById(text) && (afresh || text !== workspaceOf().link);
  const forms = new Map(state.workspaces.map(({ name, given }) => [name, given]));
  const opening = isNew ? readLink(text).catch((error) => error) : null;
  update(() => Object.assign(state, { opening, notice: "" }));
  const reply = await opening;
  if (state.opening !== opening) return;
  update(() => {
    state.opening = null;
    if (isRefusal(reply)) state.notice = `That link is damaged. ${messageOf(reply)}`;
    else if (reply instanceof Error) return workspaceOf().fail("news", reply, followAddress);
    else if (reply) open(reply, forms.get(reply.game), afresh);
    workspaceOf().visited = true;
    writeAddress();
  });
}

/**
 * @param {Link} link
 * @param {Settings | undefined} form its game's form, as it was when the link was followed
 * @param {boolean} afresh
 */
function open({ game, runs, view: { edit, ...display } }, form, afresh) {
  state.game = game;
  const workspace = workspaceOf();
  requestAnimationFrame(showWorkspace);
  if (edit && workspace.editor) return workspace.editor.open(runs[0]);
  workspace.display = display;
  workspace.open(runs, { keep: !workspace.preset, afresh });
  workspace.say("news", "");
  workspace.fill((workspace.chosen ?? workspace).plan, form);
}
