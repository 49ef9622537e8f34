/** The Review panel: the course of the game, each mistake, and Try again from here. */

import { post } from "../api.js";
import { button, html, part, reveal, wait } from "../ui/dom.js";
import { restartable } from "../ui/restartable.js";
import { withRetry } from "../ui/status.js";
import { table } from "../ui/tables.js";
import { count, number } from "../ui/words.js";

/** @import { Json } from "../api.js" */
/** @import { Axis, Chart } from "../ui/chart.js" */
/** @import { Board, Controller, Mark } from "./controller.js" */
/** @import { Player, Position } from "./history.js" */

/**
 * What the referee prices: one move, or in Sunflower one turn.
 * @template State
 * @typedef {{from: Position<State>, by: Player}} Turn
 */

/** @typedef {`/api/${string}/review`} Path */
/** @typedef {Json<Path, "reply">} Review */

/**
 * @template State
 * @typedef {object} Reviewer
 * @property {Path} path
 * @property {(position: Position<State>) => {turns: Turn<State>[], body: Json<Path, "request">}} request
 * @property {(better: any, from: Position<State>) => Mark} mark
 * @property {(stage: HTMLElement) => Board<State>} board makes a board that only shows
 * @property {string} unit "Move" or "Turn"
 * @property {Axis} axis for the outlook
 * @property {(outlook: number, turns: Turn<State>[]) => number} [plot] the outlook as charted
 * @property {(outlook: number, turns: Turn<State>[]) => string} [remark] on how the game stood
 *   before its first move
 */

const MOST_MOVES = 20_000;
const PAGE = 20;
const SETTLE_MILLISECONDS = 400;

/** @template State */
export class ReviewPanel {
  #abortRequest = restartable();
  /** @type {{position: Position<State>, reply: Promise<Review>} | undefined} */
  #asked;
  #scrollWhenReady = false;
  /** @type {Chart | undefined} */
  #chart;
  /** @type {{stage: HTMLElement, board: Board<State>} | undefined} */
  #replay;

  /**
   * @param {Controller<State>} controller its root holds the `review` macro
   * @param {Reviewer<State>} reviewer
   */
  constructor(controller, reviewer) {
    this.controller = controller;
    this.reviewer = reviewer;
    this.panel = part(controller.root, "review", HTMLDetailsElement);
    this.summary = part(this.panel, "review-summary");
    this.list = part(this.panel, "mistakes");
    this.more = part(this.panel, "more-mistakes");
    this.more.hidden = true;
    this.panel.ontoggle = () => this.#refresh();
    const opener = part(controller.root, "open-review", HTMLButtonElement);
    opener.onclick = () => this.open();

    controller.watch(({ attempt }, _, before) => {
      // An open review counts as help, so close it before it can mark an unhelped game as helped.
      if (attempt !== before?.attempt || !attempt.helped) this.panel.open = false;
      opener.disabled = !controller.begun;
      this.#scrollWhenReady = false;
      if (this.panel.open) this.#refresh(SETTLE_MILLISECONDS);
    });
  }

  open() {
    this.panel.open = true;
    this.panel.querySelector("summary")?.focus({ preventScroll: true });
    reveal(this.panel);
    this.#scrollWhenReady = true;
  }

  async #refresh(delay = 0) {
    const signal = this.#abortRequest();
    if (!this.panel.open) return this.#clear();
    if (delay && !(await wait(delay, signal))) return;
    try {
      const position = this.controller.now;
      const { turns, body } = this.reviewer.request(position);
      if (!turns.length) return this.#clear("There is nothing to review yet. Play a little first.");
      if (turns.length > MOST_MOVES) {
        const [most, has] = [count(MOST_MOVES, "move"), number(turns.length)];
        return this.#clear(`The referee reviews games of up to ${most}, and this one has ${has}.`);
      }
      this.summary.textContent ||= "The referee is looking…";
      // A long game is real work for the server, so closing and opening again asks nothing new.
      if (this.#asked?.position !== position) {
        this.#asked = { position, reply: post(this.reviewer.path, body) };
      }
      const [reply, { Chart }] = await Promise.all([this.#asked.reply, import("../ui/chart.js")]);
      if (signal.aborted) return;
      this.controller.noteHelp();
      this.#chart ??= new Chart(part(this.panel, "review-chart"));
      this.#show(this.#chart, turns, reply);
    } catch (error) {
      if (signal.aborted) return;
      this.#asked = undefined;
      this.#clear(...withRetry(error, () => this.#refresh()));
    }
  }

  /** @param {(string | Node)[]} message */
  #clear(...message) {
    this.summary.replaceChildren(...message);
    this.list.replaceChildren();
    this.more.hidden = part(this.panel, "review-chart").hidden = true;
  }

