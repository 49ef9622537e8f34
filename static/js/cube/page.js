/** The Rubik's Cube page. */

import { Controller } from "../shared/play/controller.js";
import { openGamePage } from "../shared/play/game-page.js";
import { offerHints } from "../shared/play/hints.js";
import { movesTo } from "../shared/play/history.js";
import { Playback } from "../shared/play/playback.js";
import { offerWatchItLearn } from "../shared/play/watch-it-learn/button.js";
import { load } from "../shared/storage/store.js";
import { part, reveal } from "../shared/ui/dom.js";
import { whenPanelOpens } from "../shared/ui/lazy-panel.js";
import { count } from "../shared/ui/words.js";
import { CubeBoard } from "./board.js";
import { CubeEntry } from "./entry/entry.js";
import { takeInput } from "./input.js";
import { offerNewCubes } from "./new-cube.js";
import { sizeOf } from "./puzzle/geometry.js";
import { newCube, rules, turnsTo } from "./rules.js";
import { guideThrough } from "./solving/guide.js";
import { Solutions, solutionIn, underWay } from "./solving/solutions.js";
import { inWords, layerOf, nameOf } from "./wording.js";

/** @import { Position } from "../shared/play/history.js" */

/** Milliseconds a move: to watch, and to copy on a real cube. */
const PACE = { watching: 1100, following: 5000 };

const root = document.body;
const board = new CubeBoard(part(root, "stage"));
const controller = new Controller({ root, rules, board, setup: newCube(3, "1"), prompt });
const isOwn = () => controller.setup.level === "own";

/** @param {Position<string>} position */
function prompt({ state, last, attempt }) {
  if (rules.finished(state)) return last ? "" : "This cube is solved. Turn it as you like.";
  if (attempt.setup.level !== "own") {
    const left = controller.past.findLast((p) => p.last || p.attempt.setup.level === "own");
    const unsolved = left?.attempt.setup.level === "own" && !rules.finished(left.state);
    if (unsolved && !last) return "This is a new cube. Undo leads back to your own.";
    return last ? "" : "Drag a layer to turn it. Drag the background to look round.";
  }
  if (root.classList.contains("guiding")) return "";
  return last?.by === "you"
    ? "Make that turn on your own cube too, or press Undo."
    : "Press Agent solve for the way from here.";
}

// The agent

const solutions = new Solutions();
const agents = part(root, "agent", HTMLSelectElement);
const DEFAULT_AGENT = agents.options[0].value;

/** @type {(agent: string, cube: string, signal: AbortSignal) => ReturnType<Solutions["find"]>} */
function think(agent, cube, signal) {
  return solutions.find(agent, cube, { signal, onWait: (text) => controller.status.say(text) });
}

const playback = new Playback(
  controller,
  async (position, signal) => {
    controller.status.say("");
    const plan = await think(agents.value, position.state, signal);
    const route = solutions.through(agents.value, position.state);
    if (route && !signal.aborted) {
      solutions.prefer(route.solution);
      controller.note("solution", route.solution);
      return underWay(route, position);
    }
    const weaker = !plan.solved && agents.value !== DEFAULT_AGENT;
    return weaker ? { ...plan, reason: `${plan.reason} Try the default agent.` } : plan;
  },
  () => (isOwn() ? PACE.following : PACE.watching),
);
const solve = () => playback.solve();
part(root, "solve").onclick = () => {
  if (playback.plan) reveal(part(root, "board-side"));
  solve();
};

guideThrough(playback, () => {
  const { lookedAt, hurried } =
    solutions.through(agents.value, controller.now.state)?.solution ?? {};
  const tabled = agents.selectedOptions[0].dataset.search === "beam";
  const ending = tabled ? ", and a table gave the last turns" : "";
  const haste = hurried ? " Others were waiting, so it searched less widely than usual." : "";
  return lookedAt
    ? `The network judged ${count(lookedAt, "position")} in the search${ending}.${haste}`
    : "This cube was near enough to solved for plain search: the network wasn't needed.";
});

/** An extra agent may have learned only one size. */
function showAgents() {
  const size = String(sizeOf(controller.now.state));
  for (const option of agents.options) option.disabled = !option.dataset.sizes?.includes(size);
  if (agents.selectedOptions[0].disabled) agents.value = DEFAULT_AGENT;
  part(root, "about-agent").textContent = agents.selectedOptions[0].dataset.about ?? "";
  controller.note("agent", agents.value);
}
agents.onchange = () => {
  controller.interrupt();
  showAgents();
};

