/** The visitor's drawn maps, kept on a shelf so that no link or other tab replaces one. */

import { SavedGames } from "../shared/storage/saved-games.js";
import { forget, load, strings } from "../shared/storage/store.js";
import { blank } from "./drawing.js";
import { settingsIn } from "./link.js";

/** @import { Schema, Settings } from "./schema.js" */
/** @typedef {Settings} Drawing a map's text, with any rewards and weather of its own */

/** Where the first release kept its one map, as a list of rows. */
const ONE_MAP = "lab:map";

/** @param {Drawing} drawing */
export const rowsOf = (drawing) => String(drawing.map).split("\n");

/**
 * @param {number} height
 * @param {number} width
 * @returns {Drawing}
 */
export const blankDrawing = (height = 8, width = 12) => ({ map: blank(height, width).join("\n") });

export class Maps {
  /** Whether a stored map couldn't be read. */
  damaged = false;

  /** @param {Schema} schema */
  constructor(schema) {
    this.schema = schema;
    /** @param {Drawing} drawing */
    const checked = (drawing) => schema.only(settingsIn({ map: "", ...drawing }, schema), "rules");
    /** @type {SavedGames<{drawing: Drawing, link: string}>} */
    this.shelf = new SavedGames("lab:maps", {
      pack: ({ drawing }) => ({ drawing }),
      unpack: ({ drawing }) => ({ drawing: checked(drawing), link: "" }),
      worthKeeping: ({ drawing }) => !this.isBlank(drawing),
    });
    const latest = this.shelf.find("");
    this.shelf.select("", latest);
    /** The one that this tab draws on. */
    this.own = latest?.drawing ?? blankDrawing();

    const onDamage = () => {
      this.damaged = true;
      forget(ONE_MAP);
    };
    const old = load(ONE_MAP, (rows) => checked({ map: strings(rows).join("\n") }), onDamage);
    if (old && this.keep(old, true)) forget(ONE_MAP);
    this.damaged ||= this.shelf.damaged;
  }

  /** @param {Drawing} drawing */
  isBlank(drawing) {
    const rows = rowsOf(drawing);
    return this.schema.sameRules(drawing, blankDrawing(rows.length, rows[0].length));
  }

  /** @param {Drawing} drawing */
  isOwn(drawing) {
    return this.schema.sameRules(drawing, this.own);
  }

  /**
   * @param {Drawing} drawing
   * @param {boolean} beside whether it is a new map, and not a change to the visitor's present one
   * @returns {boolean} whether it will outlast this visit
   */
  keep(drawing, beside) {
    if (beside) this.shelf.select("");
    this.own = drawing;
    this.shelf.keep({ drawing, link: "" });
    return !this.shelf.blocked;
  }

  /**
   * The visitor's maps besides this one, latest first, each with the way to go back to it.
   * @param {Drawing} shown
   */
  besides(shown) {
    const others = this.shelf.others().map((item) => ({
      drawing: item.drawing,
      take: () => {
        this.shelf.select("", item);
        this.own = item.drawing;
      },
    }));
    const all = [...(this.isBlank(this.own) ? [] : [{ drawing: this.own, take() {} }]), ...others];
    const drawings = [shown, ...all.map(({ drawing }) => drawing)];
    const keys = drawings.map((drawing) => JSON.stringify(this.schema.rulesOf(drawing)));
    return all.filter((_, i) => keys.indexOf(keys[i + 1]) === i + 1);
  }
}
