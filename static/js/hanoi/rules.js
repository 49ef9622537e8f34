/**
 * Tower of Hanoi. A move is two pegs, from and to: "01". A setup gives the goal peg and the peg of
 * each disk, smallest first: `{start: "000", goal: "1"}`.
 */

/** @import { Rules, Setup } from "../shared/play/history.js" */

/** @typedef {{pegs: number[][], goal: number}} State each peg from bottom to top */

export const PEGS = ["left", "middle", "right"];
export const MIDDLE = 1;
export const MOST_DISKS = 10;
const ACTIONS = ["01", "02", "10", "12", "20", "21"];

/** @type {Rules<State>} */
export const rules = {
  start({ start = "", goal = "" }) {
    if (!/^[012]{3,10}$/.test(start)) throw new Error("It should place 3 to 10 disks on the pegs.");
    if (!/^[012]$/.test(goal)) throw new Error("Its goal isn't one of the pegs.");
    return { pegs: pegsOf([...start].map(Number)), goal: Number(goal) };
  },

  objection(state, move) {
    if (!ACTIONS.includes(move)) return "A move goes from one peg to another.";
    if (rules.finished(state)) return "The tower is finished.";
    const [from, to] = ends(move);
    const [disk, below] = [from, to].map((peg) => state.pegs[peg].at(-1));
    if (disk === undefined) return `The ${PEGS[from]} peg has no disk to move.`;
    if (below !== undefined && below < disk) {
      return `Disk ${disk + 1} can't go on disk ${below + 1}, which is smaller.`;
    }
    return null;
  },

  apply({ pegs, goal }, move) {
    const [from, to] = ends(move);
    const moved = pegs.map((pile) => [...pile]);
    moved[to].push(...moved[from].splice(-1));
    return { pegs: moved, goal };
  },

  finished: (state) => state.pegs[state.goal].length === disksIn(state),

  describe: (state, move, by) =>
    `${by === "you" ? "You" : "The agent"} moved ${inWords(state, move)}.`,
};

/** @param {string} move */
export const ends = (move) => [...move].map(Number);

/** @param {State} state */
export const disksIn = ({ pegs }) => pegs[0].length + pegs[1].length + pegs[2].length;

/**
 * Players count disks from 1.
 * @param {State} state
 * @param {string} move
 */
export function inWords({ pegs }, move) {
  const [from, to] = ends(move);
  const disk = pegs[from].at(-1);
  const what = disk === undefined ? "nothing" : `disk ${disk + 1}`;
  return `${what} from the ${PEGS[from]} peg to the ${PEGS[to]}`;
}

/**
 * The peg of each disk, smallest first.
 * @param {State} state
 */
export function places(state) {
  return Array.from({ length: disksIn(state) }, (_, disk) =>
    state.pegs.findIndex((pile) => pile.includes(disk)),
  );
}

/** @param {number[]} places */
function pegsOf(places) {
  /** @type {number[][]} */
  const pegs = [[], [], []];
  for (const [disk, peg] of places.entries()) pegs[peg].unshift(disk);
  return pegs;
}

/**
 * The least possible moves, for the counter. No agent sees this.
 * @param {State} state
 */
export function leastMoves(state) {
  let moves = 0;
  let target = state.goal;
  for (const [disk, peg] of [...places(state).entries()].reverse()) {
    if (peg === target) continue;
    // The smaller disks clear out to the third peg, this one moves, and they come back onto it.
    moves += 2 ** disk;
    target = 3 - peg - target;
  }
  return moves;
}

/**
 * @param {State} state
 * @returns {Setup}
 */
export const setupOf = (state) => ({ start: places(state).join(""), goal: String(state.goal) });

/**
 * One tower, on the peg that a table knows as the left one: some have learned no other start.
 * @param {number} disks
 * @returns {Setup}
 */
export function tidy(disks, goal = MIDDLE) {
  return { start: String(rename(0, goal)).repeat(disks), goal: String(goal) };
}

/** @param {Setup} setup */
export const isTidy = ({ start, goal }) => new Set(start).size === 1 && start[0] !== goal;

/**
 * Disks all over, with the largest off the goal so that there is real work to do.
 * @param {number} disks
 * @returns {Setup}
 */
export function shuffled(disks, goal = MIDDLE, random = Math.random) {
  /** @param {number} choices */
  const pick = (choices) => Math.floor(random() * choices);
  const start = [...Array.from({ length: disks - 1 }, () => pick(3)), (goal + 1 + pick(2)) % 3];
  const setup = { start: start.join(""), goal: String(goal) };
  return isTidy(setup) ? shuffled(disks, goal, random) : setup;
}

/**
 * Tables are learned with the goal in the middle: for another goal, two pegs swap names.
 * @param {number} peg
 * @param {number} goal
 */
function rename(peg, goal) {
  if (peg === goal) return MIDDLE;
  return peg === MIDDLE ? goal : peg;
}

/**
 * A state's row in a table.
 * @param {State} state
 */
export function indexOf(state) {
  return places(state).reduce((sum, peg, disk) => sum + rename(peg, state.goal) * 3 ** disk, 0);
}

/**
 * The state in a table's row.
 * @param {number} index
 * @param {number} disks
 * @returns {State}
 */
export function stateAt(index, disks, goal = MIDDLE) {
  const digits = Array.from({ length: disks }, (_, disk) => Math.floor(index / 3 ** disk) % 3);
  return { pegs: pegsOf(digits.map((peg) => rename(peg, goal))), goal };
}

/** The move in each of a table's columns. */
export function tableMoves(goal = MIDDLE) {
  return ACTIONS.map((move) =>
    ends(move)
      .map((peg) => rename(peg, goal))
      .join(""),
  );
}

/**
 * The peg of each disk, largest first: "LLM".
 * @param {State} state
 */
export const nameOf = (state) =>
  places(state)
    .map((peg) => "LMR"[peg])
    .reverse()
    .join("");

/** @param {string} move */
export const labelOf = (move) =>
  ends(move)
    .map((peg) => PEGS[peg])
    .join(" → ");
