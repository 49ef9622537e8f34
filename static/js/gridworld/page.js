/** The gridworld page. */

import { post } from "../shared/api.js";
import { AgentPicker, keepAgentWithGame } from "../shared/play/agent-picker.js";
import { openGamePage } from "../shared/play/game-page.js";
import { offerHints } from "../shared/play/hints.js";
import { agentMover, Playback } from "../shared/play/playback.js";
import { credit, PersonalBest, playerSolved, showResults } from "../shared/play/result.js";
import { offerWatchItLearn } from "../shared/play/watch-it-learn/button.js";
import { choice, part, reveal } from "../shared/ui/dom.js";
import { withRetry } from "../shared/ui/status.js";
import { count, number, percent } from "../shared/ui/words.js";
import { learn, plan, recordOf } from "./agent.js";
import { GridBoard } from "./board.js";
import { playableGridworld } from "./input.js";
import { showLegend } from "./legend.js";
import { forRequest, newMap, spelledOut, walkIn } from "./maps.js";
import { offerRaces } from "./race.js";
import { HOLE, step } from "./rules.js";

/** @import { Planner } from "../shared/play/playback.js" */
/** @import { State, World } from "./rules.js" */

const NUDGE_STEPS = 4;
const root = document.body;
const stage = part(root, "stage");

/** @type {{worlds: World[], labels: [name: string, title: string][]}} */
const { worlds, labels } = JSON.parse(part(root, "worlds").textContent);
const titles = Object.fromEntries(labels);
const { controller, board, pickCell } = playableGridworld(root, worlds);

/** @param {string[]} names */
const listed = (names) => worlds.find(({ name }) => names.includes(name)) ?? worlds[0];

// The agent

/** @param {import("../generated/api.js").Grade} grade */
const checked = ({ perfect, finishes, positions }) =>
  perfect === 1
    ? `Checked: the best possible play from all ${number(positions)} open cells of this world.`
    : `Checked: it finishes from ${percent(finishes)} of this world's open cells, with the best play from ${percent(perfect)}.`;

const picker = new AgentPicker(root, { grade: checked });
keepAgentWithGame(
  picker,
  controller,
  ({ world }) => world.name,
  (names) => walk(listed(names)),
);

/** @type {Planner<State>} */
const planner = ({ state }, signal) => plan(state, picker.choice, signal);

const playback = new Playback(controller, planner, (moves) => (moves > 60 ? 130 : 280));
part(root, "solve").onclick = () => playback.solve();
part(root, "agent-move").onclick = agentMover(
  controller,
  async (position, signal) => (await planner(position, signal)).moves[0],
);

part(root, "pick").onclick = () => {
  reveal(stage);
  pickCell((cell) => {
    controller.start({ ...walkIn(controller.now.state.world), cell: cell.join() }, true);
    playback.solve();
  });
};

offerWatchItLearn(controller, async (signal) => {
  const { world } = controller.now.state;
  const [{ gridworldTraining }, reply] = await Promise.all([
    import("./watch-it-learn.js"),
    post("/api/gridworld/education", { world: forRequest(world) }, { signal, onBusy() {} }),
  ]);
  return gridworldTraining(board, world, reply);
});

const race = offerRaces(controller, board, planner, () => showResult());
part(root, "race").onclick = () => {
  reveal(stage);
  race.start();
};

// The game

/** @param {World} world */
const walk = (world) => controller.start(walkIn(world));
const chosenWorld = choice(part(root, "world"), (name) => walk(listed([name])));

const size = part(root, "map-size", HTMLSelectElement);
function startNewMap() {
  controller.ask(
    (signal) => newMap(size.value, Math.random, signal),
    (setup) => {
      controller.start(setup);
      reveal(stage);
    },
  );
}
part(root, "new-map").onclick = size.onchange = startNewMap;

/**
 * A slippery world keeps no personal best, and nor does a generated or drawn map.
 * @param {World} world
 */
const bestIn = ({ name, unlisted, slip }) =>
  unlisted || slip ? null : new PersonalBest(`gridworld:${name}`, Math.max);

/**
 * The referee's figure, which every agent's grade carries. On slippery ground it is an average.
 * @param {World} world
 */
function bestPossible(world) {
  if (world.rewards.step > 0) return undefined; // a longer walk always scores more
  const shipped = picker.agents.find(({ tables }) => tables[world.name])?.tables[world.name];
  return (shipped ?? recordOf(world))?.grade.best_from_start;
}

/** @param {World} world */
function bestInWords(world) {
  const best = bestPossible(world);
  if (best === undefined) return "";
  return `${world.slip ? "The best play averages" : "The best possible is"} ${number(best)}.`;
}

