/** Keeping an agent: its trained file, its map, and the command that trains it again. */

import { html, part } from "../shared/ui/dom.js";
import { Status } from "../shared/ui/status.js";
import { messageOf } from "../shared/ui/words.js";
import { download } from "./files.js";

/** @import { Agent } from "./run.js" */

/**
 * @param {HTMLElement} root
 * @returns {(agent: Agent | null) => void} shows an agent
 */
export function keepPanel(root) {
  const status = new Status(root);

  /** @param {Agent} agent */
  async function save({ run, frame }) {
    // Only a finished table comes with its file. An earlier one is trained again, up to its step.
    const source = run.file && frame === run.frames.at(-1) ? run : run.alone(run.seed, frame.steps);
    try {
      if (!source.file) {
        status.say("Packing it up…");
        await source.train(new AbortController().signal, (text) => status.say(text, "hint"));
      }
    } catch (error) {
      return status.say(messageOf(error), "error", () => save({ run, frame }));
    }
    const { name = "", base64 = "" } = source.file ?? {};
    download(
      name,
      Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)),
    );
    status.say("");
  }

  return (agent) => {
    part(root, "no-agent").hidden = Boolean(agent);
    part(root, "keepsakes").hidden = !agent;
    if (!agent) return;
    const { map } = agent.run.settings;
    // A line may break between options, but not inside one.
    const options = agent.frame.command.split(/ (?=--)/);
    const words = options.flatMap((option) => [" ", html("span", {}, option)]);
    part(root, "command").replaceChildren(...words.slice(1));
    part(root, "save-agent").onclick = () => save(agent);
    part(root, "save-map").hidden = !map;
    part(root, "save-map").onclick = () => download("map.txt", `${map}\n`);
  };
}
