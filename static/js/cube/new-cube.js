/** New cubes: scrambled to a level, or typed in. And what a finished one leads to. */

import { credit, PersonalBest, playerSolved, showResults } from "../shared/play/result.js";
import { choice, part, reveal } from "../shared/ui/dom.js";
import { count, number } from "../shared/ui/words.js";
import { readTypedCubes } from "./entry/typed.js";
import { sizeOf } from "./puzzle/geometry.js";
import { newCube, quarterTurns, rules, turnsTo } from "./rules.js";
import { nameOf } from "./wording.js";

/** @import { Controller } from "../shared/play/controller.js" */
/** @import { Setup } from "../shared/play/history.js" */

/** After this many turns a scramble is as hard for a person as a random cube. */
const LAST_COUNTED_LEVEL = 10;

/** @param {Setup} setup */
const isRanked = ({ level }) => level !== "own" && level !== "solved";

/** @param {Setup} setup */
const bestAt = ({ cube, level }) => new PersonalBest(`cube:${sizeOf(cube)}:${level}`, Math.min);

/**
 * @param {Controller<string>} controller
 * @param {{review: () => void, solve: () => void, enter: () => void, lost: () => void}} actions
 */
export function offerNewCubes(controller, actions) {
  const { root } = controller;
  const turns = part(root, "turns", HTMLInputElement);
  /** @param {Setup} setup */
  const start = (setup) => {
    controller.start(setup);
    reveal(part(root, "stage"));
  };
  /** @param {string} level */
  const play = (level, size = sizeOf(controller.now.state)) => start(newCube(size, level));
  const size = choice(part(root, "size"), (size) => {
    const { level } = controller.setup;
    play(level === "own" ? turns.value : level, Number(size));
  });
  const labelTurns = () => {
    part(root, "turns-label").textContent = `Scramble by ${count(Number(turns.value), "turn")}`;
  };
  turns.oninput = labelTurns;
  part(root, "scramble").onclick = () => play(turns.value);
  part(root, "random").onclick = () => play("random");
  part(root, "unscrambled").onclick = () => play("solved");
  const solveRandomCube = () => {
    play("random");
    actions.solve();
  };
  part(root, "show-off").onclick = solveRandomCube;
  readTypedCubes(controller, (cube) => start({ cube, level: "own" }));

  // Reset begins a new attempt, but the player has still seen this cube's solution.
  /** @type {Setup | undefined} */
  let helpedSetup;
  root.addEventListener("note", () => {
    if (controller.now.attempt.helped) helpedSetup = controller.setup;
  });
  controller.watch(({ attempt }) => {
    if (attempt.helped) helpedSetup = attempt.setup;
    else attempt.helped = attempt.setup === helpedSetup;
  });

  showResults(controller, (position, justNow) => {
    const { attempt, last } = position;
    const { setup } = attempt;
    if (!last || rules.finished(last.from.state)) return null;
    const made = turnsTo(position);
    const { who, shares } = credit(position, quarterTurns);
    const text = `${count(made, "quarter turn")}. ${shares}`;
    const yours = playerSolved(position, quarterTurns);
    if (setup.level === "own") {
      // The page can't see the real cube, which one wrong turn leaves scrambled.
      const offers = {
        "Enter another": () => actions.enter(),
        "I'm lost": actions.lost,
        "Play a scramble": () => play("1"),
      };
      return { won: yours, title: "Your cube is solved!", text, offers };
    }
    if (!yours) {
      const offers = {
        "Try it yourself": () => start(setup),
        "Give it a random cube": solveRandomCube,
      };
      return { won: false, title: `${who} solved it`, text, offers };
    }
    if (!isRanked(setup)) {
      const offers = { "Scramble it": () => play(turns.value) };
      return { won: false, title: "Back to solved", text, offers };
    }
    const note = justNow ? bestAt(setup).enter(made, attempt) : "";
    const next = levelAfter(setup);
    return {
      won: true,
      title: `${who} solved it!`,
      text: `${text} ${note}`,
      offers: {
        ...(next && { [next.label]: () => play(next.level, next.size) }),
        "Another like this": () => play(setup.level),
        ...(sizeOf(setup.cube) === 2 && { "Review it": actions.review }),
      },
    };
  });

  controller.watch((position, _, before) => {
    const { setup } = position.attempt;
    const names = { random: "Random", own: "Your own", solved: "None" };
    size.value = String(sizeOf(setup.cube));
    if (setup !== before?.attempt.setup && Number(setup.level)) turns.value = setup.level;
    labelTurns();
    part(root, "moves").textContent = number(turnsTo(position));
    part(root, "level").textContent = /** @type {Setup} */ (names)[setup.level] ?? setup.level;
    part(root, "best-box").hidden = !isRanked(setup);
    // The end-game table solves most of a short scramble, so offer one that needs the network.
    part(root, "show-off").hidden =
      !(Number(setup.level) <= LAST_COUNTED_LEVEL) || controller.finished;
    bestAt(setup).showIn(part(root, "best"));
  });
}

/** @param {Setup} setup */
function levelAfter({ cube, level }) {
  const size = sizeOf(cube);
  if (level === "random") return size === 2 && { label: `Try the ${nameOf(3)}`, size: 3, level };
  const more = Number(level) + 1;
  return more > LAST_COUNTED_LEVEL
    ? { label: "Try a random cube", size, level: "random" }
    : { label: `Try ${more} turns`, size, level: String(more) };
}
