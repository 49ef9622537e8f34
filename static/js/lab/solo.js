/** Playing a puzzle from a table that is in the browser, for any game with one player. */

import { begin } from "../shared/play/history.js";
import { agentMover, Playback } from "../shared/play/playback.js";
import { followPolicy } from "../shared/play/policy.js";
import { playerSolved, showResults } from "../shared/play/result.js";
import { part } from "../shared/ui/dom.js";
import { number } from "../shared/ui/words.js";
import { button } from "./parts/controls.js";
import { html, render } from "./rendering.js";

/** @import { Controller } from "../shared/play/controller.js" */
/** @import { Position, Setup } from "../shared/play/history.js" */
/** @import { Numbering } from "../shared/play/policy.js" */
/** @import { Frame } from "../generated/api.js" */
/** @import { Arena } from "./view.js" */

/**
 * @template State
 * @typedef {object} Puzzle
 * @property {Numbering<State>} numbering
 * @property {[string, string]} headings of the player's score, and of the best possible
 * @property {(position: Position<State>) => number} score
 * @property {(score: number) => string} inWords
 * @property {(state: State) => string | false} [loss] the title of an ending that is no goal
 * @property {(state: State, best: string) => string} [caveat] if one game can't be set against the best
 */

/**
 * @template State
 * @param {Controller<State>} controller
 * @param {Puzzle<State>} puzzle
 * @param {(rules: any) => Setup} prepare
 * @returns {Arena}
 */
export function soloArena(controller, puzzle, prepare) {
  const { root, rules } = controller;
  /** @type {Frame} */
  let table;
  /** @type {unknown} */
  let game;
  /** @param {Position<State>} position */
  const plan = async ({ state }) => followPolicy(rules, puzzle.numbering, table.policy, state);
  const playback = new Playback(controller, plan, (moves) => (moves > 60 ? 160 : 320));
  const moveOnce = agentMover(controller, async (at) => (await plan(at)).moves[0]);
  const solve = button("solve", "Agent solve", "agent", () => playback.solve());
  const move = button("agent-move", "Agent move", "", moveOnce);
  render(html`<div class="actions">${solve}${move}</div>`, part(root, "actions"));

  controller.watch((position) => {
    const [yours, best] = puzzle.headings;
    const scores = html`
      <dl class="scoreboard">
        <div><dt>${yours}</dt><dd data-part="score">${number(puzzle.score(position))}</dd></div>
        <div><dt>${best}</dt><dd>${number(table.grade.best_from_start)}</dd></div>
      </dl>`;
    render(scores, part(root, "scores"));
  });
  showResults(controller, (position) => {
    const [lost, best] = [puzzle.loss?.(position.state), table.grade.best_from_start];
    const [won, score] = [!lost && playerSolved(position), puzzle.score(position)];
    const perfect = Math.abs(score - best) < 1e-6;
    const beside =
      puzzle.caveat?.(position.state, number(best)) ||
      (perfect ? "That's the best possible" : `The best possible is ${number(best)}`);
    return {
      won,
      title: lost || (won ? "You made it!" : "Your agent got there"),
      text: `${puzzle.inWords(score)}. ${beside}.`,
      offers: {
        [won ? "Play again" : "Try it yourself"]: () => controller.start(prepare(game)),
      },
    };
  });

  return {
    load(next, frame) {
      [game, table] = [next, frame];
      controller.open(begin(rules, prepare(game)));
    },
    begin() {
      controller.open(begin(rules, prepare(game)));
      playback.solve();
    },
    halt: () => controller.interrupt(),
  };
}
