/** The list of runs under the chart: how each did, which is on show, and a way to remove it. */

import { button, html, set } from "../shared/ui/dom.js";
import { count } from "../shared/ui/words.js";

/** @import { Game } from "./game.js" */
/** @import { Run } from "./run.js" */

export class RunList {
  /** @type {Map<Run, ReturnType<RunList["rowFor"]>>} Rows are reused, so a redraw keeps the focus. */
  #rows = new Map();

  /**
   * @param {HTMLElement} list
   * @param {{onChoose: (run: Run) => void, onRemove: (run: Run) => void}} page
   */
  constructor(list, page) {
    this.list = list;
    this.page = page;
  }

  /**
   * @param {Game} game
   * @param {Run[]} runs
   * @param {string[]} labels
   * @param {Run | null} chosen
   */
  show(game, runs, labels, chosen) {
    for (const [run, { element }] of this.#rows) {
      if (runs.includes(run)) continue;
      element.remove();
      this.#rows.delete(run);
    }
    for (const [index, run] of runs.entries()) {
      const row = this.#rows.get(run) ?? this.rowFor(run);
      this.#rows.set(run, row);
      const there = this.list.children[index] ?? null;
      if (there !== row.element) this.list.insertBefore(row.element, there);
      row.element.style.borderLeftColor = `var(--series-${index + 1})`;
      row.title.textContent = labels[index];
      row.outcome.textContent = outcomeOf(game, run);
      row.pick.ariaPressed = String(run === chosen);
      row.remove.ariaLabel = `Remove ${labels[index]}`;
    }
  }

  /** @param {Run} run */
  rowFor(run) {
    const [title, outcome] = [html("b"), html("span")];
    const pick = set(
      button(title, () => this.page.onChoose(run)),
      {},
      " ",
      outcome,
    );
    const remove = button("✕", () => this.page.onRemove(run));
    return { element: html("li", {}, pick, remove), title, outcome, pick, remove };
  }
}

/**
 * @param {Game} game
 * @param {Run} run
 */
function outcomeOf(game, { state, results, seeds, frames, about }) {
  if (state === "queued") return "to come";
  if (state === "training")
    return seeds > 1 ? `${results.size} of ${seeds} seeds done` : "training";
  const grades = [...results.values()].map(({ grade }) => grade);
  const last = frames.at(-1);
  const parts = [
    state === "stopped" && "stopped",
    [...results.values()].some(({ exhausted }) => exhausted) && "out of budget",
    grades.length > 1
      ? `${grades.filter(game.mastered).length} of ${count(grades.length, "seed")} ${game.mastery}`
      : last && game.outcome(last.grade, about?.rules),
  ];
  return parts.filter(Boolean).join(", ");
}
