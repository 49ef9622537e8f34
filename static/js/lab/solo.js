/** Playing a puzzle from a table that is in the browser: Hanoi and gridworld share this. */

import { begin } from "../shared/play/history.js";
import { agentMover, Playback } from "../shared/play/playback.js";
import { followPolicy } from "../shared/play/policy.js";
import { playerSolved, showResults } from "../shared/play/result.js";
import { part } from "../shared/ui/dom.js";
import { number } from "../shared/ui/words.js";

/** @import { Controller } from "../shared/play/controller.js" */
/** @import { Position, Setup } from "../shared/play/history.js" */
/** @import { Numbering } from "../shared/play/policy.js" */
/** @import { Arena } from "./game.js" */
/** @import { Frame } from "./run.js" */

/**
 * @template State
 * @typedef {object} Puzzle
 * @property {Numbering<State>} numbering
 * @property {(position: Position<State>) => number} score
 * @property {(score: number) => string} inWords
 * @property {(state: State) => boolean} [lost] whether this ending is no goal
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
  part(root, "solve").onclick = () => playback.solve();
  part(root, "agent-move").onclick = agentMover(
    controller,
    async (at) => (await plan(at)).moves[0],
  );

  controller.watch((position) => {
    part(root, "score").textContent = number(puzzle.score(position));
    part(root, "possible").textContent = number(table.grade.best_from_start);
  });
  showResults(controller, (position) => {
    const [lost, best] = [puzzle.lost?.(position.state), table.grade.best_from_start];
    const [won, score] = [!lost && playerSolved(position), puzzle.score(position)];
    const perfect = Math.abs(score - best) < 1e-6;
    const beside =
      puzzle.caveat?.(position.state, number(best)) ||
      (perfect ? "That's the best possible" : `The best possible is ${number(best)}`);
    return {
      won,
      title: lost ? "Into a hole" : won ? "You made it!" : "Your agent got there",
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
