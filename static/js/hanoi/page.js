/** The Hanoi page. */

import { post } from "../shared/api.js";
import { offerAgents } from "../shared/play/agent-offers.js";
import { AgentPicker, keepAgentWithGame } from "../shared/play/agent-picker.js";
import { openGamePage } from "../shared/play/game-page.js";
import { offerHints } from "../shared/play/hints.js";
import { agentMover, Playback } from "../shared/play/playback.js";
import { credit, PersonalBest, playerSolved, showResults } from "../shared/play/result.js";
import { offerWatchItLearn } from "../shared/play/watch-it-learn/button.js";
import { choice, part } from "../shared/ui/dom.js";
import { count, number, percent } from "../shared/ui/words.js";
import { HanoiBoard } from "./board.js";
import { playableHanoi } from "./input.js";
import {
  disksIn,
  ends,
  indexOf,
  inWords,
  isTidy,
  leastMoves,
  MIDDLE,
  MOST_DISKS,
  PEGS,
  rules,
  shuffled,
  stateAt,
  tidy,
} from "./rules.js";

/** @import { State } from "./rules.js" */

const root = document.body;
const controller = playableHanoi(root, tidy(3));

// The game

const size = choice(part(root, "disks"), () => newTower());
const goal = choice(part(root, "goal"), () => newTower());
const order = choice(part(root, "order"), () => newTower());
part(root, "reshuffle").onclick = () => newTower();

function newTower(disks = Number(size.value)) {
  controller.start((order.value === "tidy" ? tidy : shuffled)(disks, Number(goal.value)));
}

/** @param {State} state */
const bestAt = (state) => new PersonalBest(`hanoi:${disksIn(state)}`, Math.min);

showResults(controller, (position, justNow) => {
  const { attempt, state, last } = position;
  const least = leastMoves(rules.start(attempt.setup));
  const won = playerSolved(position);
  const note =
    won && justNow && isTidy(attempt.setup) ? bestAt(state).enter(position.count, attempt) : "";
  const perfect = position.count === least;
  const measure = perfect ? "the least possible" : `and the least possible is ${number(least)}`;
  const next = disksIn(state) + 1;
  const { who, shares } = credit(position);
  const built =
    perfect && who === "You" ? "A perfect tower!" : `${who} built the tower${won ? "!" : ""}`;
  return {
    won,
    title: last ? built : "This tower is finished",
    text: `${count(position.count, "move")}, ${measure}. ${shares} ${note}`,
    offers: {
      ...(won && next <= MOST_DISKS && { [`Try ${next} disks`]: () => newTower(next) }),
      [won || !last ? "Play again" : "Try it yourself"]: () =>
        last ? controller.start(attempt.setup) : newTower(),
      ...(!perfect && { "See what went wrong": () => page.openReview() }),
    },
  };
});

controller.watch((position) => {
  const { attempt, state } = position;
  size.value = String(disksIn(state));
  goal.value = attempt.setup.goal;
  order.value = isTidy(attempt.setup) ? "tidy" : "shuffled";
  part(root, "best-box").hidden = !isTidy(attempt.setup);
  part(root, "reshuffle").hidden = isTidy(attempt.setup);
  part(root, "goal-name").textContent = PEGS[state.goal];
  part(root, "moves").textContent = number(position.count);
  part(root, "least").textContent = number(leastMoves(rules.start(attempt.setup)));
  bestAt(state).showIn(part(root, "best"));
  showClassicView();
});

// The agent

const picker = new AgentPicker(root, {
  grade: ({ perfect, optimal, positions }) =>
    perfect === 1
      ? `Checked: shortest from all ${number(positions)} positions of this size.`
      : `Checked: it finds a best move in ${percent(optimal)} of the ${number(positions)} positions.`,
});
keepAgentWithGame(
  picker,
  controller,
  (state) => String(disksIn(state)),
  (sizes) => newTower(Math.max(...sizes.map(Number))),
);
picker.box.addEventListener("shown", showClassicView);

/** The classic recipe sees 18 integers: six a peg from the bottom up, and -1 for no disk. */
function showClassicView() {
  part(root, "classic-view").hidden = picker.choice.agent !== "classic";
  const { state } = controller.now;
  const disks = disksIn(state);
  part(root, "unpractised").hidden = controller.setup.start === tidy(disks, state.goal).start;
  part(root, "renamed").hidden = state.goal === MIDDLE;
  part(root, "integers").textContent = stateAt(indexOf(state), disks)
    .pegs.map((pile) =>
      Array.from({ length: 6 }, (_, level) => `${pile[level] ?? -1}`.padStart(3)).join(""),
    )
    .join("\n");
}

const playback = new Playback(controller, async ({ state }, signal) => {
  const reply = await post("/api/hanoi/solve", { ...state, ...picker.choice }, { signal });
  const moves = [...reply.moves, ...(reply.refused ? [reply.refused] : [])];
  return { ...reply, moves: moves.map((move) => move.join("")) };
});
part(root, "solve").onclick = () => playback.solve();

/**
 * @param {import("../generated/api.js").HanoiMoveRequest} question
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
const askMove = async (question, signal) =>
  (await post("/api/hanoi/move", question, { signal })).move.join("");

part(root, "agent-move").onclick = agentMover(controller, ({ state }, signal) =>
  askMove({ ...state, ...picker.choice }, signal),
);

offerWatchItLearn(controller, async (signal) =>
  (await import("./watch-it-learn.js")).hanoiTraining(controller, signal),
);

// Hints, the panels and sharing

offerHints(controller, async ({ state }, signal) => {
  const move = await askMove(state, signal);
  const disk = (state.pegs[ends(move)[0]].at(-1) ?? 0) + 1;
  return [
    { text: `The agent would move disk ${disk}.`, mark: { nudge: move[0] } },
    { text: `Move ${inWords(state, move)}.`, mark: { move } },
  ];
});

offerAgents(root, (agent) => {
  picker.onPick({ agent, snapshot: null });
  controller.start(tidy(disksIn(controller.now.state)));
  playback.solve();
});

const page = openGamePage(controller, {
  name: "hanoi",
  puzzle: (setup) => ({
    title: `A ${isTidy(setup) ? "" : "shuffled "}tower of ${setup.start.length} disks`,
    best: `The least possible is ${number(leastMoves(rules.start(setup)))}.`,
  }),
  outcome: (end) => ({ feat: `took ${count(end.count, "move")}`, rank: -end.count }),
  board: (stage) => new HanoiBoard(stage),
  review: {
    path: "/api/hanoi/review",
    request: (start, turns) => ({ ...start, moves: turns.map(({ move }) => ends(move)) }),
    move: (better) => better.join(""),
    axis: { label: "Least moves to finish", min: 0, whole: true },
  },
  inside: async () => (await import("./inside.js")).showInside(controller, picker),
});
