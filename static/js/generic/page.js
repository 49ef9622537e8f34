/** The page of any tabular game that has none of its own. */

import { post } from "../shared/api.js";
import { AgentPicker, keepAgentWithGame } from "../shared/play/agent-picker.js";
import { Controller } from "../shared/play/controller.js";
import { newSeed } from "../shared/play/dice.js";
import { openGamePage } from "../shared/play/game-page.js";
import { offerHints } from "../shared/play/hints.js";
import { MOST_STARS, starsFor } from "../shared/play/levels.js";
import { Playback, playOpponent } from "../shared/play/playback.js";
import { followPolicy } from "../shared/play/policy.js";
import { credit, playerSolved } from "../shared/play/result.js";
import { choice, part } from "../shared/ui/dom.js";
import { count, number } from "../shared/ui/words.js";
import { wordsBoard } from "./board.js";
import { actionOf, forTwo, game, rules } from "./rules.js";

/** @import { Setup } from "../shared/play/history.js" */
/** @import { Level } from "../shared/play/levels.js" */
/** @import { State } from "./rules.js" */
/** @typedef {import("../shared/play/history.js").Position<State>} Position */

const OUTLOOKS = { shortest: "Moves still needed", score: "Best score left", win: "Your outlook" };
const root = document.body;
const picker = new AgentPicker(root);
const { name, key, labels, objective } = game;

const first = forTwo && choice(part(root, "first"));

/** @type {(agent?: string) => Setup} */
const newGame = (agent = picker.agents[0].name) => ({
  ...(first && { first: first.value, agent }),
  ...(game.hasChance && { seed: newSeed() }),
});

/** @param {Position} position */
function prompt({ state, last }) {
  if (rules.finished(state)) return "";
  const chosen = last && `“${labels[Number(last.move)]}”`;
  const reward = last && objective === "score" ? state.score - last.from.state.score : 0;
  if (reward) return `${chosen} earned ${number(reward)}. Your move.`;
  const theirs = last?.by === "agent" ? `I chose ${chosen}. ` : "";
  const score = forTwo && state.score ? `Score ${number(state.score)}. ` : "";
  return theirs + score + (state.agentsTurn ? "Choosing…" : "Your move.");
}

const board = wordsBoard(part(root, "stage"), (move) => controller.play(move));
/** @type {Controller<State>} */
const controller = new Controller({ root, rules, board, setup: newGame(), prompt });

// The agent

/** @type {(state: State, agent: object, signal: AbortSignal) => Promise<string>} */
async function askMove({ index }, agent, signal) {
  const { move } = await post(`/api/${name}/move`, { key, state: index, ...agent }, { signal });
  return actionOf(move);
}

/** @param {Setup} setup */
const opponentIn = ({ agent }) => picker.find(agent) ?? picker.agents[0];

/** @type {import("../shared/play/playback.js").Planner<State>} */
async function plan({ state }, signal) {
  const table = { game: name, key, ...picker.choice };
  const { policy } = await post("/api/agents/inside", table, { signal });
  const moves = Object.keys(labels);
  const hasChance = () => game.hasChance;
  return followPolicy(rules, { indexOf: ({ index }) => index, moves, hasChance }, policy, state);
}

if (first) {
  controller.watch(({ attempt }, _, before) => {
    if (attempt !== before?.attempt) first.value = attempt.setup.first;
  });
  playOpponent(controller, ({ state, attempt }, signal) =>
    askMove(state, { agent: opponentIn(attempt.setup).name }, signal),
  );
} else {
  keepAgentWithGame(picker, controller, () => key);
  const playback = new Playback(controller, plan);
  part(root, "solve").onclick = () => playback.solve();
  controller.watch(({ state, count }) => {
    part(root, "score").textContent = number(objective === "shortest" ? count : state.score);
  });
}

// The levels

/** @type {(agent: import("../shared/play/agent-picker.js").AgentInfo) => Level} */
const opponent = (agent) => ({
  key: `${name}/${key}:${agent.name}`,
  label: agent.title,
  note: `It has played ${count(agent.tables[key].episodes, "game")}.`,
  look: picker.lookOf(agent),
  deal: () => newGame(agent.name),
  stars: (streak) => Math.min(streak, MOST_STARS),
});
/** @type {Level} */
const puzzle = {
  key: `${name}/${key}`,
  label: "Play",
  deal: () => newGame(),
  unranked: game.hasChance,
};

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

/** @param {Position} end */
function ending(end) {
  const { feat, rank } = outcome(end);
  if (forTwo) {
    const player = end.count === end.attempt.notes.given ? "The link's sender" : "You";
    return { title: `${player} ${feat}`, text: "", won: rank > 0 && player === "You" };
  }
  const { who, shares } = credit(end);
  const told = { title: `${who} ${feat}`, text: shares };
  // With dice, one game says little about the player.
  if (game.hasChance) {
    const won = objective === "shortest" && playerSolved(end);
    return { ...told, won, lost: objective === "score" && rank < 0 };
  }
  const par = picker.agents[0].tables[key].grade.best_from_start;
  const perfect = objective === "shortest" ? end.count <= par : rank >= par;
  const stars = objective === "shortest" ? starsFor(end.count, par) : perfect ? MOST_STARS : 1;
  return { ...told, won: playerSolved(end), perfect, stars };
}

offerHints(controller, async ({ state }, signal) => {
  const move = await askMove(state, {}, signal);
  return [{ text: `The agent would choose “${labels[Number(move)]}”.`, mark: { move } }];
});

const inside = async () => (await import("./inside.js")).showInside(controller, picker);

openGamePage(controller, {
  name: `${name}/${key}`,
  puzzle: () => ({ title: root.querySelector("h1")?.textContent ?? name }),
  outcome,
  fewest: objective === "shortest",
  ending,
  levels: () => (forTwo ? picker.agents.map(opponent) : [puzzle]),
  levelOf: (setup) => (forTwo ? opponent(opponentIn(setup)) : puzzle),
  ...(!game.hasChance && { plan }),
  board: wordsBoard,
  ...(!forTwo && { inside }),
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