const showResult = showResults(controller, (position, justNow) => {
  const { attempt, state } = position;
  const { world, score } = state;
  const fromStart = attempt.setup.cell === undefined;
  const [yours, fell] = [playerSolved(position), state.met === HOLE];
  const raced = race.verdict(state);
  const won = raced?.won ?? (yours && !fell);
  const { who, shares } = credit(position);
  const perfect = fromStart && !world.slip && score >= (bestPossible(world) ?? Infinity) - 1e-6;
  const measure = perfect ? "That's the best possible." : bestInWords(world);
  const counts = yours && justNow && fromStart && !raced;
  const note = (counts && bestIn(world)?.enter(score, attempt)) || "";
  const next = won && !world.unlisted && worlds[worlds.indexOf(world) + 1];
  const feat = fell ? "fell into a hole" : `made it${yours ? "!" : ""}`;
  const walked = perfect && who === "You" ? "A perfect walk!" : `${who} ${feat}`;
  // On slippery ground, walking again rolls new dice, unless it is to match a friend's walk.
  const again = { ...attempt.setup, ...(!attempt.setup.beat && walkIn(world)) };
  return {
    won,
    title: raced ? `${won ? "You win" : "The agent wins"} the race` : walked,
    text: `${shares ? "The score is" : `${who} scored`} ${number(score)}. ${shares} ${raced?.text ?? (fromStart ? measure : "")} ${note}`,
    offers: {
      ...(next && { "Next world": () => walk(next) }),
      ...(!next && (won || world.unlisted) && { "Another map": startNewMap }),
      ...(raced
        ? { "Race again": () => race.start() }
        : { [yours ? "Walk again" : "Try it yourself"]: () => controller.start(again) }),
      ...(fromStart &&
        !perfect && {
          [world.slip ? "Skill or luck?" : "See what went wrong"]: () => page.openReview(),
        }),
    },
  };
});

function showScores() {
  const { world, score } = controller.now.state;
  const possible = controller.setup.cell ? undefined : bestPossible(world);
  part(root, "score").textContent = number(score);
  part(root, "possible-name").textContent = world.slip ? "Best average" : "Possible";
  part(root, "possible").textContent = possible === undefined ? "–" : number(possible);
  part(root, "best-box").hidden = !bestIn(world);
  bestIn(world)?.showIn(part(root, "best"));
}
controller.watch(showScores);

const newAgent = part(root, "new-agent");

/**
 * The visitor can set off while it learns.
 * @param {World} world
 */
async function trainNewAgent(world) {
  newAgent.textContent = "No agent has seen this map, so one is learning it now…";
  const news = await learn(world).then(
    ({ record: { steps, grade } }) => [
      `No agent had seen this map, so one has just learned it, from ${count(steps, "step")} of practice and replay. ${checked(grade)}`,
    ],
    (error) => withRetry(error, () => trainNewAgent(world)),
  );
  if (controller.now.state.world !== world) return;
  newAgent.replaceChildren(...news);
  showScores();
  if (controller.finished) showResult();
}

controller.watch(({ state: { world } }, _, before) => {
  if (world === before?.state.world) return;
  chosenWorld.value = world.name;
  showLegend(root, world);
  // The lab gives a bare map the usual rewards, so the link spells out this world's.
  const draft = { v: "2", game: "gridworld", ...spelledOut(world), edit: "map" };
  part(root, "edit", HTMLAnchorElement).hash = new URLSearchParams(draft).toString();
  newAgent.hidden = !world.unlisted;
  if (world.unlisted) trainNewAgent(world);
});

// Hints, the panels and sharing

offerHints(controller, async ({ state }, signal) => {
  const { moves } = await plan(state, {}, signal);
  // Where it would be some steps on depends on the dice, which a hint mustn't give away.
  const ahead = state.world.slip ? [] : moves.slice(0, NUDGE_STEPS);
  const [row, column] = ahead.reduce(step, state).cell;
  /** @type {(gap: number, less: string, more: string) => string[]} */
  const way = (gap, less, more) => (gap ? [gap < 0 ? less : more] : []);
  const ways = [
    ...way(row - state.cell[0], "up", "down"),
    ...way(column - state.cell[1], "left", "right"),
  ];
  const answer = { text: `Go ${moves[0]}.`, mark: { move: moves[0] } };
  const nudge = `The agent would head for the ring, ${ways.join(" and ")}.`;
  return ways.length ? [{ text: nudge, mark: { nudge: `${row},${column}` } }, answer] : [answer];
});

const page = openGamePage(controller, {
  name: "gridworld",
  puzzle(setup) {
    const { world } = controller.rules.start(setup);
    const shape = `${world.map.length}×${world.map[0].length}`;
    const title = world.unlisted ? `A gridworld of ${shape}` : `Gridworld, ${titles[world.name]}`;
    return { title, best: setup.cell ? "" : bestInWords(world) };
  },
  outcome: ({ state }) => ({ feat: `scored ${number(state.score)}`, rank: state.score }),
  board: (holder) => new GridBoard(holder),
  review: {
    path: "/api/gridworld/review",
    request({ world, cell }, turns) {
      const cells = world.slip ? turns.map(({ to }) => to.state.landed) : undefined;
      return { world: forRequest(world), cell, moves: turns.map(({ move }) => move), cells };
    },
    move: String,
    unit: "Step",
    axis: { label: "Best score still possible", whole: true },
  },
  inside: async () => (await import("./inside.js")).showInside(controller, picker),
});
