/** The visitor's drawn maps, stored so that no link or other tab replaces one. */

import { SavedGames } from "../../shared/storage/saved-games.js";
import { finite, forget, load, strings } from "../../shared/storage/store.js";
import { blankDrawing, isBlank, keyOf, rowsOf } from "./drawing.js";

/** @import { Drawing } from "./drawing.js" */

/** Where the first release kept its one map, as a list of rows. */
const ONE_MAP = "lab:map";

/**
 * Throws if a stored map can't be drawn. It may still lack a start or a goal.
 * @param {Drawing} drawing
 */
function checked(drawing) {
  const { map: _, wind = "0", ...numbers } = drawing;
  const rows = rowsOf(drawing);
  const drawn = rows.every(
    (row) => row.length === rows[0].length && /^[.#CSG+H]{1,100}$/.test(row),
  );
  if (!drawn || rows.length > 100 || !/^\d{1,100}$/.test(String(wind)))
    throw new Error("Not a map");
  for (const value of Object.values(numbers)) finite(value);
  return drawing;
}

export class SavedMaps {
  /** Whether a stored map couldn't be read. */
  damaged = false;

  constructor() {
    /** @type {SavedGames<{drawing: Drawing, link: string}>} */
    this.store = new SavedGames("lab:maps", {
      pack: ({ drawing }) => ({ drawing }),
      unpack: ({ drawing }) => ({ drawing: checked(drawing), link: "" }),
      worthKeeping: ({ drawing }) => !isBlank(drawing),
    });
    const latest = this.store.find("");
    this.store.select("", latest);
    /** The one that this tab draws on. */
    this.own = latest?.drawing ?? blankDrawing();

    const onDamage = () => {
      this.damaged = true;
      forget(ONE_MAP);
    };
    const old = load(ONE_MAP, (rows) => checked({ map: strings(rows).join("\n") }), onDamage);
    if (old && this.keep(old, true)) forget(ONE_MAP);
    this.damaged ||= this.store.damaged;
  }

  /**
   * @param {Drawing} drawing
   * @param {boolean} beside whether it is a new map, and not a change to the visitor's present one
   * @returns {boolean} whether it will outlast this visit
   */
  keep(drawing, beside) {
    if (beside) this.store.select("");
    this.own = drawing;
    this.store.keep({ drawing, link: "" });
    return !this.store.blocked;
  }

  /**
   * The visitor's maps besides this one, latest first, each with the way to go back to it.
   * @param {Drawing} shown
   */
  besides(shown) {
    const others = this.store.others().map((item) => ({
      drawing: item.drawing,
      take: () => {
        this.store.select("", item);
        this.own = item.drawing;
      },
    }));
    const all = [...(isBlank(this.own) ? [] : [{ drawing: this.own, take() {} }]), ...others];
    const keys = [shown, ...all.map(({ drawing }) => drawing)].map(keyOf);
    return all.filter((_, i) => keys.indexOf(keys[i + 1]) === i + 1);
  }
}
