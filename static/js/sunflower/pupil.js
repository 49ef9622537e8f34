/** The pupil: an opponent that starts blank, lives in the browser, and learns from every game. */

import { finite, forget, load, save } from "../shared/storage/store.js";
import { html, part, reveal } from "../shared/ui/dom.js";
import { count, number } from "../shared/ui/words.js";
import { heatMap, signed } from "./heatmap.js";
import { blankTable, choose, favourites, learn, practise } from "./learning.js";
import { turnsOf } from "./rules.js";

/** @import { Controller } from "../shared/play/controller.js" */
/** @import { Position } from "../shared/play/history.js" */
/** @import { AgentInfo } from "../shared/play/agent-picker.js" */
/** @import { State } from "./rules.js" */

/** @typedef {{q: number[][], played: number, practised: number}} Memory */

export const PUPIL = "your-pupil";
const FLOWER = { petals: 21, most: 3 };
const PRACTICE_GAMES = 100;
const [KEY, WIPED] = ["sunflower:pupil", "sunflower:pupil:wiped"];

/**
 * @param {any} stored
 * @returns {Memory}
 */
function parse({ q, played, practised }) {
  const table = blankTable(FLOWER.petals, FLOWER.most);
  return {
    q: table.map((row, petals) => row.map((_, action) => finite(q[petals][action]))),
    played: finite(played),
    practised: finite(practised),
  };
}

/** Read afresh each time, since another tab may have taught it. */
const loadMemory = (onDamage = () => {}) =>
  load(KEY, parse, onDamage) ?? {
    q: blankTable(FLOWER.petals, FLOWER.most),
    played: 0,
    practised: 0,
  };

/** @param {Memory} memory */
function saveMemory(memory) {
  save(KEY, memory);
  forget(WIPED);
}

/** @param {number} petals */
export const pupilsMove = (petals) => choose(loadMemory().q, petals);

/** @type {AgentInfo} */
export const pupilInfo = {
  name: PUPIL,
  title: "Your pupil",
  description: "It starts out knowing nothing, and learns from your moves and its own. You start.",
  bug: null,
  tables: {
    get flower() {
      const { played, practised } = loadMemory();
      return /** @type {any} */ ({ episodes: played + practised, snapshots: [], rules: FLOWER });
    },
  },
};

/**
 * Learn from a game that is decided, and note what moved with the game.
 * @param {Position<State>} position
 */
export function teachPupil(position) {
  const choices = turnsOf(position).filter(({ petals }) => petals > 1);
  const last = choices[choices.length - 1];
  const turns = last.petals > last.take ? [...choices, { petals: 1, take: 1 }] : choices;
  const memory = loadMemory();
  const changes = learn(memory.q, turns);
  saveMemory({ ...memory, played: memory.played + 1 });
  position.attempt.notes.lesson = changes;
}

/**
 * @param {Controller<State>} controller
 * @param {() => void} onChange called when the pupil has had more games, or been wiped
 */
export function showPupil(controller, onChange) {
  const { root } = controller;
  const box = part(root, "pupil");
  const news = part(box, "pupil-news");
  const table = part(box, "pupil-table", HTMLDetailsElement);

  function draw() {
    box.hidden = controller.setup.agent !== PUPIL;
    drawLesson(part(root, "lesson"), controller);
    if (box.hidden) return;
    const { q, played, practised } = loadMemory(() => {
      news.textContent = "Its memory was damaged and has been set aside, so it starts again.";
    });
    const blank = !played && !practised;
    part(box, "pupil-record").textContent =
      `It has learned from ${count(played, "game")} with you, and ${number(practised)} by itself.`;
    part(box, "pupil-record").hidden = part(box, "wipe").hidden = blank;
    part(box, "unwipe").hidden = !blank || !load(WIPED, parse);
    if (!table.open) return;
    const policy = q.map((_, petals) => {
      const takes = favourites(q, petals);
      return takes.length === 1 ? takes[0] - 1 : -1;
    });
    const { map, legend } = heatMap(q, policy);
    part(table, "pupil-map").replaceChildren(legend, map);
    if (controller.begun && !controller.finished) controller.noteHelp();
  }

  /** @type {(name: string, change: () => string) => void} */
  const offer = (name, change) => {
    part(box, name).onclick = () => {
      news.textContent = change();
      onChange();
      draw();
      if (part(box, name).hidden) part(box, "practise").focus();
    };
  };
  offer("practise", () => {
    const memory = loadMemory();
    const opinions = () => memory.q.map((_, petals) => favourites(memory.q, petals).join());
    const before = opinions();
    for (let game = 0; game < PRACTICE_GAMES; game++) practise(memory.q);
    saveMemory({ ...memory, practised: memory.practised + PRACTICE_GAMES });
    const changed = opinions().filter((takes, petals) => takes !== before[petals]).length;
    const where = changed ? `at ${count(changed, "count")} of petals` : "nowhere";
    return `It played itself ${PRACTICE_GAMES} times, and changed its favourite move ${where}.`;
  });
  offer("wipe", () => {
    save(WIPED, loadMemory());
    forget(KEY);
    return "It has forgotten everything.";
  });
  offer("unwipe", () => {
    saveMemory(load(WIPED, parse) ?? loadMemory());
    return "It remembers again.";
  });

  table.ontoggle = draw;
  addEventListener("storage", draw);
  controller.watch((_, movedBy) => {
    // Left open, its table would help with the next game unasked.
    if (movedBy === "you" && !controller.now.attempt.helped) table.open = false;
    if (movedBy) news.textContent = "";
    if (controller.finished) onChange();
    draw();
    // On a phone the lesson is below the result, where Play again would leave it unseen.
    const [lesson, result] = [part(root, "lesson"), part(root, "result")];
    if (movedBy && !lesson.hidden && lesson.offsetTop > result.offsetTop) reveal(lesson);
  });
}

/**
 * The numbers that the game on the board moved, once it is over.
 * @param {HTMLElement} box
 * @param {Controller<State>} controller
 */
function drawLesson(box, { now, finished }) {
  const { lesson } = now.attempt.notes;
  const turns = turnsOf(now);
  const taught =
    finished &&
    Array.isArray(lesson) &&
    turns.every(({ petals, take }, i) => lesson[i]?.petals === petals && lesson[i].take === take);
  box.hidden = !taught;
  if (!taught) return;

  const youWon = now.state.turn === "agent";
  part(box, "lesson-why").textContent = youWon
    ? "You won, so it now thinks more of every move that you made, and less of its own."
    : "It won, so it now thinks more of every move that it made, and less of yours.";
  const columns = [
    { player: "you", whose: "Your", won: youWon },
    { player: "agent", whose: "Its", won: !youWon },
  ].map(({ player, whose, won }) => {
    const items = turns.flatMap(({ by, petals, take }, i) => {
      const change = html("span", {}, `${signed(lesson[i].old)} → ${signed(lesson[i].now)}`);
      return by === player ? [html("li", {}, html("b", {}, `${take} of ${petals} `), change)] : [];
    });
    const heading = html("h3", {}, `${won ? "▲" : "▼"} ${whose} moves`);
    return html("div", { class: won ? "up" : "down" }, heading, html("ul", {}, ...items));
  });
  part(box, "lesson-moves").replaceChildren(...columns);
}
