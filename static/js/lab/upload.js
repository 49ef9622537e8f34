/** Opening a table that was trained elsewhere, to be graded, drawn and played like any other. */

import { post } from "../shared/api.js";
import { loadForTab, saveForTab } from "../shared/storage/store.js";
import { part } from "../shared/ui/dom.js";
import { Status } from "../shared/ui/status.js";
import { messageOf } from "../shared/ui/words.js";
import { settingsIn } from "./link.js";
import { Run } from "./run.js";

/** @import { Bench } from "./bench.js" */

const MOST_MEGABYTES = 2;

/**
 * @param {HTMLElement} root
 * @param {(bench: Bench, run: Run, notices: string[]) => void} onOpen
 * @returns {(bench: Bench) => void} makes it ready for the game in that bench's form
 */
export function uploadPanel(root, onOpen) {
  const status = new Status(root);
  const input = part(root, "table-file", HTMLInputElement);
  const [opener, again] = [part(root, "open-table"), part(root, "table-again")];
  opener.onclick = () => input.click();

  /** @type {(bench: Bench, file: File) => Promise<void>} */
  async function open(bench, file) {
    if (file.size > MOST_MEGABYTES * 2 ** 20) {
      return status.say(
        `That file is over ${MOST_MEGABYTES} MB, and no table here is so large.`,
        "error",
      );
    }
    const { schema, name } = bench;
    const { settings } = bench.form;
    const given = schema.only(settings, "rules");
    // Where a step pays, only a discount gives the world a best way to play.
    const gamma = Number(given.step_reward) > 0 && schema.valueOf(settings, "gamma");
    status.say("Reading it…");
    try {
      const body = {
        ...given,
        ...(gamma !== false && { gamma }),
        name: file.name,
        base64: await base64Of(file),
      };
      const { rules, table, notices } = await post(
        `/api/lab/${name}/table`,
        /** @type {any} */ (body),
      );
      const opened = { source: file.name, settings, rules, table };
      saveForTab(`lab:table:${name}`, opened);
      bench.brought = runOf(bench, opened);
      status.say("");
      onOpen(bench, bench.brought, notices);
    } catch (error) {
      status.say(messageOf(error), "error");
    }
  }

  return (bench) => {
    const { game, schema, form, brought, chosen } = bench;
    part(root, "shape").textContent = game.layout(schema.rulesOf(form.settings));
    input.onchange = async () => {
      const [file] = input.files ?? [];
      if (file) await open(bench, file);
      input.value = "";
    };
    again.hidden = !brought || brought === chosen;
    if (!brought) return;
    again.title = brought.source;
    again.onclick = () => {
      opener.focus({ preventScroll: true }); // this button is about to go
      onOpen(bench, brought, []);
    };
  };
}

/**
 * The table that this tab last opened for a game. Unlike a run, it can't be trained again.
 * @param {Bench} bench
 */
export const lastBrought = (bench) =>
  loadForTab(`lab:table:${bench.name}`, (opened) => runOf(bench, opened));

/**
 * @param {Bench} bench
 * @param {any} opened the server's reply, with the file's name and the form's settings
 */
function runOf({ name, schema }, { source, settings, rules, table }) {
  const run = new Run(name, settingsIn(settings, schema));
  return Object.assign(run, { source, state: "done", about: { rules }, frames: [table] });
}

/** @param {File} file */
async function base64Of(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
