/** Playing against, or watching, the agent on show. */

import { part, reveal } from "../shared/ui/dom.js";

/** @import { Arena, Game } from "./game.js" */
/** @import { Agent, Frame } from "./run.js" */

export class PlayPanel {
  /** @type {Map<string, Arena>} */
  #arenas = new Map();
  /** @type {Agent | null} */
  #agent = null;
  /** @type {Frame | undefined} */
  #loaded;

  /**
   * @param {HTMLDetailsElement} panel
   * @param {Record<string, Game>} games
   */
  constructor(panel, games) {
    this.panel = panel;
    this.games = games;
    panel.addEventListener("toggle", () => this.show(this.#agent));
  }

  /** @param {Agent | null} agent */
  show(agent) {
    this.#agent = agent;
    const playing = this.panel.open ? agent : null;
    part(this.panel, "no-agent").hidden = Boolean(agent);
    for (const name of Object.keys(this.games)) {
      part(this.panel, `${name}-play`).hidden = name !== playing?.run.game;
    }
    if (playing?.frame === this.#loaded) return;
    this.#loaded = playing?.frame;
    for (const arena of this.#arenas.values()) arena.halt();
    if (!playing) return;
    const { game, about } = playing.run;
    const root = part(this.panel, `${game}-play`);
    const arena = this.#arenas.get(game) ?? this.games[game].arena(root, about?.rules);
    this.#arenas.set(game, arena);
    arena.load(about?.rules, playing.frame);
  }

  /** Open the panel, and have the agent begin. */
  watch() {
    if (!this.#agent) return;
    this.panel.open = true;
    this.show(this.#agent);
    const { game } = this.#agent.run;
    part(part(this.panel, `${game}-play`), "stage").focus({ preventScroll: true });
    reveal(this.panel);
    this.#arenas.get(game)?.begin();
  }
}
