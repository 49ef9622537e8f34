/** What each thing on the map scores, and what the weather does. */

import { part } from "../shared/ui/dom.js";
import { number, percent } from "../shared/ui/words.js";
import { CLIFF, HOLE, LARGE, rewardFor, SMALL } from "./rules.js";
import { drawTerrain } from "./terrain.js";

/** @import { World } from "./rules.js" */

const SYMBOLS = { step: ".", cliff: CLIFF, hole: HOLE, small: SMALL, large: LARGE };

/**
 * @param {HTMLElement} root
 * @param {World} world
 */
export function showLegend(root, world) {
  const { map, rewards, slip = 0, wind = [] } = world;
  for (const [kind, symbol] of Object.entries(SYMBOLS)) {
    const [entry, reward] = [part(root, `reward-${kind}`), rewardFor(world, symbol)];
    const { ground, things } = drawTerrain([symbol], { slip });
    part(entry, "sample").replaceChildren(...ground, ...things);
    part(entry, "amount").textContent = `${reward > 0 ? "+" : ""}${number(reward)}`;
    entry.hidden = kind !== "step" && !map.some((row) => row.includes(symbol));
  }
  part(root, "no-prize").hidden = rewards.large > 0 || part(root, "reward-large").hidden;
  const weather = [
    slip > 0 && `On this ice, ${percent(slip)} of moves slip sideways.`,
    wind.some(Boolean) && "After each move, the wind blows you upwards.",
  ].filter(Boolean);
  part(root, "weather").textContent = weather.join(" ");
  part(root, "weather").hidden = !weather.length;
}
