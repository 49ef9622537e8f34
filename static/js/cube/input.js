/** Joins the cube to its controller, by pointer, by buttons and by keys. */

import { load, save } from "../shared/storage/store.js";
import { button, onGameKey, part } from "../shared/ui/dom.js";
import { HOME } from "./drawing/camera.js";
import { followPointer } from "./drawing/gestures.js";
import { FACES, isMove, QUARTER, sizeOf } from "./puzzle/geometry.js";
import { inWords } from "./wording.js";

/** @import { Controller } from "../shared/play/controller.js" */
/** @import { CubeBoard } from "./board.js" */

/** @type {Record<string, number[]>} A step down from the usual view shows the bottom as well. */
const LOOKS = {
  Left: [-QUARTER, 0],
  Right: [QUARTER, 0],
  Up: [0, -2 * HOME.pitch],
  Down: [0, 2 * HOME.pitch],
};

/**
 * @param {Controller<string>} controller
 * @param {CubeBoard} board
 * @param {() => void} onTouch the player has taken hold of a layer, and may yet let it go
 */
export function takeInput(controller, board, onTouch) {
  const { root } = controller;
  const stage = part(root, "stage");
  followPointer(board, { onTouch, onMove: (move, time) => controller.play(move, time) });

  for (const [name, layers] of Object.entries({ faces: "LURFDB", more: "MESxyz" })) {
    for (const move of ["", "'"].flatMap((prime) => [...layers].map((layer) => layer + prime))) {
      const key = button(move, () => controller.play(move));
      key.title = key.ariaLabel = `${move}: turn ${inWords(move)}`;
      part(root, `turn-${name}`).append(key);
      controller.watch(({ state }) => {
        key.disabled = !isMove(move, sizeOf(state));
      });
    }
  }

  /** @param {string} way */
  const look = (way) => {
    const [yaw, pitch] = LOOKS[way];
    board.look({ yaw: board.heading.yaw + yaw, pitch: board.heading.pitch + pitch }, 320);
  };
  for (const way of Object.keys(LOOKS)) {
    part(root, `look-${way.toLowerCase()}`).onclick = () => look(way);
  }
  const home = part(root, "look-home");
  home.onclick = () => {
    stage.focus({ preventScroll: true });
    board.look(HOME, 320);
  };
  board.onLook = () => stage.classList.toggle("looking-round", !board.atHome);

  /** @type {unknown} The position that the last letter made. */
  let typed;
  /** @param {string} move */
  const type = (move) => {
    typed = controller.play(move) && controller.now;
  };
  /** @param {string} mark changes the turn that was just typed, as in R' and R2 */
  const amend = (mark) => {
    const { last } = controller.now;
    if (typed !== controller.now || !last) {
      return controller.status.say(`Type a letter first, as in R${mark}.`);
    }
    controller.undo();
    // R2' is R2.
    type(last.move[0] + (last.move.endsWith("2") ? "2" : mark));
  };
  onGameKey(stage, ({ key, shiftKey, repeat }) => {
    const layer = [...FACES, ..."MESxyz"].find((name) => name.toLowerCase() === key.toLowerCase());
    if (layer) repeat || type(layer + (shiftKey ? "'" : ""));
    else if (/^['’2]$/.test(key)) repeat || amend(key === "2" ? "2" : "'");
    else if (key.startsWith("Arrow")) look(key.replace("Arrow", ""));
    else if (key === "Escape") {
      board.select(-1);
      board.look(HOME, 320);
    } else return false;
    return true;
  });

  const letters = part(root, "letters", HTMLInputElement);
  letters.checked = load("cube:letters", (value) => value === true) ?? false;
  root.classList.toggle("lettered", letters.checked);
  letters.onchange = () => {
    save("cube:letters", letters.checked);
    root.classList.toggle("lettered", letters.checked);
    board.select(-1);
  };
}
