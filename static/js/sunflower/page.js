/** The Sunflower page. */

import { post } from "../shared/api.js";
import { offerAgents } from "../shared/play/agent-offers.js";
import { AgentPicker } from "../shared/play/agent-picker.js";
import { openGamePage } from "../shared/play/game-page.js";
import { offerHints } from "../shared/play/hints.js";
import { showResults } from "../shared/play/result.js";
import { choice, part } from "../shared/ui/dom.js";
import { count } from "../shared/ui/words.js";
import { SunflowerBoard } from "./board.js";
import { playableSunflower } from "./input.js";
import { PUPIL, pupilInfo, pupilsMove, showPupil, teachPupil } from "./pupil.js";
import { petalsAtTurnStart, rules, turnsOf } from "./rules.js";
import { keepScore, scoreNote } from "./score.js";

/** @import { Setup } from "../shared/play/history.js" */
/** @import { Choice } from "../shared/play/agent-picker.js" */

const LEVELS = ["easy", "medium", "default"];
const root = document.body;

// The opponent

const picker = new AgentPicker(root, {
  label: ({ title, bug }, games) => (bug ? title : `${title} (${count(games, "game")})`),
  episode: "game",
});
picker.agents.push(pupilInfo);

/**
 * @param {Choice} opponent
 * @param {string} first
 * @returns {Setup}
 */
function against({ agent, snapshot }, first) {
  const { petals, most } = picker.find(agent)?.tables.flower.rules ?? {};
  const moment = snapshot !== null && { snapshot: String(snapshot) };
  return { petals: String(petals), most: String(most), first, agent, ...moment };
}

/**
 * @param {Setup} setup
 * @returns {Choice}
 */
const opponentIn = ({ agent, snapshot }) => ({
  agent,
  snapshot: snapshot ? Number(snapshot) : null,
});

/** @param {Setup} setup */
function start(setup) {
  const state = rules.start(setup);
  const table = picker.find(setup.agent)?.tables.flower;
  const { snapshot } = opponentIn(setup);
  const fits = table?.rules.petals === state.size && table.rules.most === state.most;
  if (!fits || (snapshot !== null && table.snapshots[snapshot] === undefined)) {
    throw new Error("Its opponent isn't on this site.");
  }
  return state;
}

const controller = playableSunflower(
  root,
  against({ agent: LEVELS[0], snapshot: null }, "agent"),
  async (petals, setup, signal) =>
    setup.agent === PUPIL
      ? pupilsMove(petals)
      : (await post("/api/sunflower/move", { petals, ...opponentIn(setup) }, { signal })).move,
  { ...rules, start },
);

// The game

const first = choice(part(root, "first"), () => picker.onPick(picker.choice));
picker.onPick = (opponent) => {
  // The player always starts against the pupil, so don't carry that over to the next opponent.
  const starter = controller.setup.agent === PUPIL ? "agent" : first.value;
  controller.start(against(opponent, opponent.agent === PUPIL ? "you" : starter));
};
const showOpponent = () => picker.show(opponentIn(controller.setup), "flower");

controller.watch(({ attempt: { setup } }, _, before) => {
  const inside = part(root, "inside", HTMLDetailsElement);
  inside.hidden = part(root, "starter").hidden = setup.agent === PUPIL;
  if (inside.hidden) inside.open = false;
  if (setup !== before?.attempt.setup) showOpponent();
  first.value = setup.first;
  part(root, "most").textContent = setup.most;
  part(root, "turn-actions").hidden = controller.finished;
});

keepScore(controller, (position) => controller.setup.agent === PUPIL && teachPupil(position));

showResults(controller, (position) => {
  const { state, attempt } = position;
  const { agent } = attempt.setup;
  const won = state.turn === "agent";
  const level = LEVELS.indexOf(agent);
  const next = won && level >= 0 && picker.find(LEVELS[level + 1]);
  const opponent = agent === PUPIL ? pupilInfo.title : "The agent";
  const theirs = position.count === attempt.notes.given;
  const [you, youWin] = theirs
    ? ["The link's sender", "The link's sender won"]
    : ["You", "You win!"];
  /** @param {string} agent */
  const play = (agent) => () => picker.onPick({ agent, snapshot: null });
  return {
    won: won && !theirs,
    title: won ? youWin : `${opponent} wins`,
    text: `${won ? opponent : you} took the final petal. ${theirs ? "" : scoreNote(position)}`,
    offers: {
      ...(next && { [`Play ${next.title}`]: play(next.name) }),
      ...(!won && { "See why": () => page.openReview() }),
      "Play again": () => controller.start(attempt.setup),
      ...(agent !== PUPIL && { "Teach a pupil": play(PUPIL) }),
    },
  };
});
showPupil(controller, showOpponent);

// Hints, the panels and sharing

offerHints(controller, async ({ state, attempt }, signal) => {
  const { petals, most } = picker.find("default")?.tables.flower.rules ?? {};
  const usual = petals === state.size && most === state.most;
  const question = {
    petals: petalsAtTurnStart(state),
    ...(!usual && attempt.setup.agent !== PUPIL && { agent: attempt.setup.agent }),
  };
  const { move, values } = await post("/api/sunflower/move", question, { signal });
  const ranked = values.toSorted((a, b) => a.value - b.value);
  const more = move - state.taken;
  const plan = `The agent would take ${move} this turn, leaving ${question.petals - move}.`;
  const action = more < 0 ? " Undo puts a petal back." : more === 0 ? " Press the centre." : "";
  const answer = { text: plan + action, mark: { move: String(Math.max(0, more)) } };
  if (values.length === 1) return [answer];
  const nudge =
    ranked[ranked.length - 1].value > 0
      ? `The agent sees a win here, but not by taking ${ranked[0].move}.`
      : "The agent expects to lose from here, unless the other side slips.";
  return [{ text: nudge, mark: null }, answer];
});

offerAgents(root, (agent) => picker.onPick({ agent, snapshot: null }));

const page = openGamePage(controller, {
  name: "sunflower",
  puzzle: ({ agent }) => ({
    title: `Sunflower against ${agent === PUPIL ? "a pupil" : picker.find(agent)?.title}`,
  }),
  outcome: ({ state }) =>
    state.turn === "agent" ? { feat: "won", rank: 1 } : { feat: "lost", rank: 0 },
  board: (stage) => new SunflowerBoard(stage),
  review: {
    path: "/api/sunflower/review",
    turns: turnsOf,
    request({ size, most }, turns) {
      return { petals: size, most, moves: turns.map(({ move }) => Number(move)) };
    },
    move: String,
    unit: "Turn",
    axis: { label: "Who should win", names: { 1: "You", [-1]: "Agent" }, min: -1.4, max: 1.4 },
    plot: (outlook, [{ by }]) => (by === "you" ? outlook : -outlook),
    remark(outlook, [{ by, from }]) {
      const starterWins = outlook > 0;
      if (starterWins === (by === "you")) return "";
      const fate = starterWins ? "wins with" : "must lose to";
      const mend =
        by === "you" ? "Against a perfect opponent, let it start." : "So start yourself.";
      const who = by === "you" ? "you" : "the agent";
      return `With ${from.state.size} petals, whoever starts ${fate} perfect play, and ${who} started. ${mend}`;
    },
  },
  inside: async () => (await import("./inside.js")).showInside(controller, picker),
});
