/** The presets, as a course: which of them is on the chart, what to look for in it, and the next. */

import { html, part } from "../shared/ui/dom.js";
import { decode } from "./link.js";

/** @import { Bench } from "./bench.js" */
/** @import { Schema } from "./schema.js" */

export class Course {
  /**
   * @param {HTMLElement} root
   * @param {Record<string, Schema>} schemas
   * @param {(link: string) => void} onPick
   */
  constructor(root, schemas, onPick) {
    this.lesson = part(root, "lesson");
    this.presets = [...part(root, "menu").querySelectorAll("a")].map((card) => {
      const { game, runs } = decode(card.hash.slice(1), schemas);
      return { card, game, runs, keys: runs.map((run) => JSON.stringify(run)) };
    });
    for (const holder of [part(root, "menu"), this.lesson]) {
      holder.addEventListener("click", (event) => {
        const link = event.target instanceof Element && event.target.closest("a");
        if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        onPick(link.hash.slice(1));
      });
    }
  }

  /** @param {string} game */
  firstRun(game) {
    return this.presets.filter((preset) => preset.game === game)[0].runs[0];
  }

  /**
   * The preset that is on a bench's chart, with no other run beside it.
   * @param {Bench} bench
   */
  on({ name, runs }) {
    const charted = runs.map((run) => run.key).join();
    return this.presets.find(({ game, keys }) => game === name && keys.join() === charted);
  }

  /** @param {Bench | null} bench */
  show(bench) {
    const preset = bench && this.on(bench);
    this.lesson.hidden = !preset;
    if (preset?.card.ariaCurrent === "true") return;
    for (const { card } of this.presets) card.ariaCurrent = String(card === preset?.card);
    if (!preset) return;
    const next = this.presets[this.presets.indexOf(preset) + 1];
    const { title = "", lesson = "" } = preset.card.dataset;
    this.lesson.replaceChildren(html("b", {}, `${title}. `), `${lesson} `);
    if (next)
      this.lesson.append(html("a", { href: next.card.hash }, `Next: ${next.card.dataset.title}`));
  }
}
