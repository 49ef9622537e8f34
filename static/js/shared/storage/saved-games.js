/**
 * Where a page's games, or the lab's maps, are stored, so that no tab or link replaces another's.
 *
 * A tab has a *seat* for its own game, and one for each link that it has opened. A seat holds that
 * game as this tab last showed it, so a reload finds it whatever other tabs have done. Each game
 * also has a *slot*, which every tab can read and which outlasts them. A tab writes to a slot only
 * while it holds what the tab last saw there, and otherwise moves to a spare one.
 */

import { finite, forget, load, loadForTab, save, saveForTab } from "./store.js";

/**
 * How one kind of game is stored. Its `link` is the one that it came from, or "" for the visitor's own.
 * @template {{link: string}} Game
 * @typedef {object} Kind
 * @property {(game: Game) => object} pack
 * @property {(stored: any) => Game} unpack throws if it is damaged
 * @property {(game: Game) => boolean} isWork whether losing it would lose anything
 * @property {(game: Game) => unknown} [attemptOf] changes when the visitor starts afresh
 */

/**
 * A game, with its slot, the time at which that was written, and whether this tab wrote it.
 * @template Game
 * @typedef {Game & {slot: string, at: number, written: boolean}} Shelved
 */

const SLOTS = 20;

/** @template {{link: string}} Game */
export class Shelf {
  /** Whether a stored game couldn't be read. */
  damaged = false;
  /** Whether the browser refused the last game. */
  blocked = false;
  /** @type {{slot: string, at: number, text: string, borrowed?: unknown} | null} */
  #held = null;

  /**
   * @param {string} key
   * @param {Kind<Game>} kind
   */
  constructor(key, kind) {
    this.key = key;
    this.slots = Array.from({ length: SLOTS }, (_, i) => (i ? `${key}:${i + 1}` : key));
    this.kind = kind;
  }

  /**
   * The game for an address: this tab's, or else the latest that any tab has played.
   * @param {string} link
   */
  find(link) {
    const resumable = (/** @type {Game} */ game) => !link || this.kind.isWork(game);
    return this.#seated(link) ?? this.#all().find((game) => game.link === link && resumable(game));
  }

  /** The unfinished games besides the one on the board, latest first. */
  others() {
    const { slot, at } = this.#held ?? {};
    return this.#all().filter(
      (game) => (game.slot !== slot || game.at !== at) && this.kind.isWork(game),
    );
  }

  /**
   * Give the seat for an address to a stored game, or with none, to whichever is kept next.
   * @param {string} link
   * @param {Shelved<Game>} [game]
   */
  seat(link, game) {
    const seated = this.#seated(link);
    const same = seated?.slot === game?.slot && seated?.at === game?.at;
    if (seated && !same && this.kind.isWork(seated) && !this.#holds(seated)) {
      save(this.#spareSlot(), { ...this.kind.pack(seated), at: seated.at });
    }
    this.#held = null;
    if (!game) return;
    const { slot, at } = game;
    // Another tab may still be playing it, so starting afresh here mustn't take its slot.
    const borrowed = game.written ? undefined : this.kind.attemptOf?.(game);
    this.#held = { slot, at, text: JSON.stringify(this.kind.pack(game)), borrowed };
    saveForTab(this.#seatKey(link), { ...this.kind.pack(game), slot, at, written: game.written });
  }

  /** @param {Game} game the one on the board */
  keep(game) {
    const [held, packed] = [this.#held, this.kind.pack(game)];
    const text = JSON.stringify(packed);
    if (text === held?.text) return;
    const leaving = held?.borrowed && held.borrowed !== this.kind.attemptOf?.(game);
    const slot = held && !leaving && this.#holds(held) ? held.slot : this.#spareSlot();
    // The fraction tells apart two tabs that write in the same millisecond.
    const at = Date.now() + Math.random();
    this.#held = { slot, at, text };
    saveForTab(this.#seatKey(game.link), { ...packed, slot, at, written: true });
    this.blocked = !save(slot, { ...packed, at });
  }

  /** @param {string} link */
  #seatKey(link) {
    return `${this.key}#${link}`;
  }

  /** @param {string} link */
  #seated(link) {
    const unpack = (/** @type {any} */ value) => this.#unpack(value, String(value.slot));
    return loadForTab(this.#seatKey(link), unpack) ?? undefined;
  }

  /** @param {{slot: string, at: number}} seen */
  #holds({ slot, at }) {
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
    const taken = games.filter((game) => game === latestOwn || this.kind.isWork(game));
    const spare = this.slots.find((slot) => !taken.some((game) => game.slot === slot));
    return spare ?? taken[taken.length - 1].slot;
  }

  /** @type {(value: any, slot: string) => Shelved<Game>} */
  #unpack({ at = 0, written = false, ...stored }, slot) {
    return { ...this.kind.unpack(stored), slot, at: finite(at), written };
  }
}
