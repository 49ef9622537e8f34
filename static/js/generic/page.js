/** The page of any tabular game that has none of its own. */

import { post } from "../shared/api.js";
import { AgentPicker, keepAgentWithGame } from "../shared/play/agent-picker.js";
import { Controller } from "../shared/play/controller.js";
import { newSeed } from "../shared/play/dice.js";
import { openGamePage } from "../shared/play/game-page.js";
import { offerHints } from "../shared/play/hints.js";
import { Playback } from "../shared/play/playback.js";
import { followPolicy } from "../shared/play/policy.js";
import { credit, playerSolved, showResults } from "../shared/play/result.js";
import { choice, part, wait } from "../shared/ui/dom.js";
import { count, number, percent } from "../shared/ui/words.js";
import { wordsBoard } from "./board.js";
import { actionOf, forTwo, game, rules } from "./rules.js";

/** @import { State } from "./rules.js" */
/** @typedef {import("../shared/play/history.js").Position<State>} Position */

const THINKING_MILLISECONDS = 450;
const OUTLOOKS = { shortest: "Moves still needed", score: "Best score left", win: "Your outlook" };
const root = document.body;
const { name, key, labels, objective } = game;

/** @type {(first?: string) => Record<string, string>} */
const newGame = (first = "you") => ({
  ...(forTwo && { first }),
  ...(game.hasChance && { seed: newSeed() }),
});

/** @param {Position} position */
function prompt({ state, last }) {
  const theirs = last?.by === "agent" ? `The agent chose “${labels[Number(last.move)]}”. ` : "";
  if (rules.finished(state)) return theirs;
  const score = objective !== "shortest" && state.score ? `Score ${number(state.score)}. ` : "";
  return theirs + score + (state.agentsTurn ? "The agent is choosing…" : "Your move.");
}

const board = wordsBoard(part(root, "stage"), (move) => controller.play(move));
/** @type {Controller<State>} */
const controller = new Controller({ root, rules, board, setup: newGame(), prompt });

// The agent

const picker = new AgentPicker(root, {
  grade: ({ optimal }) => `Checked: it makes a best move in ${percent(optimal)} of positions.`,
});
keepAgentWithGame(picker, controller, () => key);

/** @type {(state: State, agent: object, signal: AbortSignal) => Promise<string>} */
async function askMove({ index }, agent, signal) {
  const { move } = await post(`/api/${name}/move`, { key, state: index, ...agent }, { signal });
  return actionOf(move);
}

function answer() {
  const { state } = controller.now;
  if (!rules.agentsTurn?.(state)) return;
  controller.ask(
    (signal) =>
      Promise.all([askMove(state, picker.choice, signal), wait(THINKING_MILLISECONDS, signal)]),
    ([move]) => controller.advance(move, { joined: true, milliseconds: 0 }),
  );
}

if (forTwo) {
  const first = choice(part(root, "first"), (starter) => controller.start(newGame(starter)));
  controller.watch(() => {
    first.value = controller.setup.first;
    answer();
  });
  picker.menu.addEventListener("change", answer);
} else {
  const playback = new Playback(controller, async ({ state }, signal) => {
    const table = { game: name, key, ...picker.choice };
    const { policy } = await post("/api/agents/inside", table, { signal });
    const moves = Object.keys(labels);
    const hasChance = () => game.hasChance;
    return followPolicy(rules, { indexOf: ({ index }) => index, moves, hasChance }, policy, state);
  });
  part(root, "solve").onclick = () => playback.solve();
}

// The result and the coach

/** @param {Position} position */
function outcome({ state: { score }, count: moves }) {
  const rank = { shortest: -moves, score, win: Math.sign(score) }[objective];
  const feats = {
    shortest: `finished in ${count(moves, "move")}`,
    score: `scored ${number(score)}`,
    win: ["lost", "drew", "won"][rank + 1],
  };
  return { feat: feats[objective], rank };
}

showResults(controller, (position) => {
  const { feat, rank } = outcome(position);
  const { who, shares } = credit(position);
  const player = position.count === position.attempt.notes.given ? "The link's sender" : "You";
  return {
    won: forTwo ? rank > 0 && player === "You" : objective === "shortest" && playerSolved(position),
    title: `${forTwo ? player : who} ${feat}`,
    text: forTwo ? "" : shares,
    offers: { "Play again": () => controller.start(newGame(controller.setup.first)) },
  };
});

offerHints(controller, async ({ state }, signal) => {
  const move = await askMove(state, {}, signal);
  return [{ text: `The agent would choose “${labels[Number(move)]}”.`, mark: { move } }];
});

openGamePage(controller, {
  name: `${name}/${key}`,
  puzzle: () => ({ title: root.querySelector("h1")?.textContent ?? name }),
  outcome,
  board: wordsBoard,
  review: {
    path: `/api/${name}/review`,
    request({ index }, turns) {
      const moves = turns.map(({ move }) => game.moves[Number(move)]);
      return { key, state: index, moves, outcomes: turns.map(({ to }) => to.state.outcome) };
    },
    move: actionOf,
    axis: { label: OUTLOOKS[objective] },
    plot: (outlook, [{ from }]) => (from.state.agentsTurn ? -outlook : outlook),
  },
});
