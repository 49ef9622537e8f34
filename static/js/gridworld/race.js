/** A race from the start. The higher score wins; on equal scores, whoever got there first. */

import { origin } from "../shared/play/history.js";
import { wait } from "../shared/ui/dom.js";
import { restartable } from "../shared/ui/restartable.js";
import { messageOf, number } from "../shared/ui/words.js";
import { finished, MOVES, step } from "./rules.js";

/** @import { Controller } from "../shared/play/controller.js" */
/** @import { Player } from "../shared/play/history.js" */
/** @import { Planner } from "../shared/play/playback.js" */
/** @import { GridBoard } from "./board.js" */
/** @import { State } from "./rules.js" */

/**
 * A race as it stands, which is stored with the game.
 * @typedef {object} RaceState
 * @property {string[] | null} route the rival's moves, once they have come
 * @property {number} strides the time since the start, in the rival's steps
 * @property {number | null} arrived the time at which the player reached a goal
 */

const COUNT_MILLISECONDS = 700;
const STRIDE_MILLISECONDS = 420;

export class Race {
  /** Called when the rival's route comes, which may be after the player has finished. */
  onRoute = () => {};
  /** @type {RaceState | null} */
  #race = null;
  #clock = 0;
  #abortRequest = restartable();

  /**
   * @param {Controller<State>} controller
   * @param {GridBoard} board
   * @param {Planner<State>} planner
   * @param {HTMLElement} scoreCell shows the rival's score; its parent shows only during a race
   */
  constructor(controller, board, planner, scoreCell) {
    this.controller = controller;
    this.board = board;
    this.planner = planner;
    this.scoreCell = scoreCell;
    controller.watch(({ attempt }, movedBy, before) => {
      if (attempt === before?.attempt) return this.#onMove(movedBy);
      this.#set(raceIn(attempt.notes.race));
      if (!this.#race) return;
      if (!this.#race.route) this.#load(this.#race);
      if (!controller.finished) controller.status.say("The race goes on with your next step.");
    });
  }

  async start() {
    const { controller } = this;
    const { cell, ...fromTheStart } = controller.setup;
    controller.start(fromTheStart);
    const race = { route: null, strides: 0, arrived: null };
    this.#set(race);
    const counting = controller.interrupt();
    const loading = this.#load(race);
    // A player who sets off during the count starts the race at once.
    for (const word of ["Ready…", "Steady…"]) {
      controller.status.say(word, "hint");
      await Promise.all([loading, wait(COUNT_MILLISECONDS, counting)]);
      if (counting.aborted || this.#race !== race) return;
    }
    controller.status.say("Go! Best score wins, and then first home.", "hint");
    this.#run(race);
  }

  /**
   * How the race ended, if this walk was one.
   * @param {State} state the player's last
   */
  verdict({ score }) {
    if (!this.#race?.route) return null;
    const { route, arrived } = this.#race;
    const rival = this.#rivalAfter(route);
    if (!finished(rival)) return { won: true, text: "The agent never reached a goal." };
    if (score !== rival.score) {
      return { won: score > rival.score, text: `The agent scored ${number(rival.score)}.` };
    }
    const early = arrived !== null && arrived < route.length;
    return { won: early, text: `So did the agent, but ${early ? "you" : "it"} got there first.` };
  }

  /** @param {Player | null} movedBy */
  #onMove(movedBy) {
    const race = this.#race;
    if (!race || !movedBy) return;
    // Handing your own walker to the agent ends the race.
    if (movedBy === "agent") return this.#set(null);
    if (!this.controller.finished) return this.#run(race);
    // The rival jumps to its goal when the player first finishes, so a finish after Undo is later.
    race.arrived = race.arrived === null ? race.strides : Number.MAX_SAFE_INTEGER;
    this.#halt();
    this.#show();
  }

  /**
   * The request outlives the player's moves, which never wait for it.
   * @param {RaceState} race
   */
  async #load(race) {
    const { controller } = this;
    const signal = this.#abortRequest();
    try {
      const { moves } = await this.planner(origin(controller.now), signal);
      if (signal.aborted) return;
      race.route = moves;
    } catch (error) {
      if (signal.aborted) return;
      this.#set(null);
      const text = `${messageOf(error)} There is no race, but you can walk on.`;
      return controller.status.say(text, "error", () => this.start());
    }
    controller.noteHelp();
    this.#show();
    this.onRoute();
  }

  /** @param {RaceState} race */
  #run(race) {
    const home = () => race.route && race.strides >= race.route.length;
    if (this.#clock || race.arrived !== null || home()) return;
    this.#clock = setInterval(() => {
      race.strides++;
      this.#show(300);
      if (!race.route || !home()) return;
      this.#halt();
      const stuck = !finished(this.#rivalAfter(race.route));
      this.controller.status.say(
        stuck ? "The agent is stuck." : "The agent is home. Can you match its score?",
      );
    }, STRIDE_MILLISECONDS);
  }

  #halt() {
    clearInterval(this.#clock);
    this.#clock = 0;
  }

  /** @param {RaceState | null} race */
  #set(race) {
    this.#halt();
    this.#abortRequest();
    this.#race = race;
    this.#show();
  }

  /** @param {string[]} moves */
  #rivalAfter(moves) {
    return moves.reduce(step, origin(this.controller.now).state);
  }

  #show(milliseconds = 0) {
    const race = this.#race;
    const made = race?.route?.slice(0, race.arrived === null ? race.strides : undefined);
    const rival = race && this.#rivalAfter(made ?? []);
    this.board.showRival(rival?.cell ?? null, milliseconds);
    this.scoreCell.textContent = number(rival?.score ?? 0);
    this.scoreCell.parentElement?.toggleAttribute("hidden", !rival);
    this.controller.note("race", race ?? undefined);
  }
}

/**
 * @param {any} stored
 * @returns {RaceState | null}
 */
function raceIn(stored) {
  const { route, strides, arrived } = stored ?? {};
  const walkable =
    route === null || (Array.isArray(route) && route.every((m) => MOVES.includes(m)));
  const timed = Number.isInteger(strides) && (arrived === null || Number.isInteger(arrived));
  return walkable && timed ? { route, strides, arrived } : null;
}
