/** The running score against each opponent. A game scores once, wherever and however it ends. */

import { movesTo } from "../shared/play/history.js";
import { PersonalBest } from "../shared/play/result.js";
import { finite, load, loadForTab, save, saveForTab, strings } from "../shared/storage/store.js";
import { part } from "../shared/ui/dom.js";
import { number } from "../shared/ui/words.js";
import { loserOf, turnsOf } from "./rules.js";

/** @import { Controller } from "../shared/play/controller.js" */
/** @import { Attempt, Player, Position, Setup } from "../shared/play/history.js" */
/** @import { State } from "./rules.js" */

/** The latest games to have scored, so that another tab's copy of one can't score too. */
const SCORED = "sunflower:scored";
const MOST_SCORED = 500;
const PLAYING = "sunflower:playing";

/** The tallies against one opponent. Each is read afresh, since another tab may have added to it. */
class Score {
  /** @param {Setup} setup */
  constructor({ agent, snapshot = "finished" }) {
    this.key = `sunflower:${agent}:${snapshot}`;
    this.best = new PersonalBest(this.key, Math.max);
  }

  /** @param {Player | "streak"} what */
  tally(what) {
    return load(`${this.key}:${what}`, finite) ?? 0;
  }

  lose() {
    save(`${this.key}:agent`, this.tally("agent") + 1);
    save(`${this.key}:streak`, 0);
    save(`${this.key}:wins`, []);
  }

  /**
   * Enter a win, and say what it did for the streak.
   * @param {string} game its turns, by which a repeat is known
   * @param {Attempt} attempt
   */
  win(game, attempt) {
    save(`${this.key}:you`, this.tally("you") + 1);
    if (attempt.helped) return "A streak counts only games with no help and no turn taken back.";
    const wins = load(`${this.key}:wins`, strings) ?? [];
    if (wins.includes(game)) return "Your streak has this very game already, so it doesn't grow.";
    const streak = this.tally("streak") + 1;
    save(`${this.key}:wins`, [...wins, game]);
    save(`${this.key}:streak`, streak);
    const best = this.best.enter(streak, attempt);
    return streak > 1 ? `That's ${streak} in a row. ${best}` : "";
  }
}

/**
 * Who started and what each turn took, but for the final petal, which leaves no choice.
 * @param {Position<State>} position
 */
function gameOf(position) {
  const choices = turnsOf(position).filter(({ petals }) => petals > 1);
  return `${position.attempt.setup.first} ${choices.map(({ take }) => take).join("")}`;
}

/**
 * Mark a game as scored. Returns false if another tab has scored it already.
 * @param {Attempt} attempt
 */
function claim(attempt) {
  const scored = load(SCORED, strings) ?? [];
  attempt.scored = true;
  if (scored.includes(attempt.notes.id)) return false;
  save(SCORED, [...scored, attempt.notes.id].slice(-MOST_SCORED));
  return true;
}

/**
 * Call this before anything that shows a game's result.
 * @param {Controller<State>} controller
 * @param {(position: Position<State>) => void} onScored is given each game once, as it is decided
 */
export function keepScore(controller, onScored) {
  const { root } = controller;

  /**
   * A game scores as soon as only the final petal is left, so that leaving it then changes nothing.
   * @param {Position<State>} position
   */
  function settle(position) {
    const { attempt, state } = position;
    const loser = loserOf(state);
    if (!loser || attempt.scored) return;
    const [score, game] = [new Score(attempt.setup), gameOf(position)];
    attempt.notes.ending = { game, text: "" };
    if (!claim(attempt)) {
      attempt.notes.ending.text = "This game has already scored in another tab.";
      return;
    }
    if (loser === "you") score.lose();
    else attempt.notes.ending.text = score.win(game, attempt);
    onScored(position);
  }

  /** @param {Attempt} attempt one that the player has left for another game */
  function resign(attempt) {
    // A game that only another tab has played is still waiting there.
    const mine = attempt.notes.id && attempt.notes.id === loadForTab(PLAYING, String);
    if (!mine || attempt.scored || !claim(attempt)) return;
    new Score(attempt.setup).lose();
    attempt.notes.ending = { text: "You left this game part-way, so it has scored as a loss." };
    controller.status.warn("You left that game part-way, so it counts as a loss.");
  }

  function show() {
    const score = new Score(controller.setup);
    for (const what of /** @type {const} */ (["you", "agent", "streak"])) {
      part(root, `score-${what}`).textContent = number(score.tally(what));
    }
    score.best.showIn(part(root, "score-best"));
  }

  let { past } = controller;
  controller.watch((position, movedBy, previous) => {
    const { attempt } = position;
    // A link or a reload replaces the history. The last game stays saved, so it isn't resigned.
    if (previous && past === controller.past) {
      const undone = movesTo(previous).slice(position.count);
      if (attempt !== previous.attempt) resign(previous.attempt);
      else if (undone.some(({ by }) => by === "agent")) attempt.helped = true;
    }
    past = controller.past;

    if (turnsOf(position).some(({ by }) => by === "you") || loserOf(position.state)) {
      attempt.notes.id ??= Math.random().toString(36).slice(2);
      if (movedBy === "you") saveForTab(PLAYING, attempt.notes.id);
    }
    if (movedBy) settle(position);
    show();
  });
  addEventListener("storage", show);
}

/**
 * What a finished game did for the score, or why it did nothing.
 * @param {Position<State>} position
 */
export function scoreNote(position) {
  const { notes } = position.attempt;
  const game = gameOf(position);
  if (notes.ending && (notes.ending.game ?? game) === game) return String(notes.ending.text);
  if (notes.ending) return "You have already finished this game once, so it doesn't score again.";
  return notes.given === undefined
    ? ""
    : "This game came part-played in a link, so it doesn't score.";
}
