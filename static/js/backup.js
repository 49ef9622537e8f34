/** Saves all that the site keeps in this browser to a file, and restores it from one. */

import { today } from "./shared/play/daily.js";
import { slotsOf } from "./shared/storage/saved-games.js";
import { loadAll, saveAll } from "./shared/storage/store.js";
import { button, part } from "./shared/ui/dom.js";
import { download } from "./shared/ui/download.js";
import { count, messageOf } from "./shared/ui/words.js";

const FORMAT = { format: "qarcade-backup", version: 1 };
const MOST_MEGABYTES = 20;
const NO_ROOM = "This browser's storage is full or blocked, so not everything was restored.";
const IN_A_SLOT = /^(game:[^:]+|lab:maps)(:\d+)?$/;
const WHERE = "Unfinished games are listed under New game, and maps in the lab's editor.";
/** @type {[keys: RegExp, name: string][]} */
const KINDS = [
  [/^game:/, "saved games"],
  [/^best:/, "personal bests"],
  [/^(daily|days):/, "medals and streak"],
  [/:(you|agent|streak)$/, "scores"],
  [/:pupil/, "pupil"],
  [/^cube:/, "entered cube"],
  [/^lab:/, "maps and runs"],
];

/** @type {(text: string, offers?: Record<string, () => void>) => void} */
function tell(text, offers = {}) {
  part(document, "news").textContent = text;
  const buttons = Object.entries(offers).map(([label, action]) => button(label, action));
  part(document, "offers").replaceChildren(...buttons);
}

/**
 * @param {File} file
 * @returns {Promise<[key: string, text: string][]>}
 */
async function read(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Error(`It is over ${MOST_MEGABYTES} MB.`);
  const content = await new Response(file).json().catch(() => null);
  if (content?.format !== FORMAT.format) throw new Error("It isn't a file that this page saved.");
  if (content.version !== FORMAT.version) throw new Error("A later release of the site saved it.");
  const items = Object.entries(content.items ?? {});
  if (items.some(([, text]) => typeof text !== "string")) throw new Error("It is damaged.");
  return items;
}

/**
 * Move each game or map whose slot is taken to a free one, so that both are kept.
 * @param {[key: string, text: string][]} items
 * @param {Map<string, string>} here
 * @returns {[key: string, text: string][]}
 */
function besideOwn(items, here) {
  const taken = new Set([...here.keys(), ...items.map(([key]) => key)]);
  return items.map(([key, text]) => {
    const kind = IN_A_SLOT.exec(key)?.[1];
    const slots = kind ? slotsOf(kind) : [];
    const restoredBefore = slots.find((slot) => here.get(slot) === text);
    const free = here.has(key) ? slots.find((slot) => !taken.has(slot)) : key;
    const place = restoredBefore ?? free ?? key;
    taken.add(place);
    return [place, text];
  });
}

/**
 * What this browser has already is replaced only if the visitor then asks.
 * @param {[key: string, text: string][]} saved
 */
function restore(saved) {
  const here = new Map(loadAll());
  const items = besideOwn(saved, here);
  const missing = items.filter(([key]) => !here.has(key));
  const differing = items.filter(([key, text]) => here.has(key) && here.get(key) !== text);
  if (!saveAll(missing)) return tell(NO_ROOM);
  const where = missing.some(([key]) => IN_A_SLOT.test(key)) ? ` ${WHERE}` : "";
  const restored = `Restored ${count(missing.length, "item")}.${where}`;
  if (!differing.length)
    return tell(missing.length ? restored : "This browser has it all already.");

  const keys = new Set(differing.map(([key]) => key));
  const own = [...here].filter(([key]) => keys.has(key));
  const kinds = KINDS.filter(([pattern]) => own.some(([key]) => pattern.test(key)));
  const names = new Intl.ListFormat("en-GB").format(kinds.map(([, name]) => name)) || "settings";
  const kept = `Where the two differ, this browser has kept its own ${names}.`;
  const offer = () => tell(`${restored} ${kept}`, { "Use the file's instead": replace });
  const undo = () => (saveAll(own) ? offer() : tell(NO_ROOM));
  const replace = () => tell(saveAll(differing) ? "Restored everything." : NO_ROOM, { Undo: undo });
  offer();
}

part(document, "save").onclick = () => {
  const items = loadAll();
  if (!items.length) return tell("There is nothing to save yet.");
  const content = JSON.stringify({ ...FORMAT, items: Object.fromEntries(items) });
  download(`qarcade-${today()}.json`, content);
  tell(`Saved ${count(items.length, "item")}.`);
};

const chooser = part(document, "file", HTMLInputElement);
part(document, "restore").onclick = () => chooser.click();
chooser.onchange = async () => {
  const [file] = chooser.files ?? [];
  try {
    if (file) restore(await read(file));
  } catch (error) {
    tell(`Nothing was changed, since ${file.name} can't be restored. ${messageOf(error)}`);
  }
  chooser.value = "";
};
