/**
 * Where a page's games, or the lab's maps, are stored, so that no tab or link replaces another's.
 *
 * Each game is stored twice. This tab's copy, under the game's link, is what a reload finds,
 * whatever other tabs have done. A shared copy, in one of twenty slots, outlasts the tab. If
 * another tab has written to a game's slot since this one did, the game moves to a spare slot.
 */

import { finite, forget, load, loadForTab, save, saveForTab } from "./store.js";

/**
 * How a game is stored. Its `link` is the one that it came from, or "" for the visitor's own.
 * @template {{link: string}} Game
 * @typedef {object} Format
 * @property {(game: Game) => object} pack
 * @property {(stored: any) => Game} unpack throws if it is damaged
 * @property {(game: Game) => boolean} worthKeeping whether losing it would lose anything
 * @property {(game: Game) => unknown} [attemptOf] changes when the visitor starts afresh
 */

/**
 * A game, with its slot, the time at which that was written, and whether this tab wrote it.
 * @template Game
 * @typedef {Game & {slot: string, at: number, written: boolean}} Saved
 */

const SLOTS = 20;

/** @param {string} key of a game, or of the lab's maps */
export const slotsOf = (key) =>
  Array.from({ length: SLOTS }, (_, i) => (i ? `${key}:${i + 1}` : key));

/** @template {{link: string}} Game */
export class SavedGames {
  /** Whether a stored game couldn't be read. */
  damaged = false;
  /** Whether the browser refused the last game. */
  blocked = false;
  /** @type {{slot: string, at: number, text: string, borrowed?: unknown} | null} */
  #held = null;

  /**
   * @param {string} key
   * @param {Format<Game>} format
   */
  constructor(key, format) {
    this.key = key;
    this.slots = slotsOf(key);
    this.format = format;
  }

  /**
   * The game for an address: this tab's, or else the latest that any tab has played.
   * @param {string} link
   */
  find(link) {
    const resumable = (/** @type {Game} */ game) => !link || this.format.worthKeeping(game);
    return (
      this.#inThisTab(link) ?? this.#all().find((game) => game.link === link && resumable(game))
    );
  }

  /** The unfinished games besides the one on the board, latest first. */
  others() {
    const { slot, at } = this.#held ?? {};
    return this.#all().filter(
      (game) => (game.slot !== slot || game.at !== at) && this.format.worthKeeping(game),
    );
  }

  /**
   * Make a stored game this tab's game for an address. With none, the next one kept takes a new slot.
   * @param {string} link
   * @param {Saved<Game>} [game]
   */
  select(link, game) {
    const current = this.#inThisTab(link);
    const same = current?.slot === game?.slot && current?.at === game?.at;
    if (current && !same && this.format.worthKeeping(current) && !this.#isUnchanged(current)) {
      save(this.#spareSlot(), { ...this.format.pack(current), at: current.at });
    }
    this.#held = null;
    if (!game) return;
    const { slot, at } = game;
    // Another tab may still be playing it, so starting afresh here mustn't take its slot.
    const borrowed = game.written ? undefined : this.format.attemptOf?.(game);
    this.#held = { slot, at, text: JSON.stringify(this.format.pack(game)), borrowed };
    saveForTab(this.#tabKey(link), { ...this.format.pack(game), slot, at, written: game.written });
  }

  /** @param {Game} game the one on the board */
  keep(game) {
    const [held, packed] = [this.#held, this.format.pack(game)];
    const text = JSON.stringify(packed);
    if (text === held?.text) return;
    const leaving = held?.borrowed && held.borrowed !== this.format.attemptOf?.(game);
    const slot = held && !leaving && this.#isUnchanged(held) ? held.slot : this.#spareSlot();
    // The fraction tells apart two tabs that write in the same millisecond.
    const at = Date.now() + Math.random();
    this.#held = { slot, at, text };
    saveForTab(this.#tabKey(game.link), { ...packed, slot, at, written: true });
    this.blocked = !save(slot, { ...packed, at });
  }

  /** @param {string} link */
  #tabKey(link) {
    return `${this.key}#${link}`;
  }

  /** @param {string} link */
  #inThisTab(link) {
    const unpack = (/** @type {any} */ value) => this.#unpack(value, String(value.slot));
    return loadForTab(this.#tabKey(link), unpack) ?? undefined;
  }

  /** @param {{slot: string, at: number}} seen */
  #isUnchanged({ slot, at }) {
    return load(slot, (value) => value.at ?? 0) === at;
  }

  #all() {
    const games = this.slots.map((slot) =>
      load(
        slot,
        (value) => this.#unpack(value, slot),
        () => {
          this.damaged = true;
          forget(slot);
        },
      ),
    );
    return games.filter((game) => game !== null).sort((a, b) => b.at - a.at);
  }

  /** One with nothing to lose in it. If all hold work, it is the one left alone for longest. */
  #spareSlot() {
    const games = this.#all();
    const latestOwn = games.find(({ link }) => !link);
    const taken = games.filter((game) => game === latestOwn || this.format.worthKeeping(game));
    const spare = this.slots.find((slot) => !taken.some((game) => game.slot === slot));
    return spare ?? taken[taken.length - 1].slot;
  }

  /** @type {(value: any, slot: string) => Saved<Game>} */
  #unpack({ at = 0, written = false, ...stored }, slot) {
    return { ...this.format.unpack(stored), slot, at: finite(at), written };
  }
}
