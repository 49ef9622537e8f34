/** The menu of a game's agents, with an honest word on how well each plays. */

import { part } from "../ui/dom.js";
import { count } from "../ui/words.js";

/** @import { Grade } from "../../generated/api.js" */

/** @typedef {{episodes: number, snapshots: number[], grade: Grade, rules: any}} TableInfo */

/**
 * @typedef {object} AgentInfo
 * @property {string} name
 * @property {string} title
 * @property {string} description
 * @property {object | null} bug
 * @property {Record<string, TableInfo>} tables
 */

/** @typedef {{agent: string, snapshot: number | null}} Choice as the endpoints take it */

export class AgentPicker {
  /** @type {Choice} */
  choice = { agent: "default", snapshot: null };
  /** @type {(choice: Choice) => void} Called when the visitor wants another agent. */
  onPick = () => {};

  /**
   * @param {HTMLElement} root holds the `agent_picker` macro
   * @param {object} words
   * @param {(grade: Grade) => string} [words.grade]
   * @param {(agent: AgentInfo, episodes: number) => string} [words.label]
   * @param {string} [words.episode] what the game calls one
   */
  constructor(root, { grade = () => "", label = ({ title }) => title, episode = "episode" }) {
    this.box = part(root, "picker");
    this.describeGrade = grade;
    this.label = label;
    this.episode = episode;
    /** @type {AgentInfo[]} */
    this.agents = JSON.parse(this.box.dataset.agents ?? "[]");
    /** @type {string[]} These are offered by the panels that explain them, and not by the menu. */
    this.unlisted = JSON.parse(this.box.dataset.unlisted ?? "[]");
    this.menu = part(this.box, "agent", HTMLSelectElement);
    this.menu.onchange = () => this.onPick({ agent: this.menu.value, snapshot: null });
    part(this.box, "finished-agent").onclick = () =>
      this.onPick({ ...this.choice, snapshot: null });
  }

  /** @param {string} name */
  find(name) {
    return this.agents.find((agent) => agent.name === name);
  }

  /**
   * Show a choice. An agent that hasn't learned this table gives way to one that has. If none has,
   * there is nothing to choose.
   * @param {Choice} choice
   * @param {string} key
   */
  show(choice, key) {
    const able = this.agents.filter(({ tables }) => Object.hasOwn(tables, key));
    this.box.hidden = !able.length;
    if (this.box.hidden) {
      this.choice = { ...choice, snapshot: null };
      this.box.dispatchEvent(new Event("shown"));
      return;
    }
    const agent = able.find(({ name }) => name === choice.agent) ?? able[0];
    const { grade, snapshots } = agent.tables[key];
    const early = agent.name === choice.agent ? snapshots[choice.snapshot ?? -1] : undefined;
    this.choice = { agent: agent.name, snapshot: early === undefined ? null : choice.snapshot };

    const options = this.agents
      .filter((other) => other === agent || !(other.bug || this.unlisted.includes(other.name)))
      .map((other) => {
        const episodes = (other === agent ? early : undefined) ?? other.tables[key]?.episodes;
        return new Option(this.label(other, episodes), other.name, false, other === agent);
      });
    this.menu.replaceChildren(...options);
    part(this.box, "agent-menu").hidden = options.length < 2;
    // An agent's description and grade are those of its finished table.
    const about = part(this.box, "about-agent");
    const named = options.length < 2 ? `The agent is ${agent.title}. ` : "";
    about.textContent =
      early === undefined ? `${named}${agent.description} ${this.describeGrade(grade)}` : "";
    part(this.box, "snapshot-notice").hidden = early === undefined;
    part(this.box, "snapshot-text").textContent =
      early === undefined ? "" : `Playing as it did after ${count(early, this.episode)}.`;
    this.box.dispatchEvent(new Event("shown"));
  }
}

/**
 * In a game for one, the agent is a helper: changing it keeps the game, unless the new agent has
 * learned only other sizes. The choice is stored with the game.
 * @template State
 * @param {AgentPicker} picker
 * @param {import("./controller.js").Controller<State>} controller
 * @param {(state: State) => string} keyOf the table that a position needs
 * @param {(keys: string[]) => void} [startOneOf] starts a game that one of these tables covers
 */
export function keepAgentWithGame(picker, controller, keyOf, startOneOf) {
  let key = "";
  /** @param {Choice} choice */
  const show = (choice) => {
    picker.show(choice, key);
    controller.note("agent", picker.choice);
  };
  picker.onPick = (choice) => {
    controller.interrupt();
    const keys = Object.keys(picker.find(choice.agent)?.tables ?? {});
    if (!keys.includes(key)) startOneOf?.(keys);
    show(choice);
  };

  controller.watch(({ attempt, state }, _, before) => {
    if (attempt === before?.attempt) return;
    const sameTable = key === keyOf(state);
    const linked = attempt.setup !== before?.attempt.setup && attempt.setup.agent;
    key = keyOf(state);
    const { agent, snapshot } = picker.choice;
    const carried = { agent: linked || agent, snapshot: sameTable && !linked ? snapshot : null };
    const choice = attempt.notes.agent ?? carried;
    // Showing the same choice again would move Inside's timeline.
    if (sameTable && choice.agent === agent && choice.snapshot === snapshot) {
      controller.note("agent", picker.choice);
    } else show(choice);
  });
}