  /**
   * @param {Chart} chart
   * @param {Turn<State>[]} turns
   * @param {Review} reply
   */
  #show(chart, turns, reply) {
    const { unit, axis, remark, plot = (outlook) => outlook } = this.reviewer;
    const moves = reply.moves.map((verdict, i) => ({ ...turns[i], ...verdict, place: i + 1 }));
    const mistakes = moves.filter(({ cost }) => cost > 0);
    const outlooks = [reply, ...moves].map(({ outlook }) => plot(outlook, turns));

    const tallies = PLAYERS.map(({ by, name }) => {
      const made = moves.filter((move) => move.by === by).length;
      const wrong = mistakes.filter((move) => move.by === by).length;
      const slips = wrong ? count(wrong, "mistake") : "no mistakes";
      return made ? `${name} made ${slips} in ${count(made, unit.toLowerCase())}.` : "";
    });
    this.summary.textContent = [...tallies, remark?.(reply.outlook, turns)].join(" ").trim();

    const dots = PLAYERS.map(({ by, whose }) => {
      const x = mistakes.filter((move) => move.by === by).map(({ place }) => place);
      const style = /** @type {const} */ ("dots");
      const y = x.map((place) => outlooks[place]);
      return {
        label: `${whose} mistakes`,
        x,
        y,
        style,
        colour: `var(--${by})`,
        hollow: by !== "you",
      };
    });
    part(this.panel, "review-chart").hidden = false;
    chart.draw({
      title: "The course of the game",
      x: { label: unit, whole: true },
      y: axis,
      series: [{ label: axis.label, x: [...outlooks.keys()], y: outlooks }, ...dots],
      table: () =>
        table(
          [unit, "By", "Cost", "Verdict"],
          moves.map((move) => [`${move.place}`, NAMES[move.by], number(move.cost), move.comment]),
        ),
    });

    this.list.replaceChildren();
    const showMore = () => {
      const shown = this.list.children.length;
      this.list.append(...mistakes.slice(shown, shown + PAGE).map((move) => this.#item(move)));
      this.more.hidden = shown + PAGE >= mistakes.length;
    };
    this.more.onclick = showMore;
    showMore();
    // Open the player's own first mistake, which is what they came to see.
    const first = mistakes.findIndex(({ by }) => by === "you");
    (this.list.children[first] ?? this.list.children[0])?.querySelector("button")?.click();
    if (this.#scrollWhenReady) reveal(this.panel);
    this.#scrollWhenReady = false;
  }

  /** @param {Turn<State> & Review["moves"][0] & {place: number}} mistake */
  #item({ from, by, place, comment, better }) {
    const { controller, reviewer } = this;
    const heading = html("b", { class: `by-${by}` }, `${reviewer.unit} ${place}, ${NAMES[by]}. `);
    const opener = button(html("span", {}, heading, comment), () => {
      this.list.querySelector(".replay")?.remove();
      for (const other of this.list.querySelectorAll("[aria-expanded]")) {
        other.ariaExpanded = String(other === opener);
      }
      const { stage, board } = this.#replayBoard();
      const retry = button("Try again from here", () => {
        this.panel.open = false;
        controller.jump(from);
        const main = part(controller.root, "stage");
        main.focus({ preventScroll: true });
        reveal(main);
      });
      opener.after(html("div", { class: "replay stack" }, stage, retry));
      board.show(from, 0);
      board.mark(reviewer.mark(better, from));
    });
    opener.ariaExpanded = "false";
    return html("li", {}, opener);
  }

  #replayBoard() {
    if (!this.#replay) {
      const label = "The position before the mistake, with the better move marked";
      const stage = html("div", { class: "stage", role: "img", "aria-label": label });
      this.#replay = { stage, board: this.reviewer.board(stage) };
    }
    return this.#replay;
  }
}

const NAMES = { you: "you", agent: "the agent" };
const PLAYERS = [
  { by: "you", name: "You", whose: "Your" },
  { by: "agent", name: "The agent", whose: "The agent's" },
];