// The agent and the solution are stored with the game, since a phone may reload half way through.
controller.watch(({ attempt, state }, _, before) => {
  if (attempt === before?.attempt) return;
  const { agent, solution } = attempt.notes;
  // The first release kept one solution, apart from the game.
  const stored = solutionIn(solution) ?? (agent ? null : load("cube:solution", solutionIn));
  if (stored) solutions.prefer(stored);
  const chosen = agent ?? (stored && solutions.through(stored.agent, state) && stored.agent);
  if ([...agents.options].some(({ value }) => value === chosen)) agents.value = chosen;
  showAgents();
});

// An agent that was trained before skill was recorded has nothing to show.
const skill = root.querySelector("[data-skill]")?.getAttribute("data-skill");
if (skill) {
  const training = async () =>
    (await import("./watch-it-learn.js")).cubeTraining(board, JSON.parse(skill));
  offerWatchItLearn(controller, training, { spoils: false });
}

// The player's own cube

const entry = new CubeEntry(root, (cube) => {
  controller.start({ cube, level: "own" });
  if (!controller.finished) solve();
});

// Someone with a cube in their hands keeps the guide through a reload, an Undo, or a drag that
// follows its arrow.
controller.watch(({ state }) => {
  const onRoute = !controller.finished && solutions.through(agents.value, state);
  if (isOwn() && onRoute && playback.bar.hidden) solve();
});

/** @param {Parameters<CubeEntry["open"]>[0]} start */
function paint(start) {
  if (playback.plan) playback.pause();
  else controller.interrupt();
  entry.open(start);
}
const enter = (blank = true) => paint({ size: sizeOf(controller.now.state), blank });
part(root, "enter").onclick = () => enter(false);
const lost = () =>
  paint({
    cube: controller.now.state,
    message: "This is how your cube should look now. Repaint what differs, or scan it again.",
  });
part(root, "lost").onclick = lost;

// Hints, the panels and sharing

/** @param {string} move */
const spelledOut = (move) => ({ text: `${move}: turn ${inWords(move)}.`, mark: { move } });

offerHints(
  controller,
  async ({ state }, signal) => {
    controller.status.say("The agent is thinking…");
    const { moves, reason } = await think(DEFAULT_AGENT, state, signal);
    const [move] = moves;
    if (!move) throw new Error(reason ?? "");
    const nudge = { text: `The agent would turn the ${layerOf(move)}.`, mark: { nudge: move[0] } };
    return [nudge, spelledOut(move)];
  },
  // While the guide shows a move, that is the hint: another agent's would only contradict it.
  () => {
    const move = playback.plan?.moves[playback.played];
    if (move) playback.pause();
    return move ? spelledOut(move) : undefined;
  },
);

part(root, "play-small").onclick = () => {
  controller.start(newCube(2, "3"));
  part(root, "stage").focus();
};
controller.watch(({ state }) => {
  part(root, "review-summary").hidden = sizeOf(state) === 3;
  part(root, "too-big").hidden = sizeOf(state) === 2;
});

whenPanelOpens(root, "results", async () =>
  (await import("./solving/depth-chart.js")).drawDepths(part(root, "depths")),
);

takeInput(controller, board, () => playback.plan && playback.pause());
offerNewCubes(controller, { review: () => page.openReview(), solve, enter, lost });

const page = openGamePage(controller, {
  name: "cube",
  puzzle({ cube, level }) {
    const kind = { own: "An entered", random: "A random" }[level] ?? "A";
    const best = Number(level) ? `The scramble took ${level}.` : "";
    return { title: `${kind} ${nameOf(sizeOf(cube))} cube`, best };
  },
  outcome: (end) => ({ feat: `took ${count(turnsTo(end), "quarter turn")}`, rank: -turnsTo(end) }),
  board: (stage) => new CubeBoard(stage),
  handmade: ({ level }) => level === "own",
  review: {
    path: "/api/cube/review",
    turns: (position) => (sizeOf(position.state) === 2 ? movesTo(position) : []),
    request: (facelets, turns) => ({ facelets, moves: turns.map(({ move }) => move) }),
    move: String,
    axis: { label: "Least quarter turns to finish", min: 0, whole: true },
  },
  inside: async () =>
    (await import("./solving/inside.js")).showInside(controller, solutions, agents),
  onSwitch: () => entry.close(),
});
entry.resume();
