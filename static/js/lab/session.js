/** What a tab remembers through a reload. The address holds one chart, and this holds the rest. */

import { loadForTab, saveForTab, strings } from "../shared/storage/store.js";
import { decode, encode } from "./link.js";
import { Run } from "./run.js";
import { lastBrought } from "./upload.js";

/** @import { Bench } from "./bench.js" */
/** @import { Schema, Settings } from "./schema.js" */

const KEY = "lab:session";

/**
 * Settings are stored as links, which are checked as they are read.
 * @param {Record<string, Bench>} benches
 * @param {{game: string, editing: boolean}} page
 */
export function remember(benches, page) {
  const stored = Object.values(benches).map(({ name: game, link, form, aside, chosen }) => {
    /** @param {Settings} settings */
    const alone = (settings) => encode({ game, runs: [settings] });
    return {
      chart: link,
      form: alone(form.settings),
      aside: aside.map((run) => alone(run.settings)),
      showsFile: Boolean(chosen?.source),
    };
  });
  saveForTab(KEY, { ...page, benches: stored });
}

/**
 * @param {Record<string, Bench>} benches
 * @param {Record<string, Schema>} schemas
 * @returns {{game: string, editing: boolean} | null}
 */
export function recall(benches, schemas) {
  return loadForTab(KEY, (page) => {
    for (const { chart, form, aside, showsFile } of page.benches) {
      const {
        game,
        runs: [settings],
      } = decode(form, schemas);
      const bench = benches[game];
      bench.form.settings = settings;
      bench.aside = strings(aside).map((link) => new Run(game, decode(link, schemas).runs[0]));
      if (chart) {
        const { game: _, runs, ...view } = decode(chart, schemas);
        bench.open(runs);
        bench.view = view;
      }
      bench.brought = lastBrought(bench);
      if (showsFile) bench.choose(bench.brought);
    }
    return { game: benches[page.game].name, editing: page.editing === true };
  });
}
