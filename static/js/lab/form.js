/** One game's form: it shows the settings that apply, and puts settings into its own words. */

import { part } from "../shared/ui/dom.js";
import { count, number } from "../shared/ui/words.js";

/** @import { Schema, Settings, Value } from "./schema.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

export const PLANNER_NOTE = "It is given the rules, and works the values out without playing.";

export class SettingsForm {
  /** @type {Settings} The last that made sense, while someone is half-way through typing. */
  #given = {};

  /**
   * @param {HTMLFormElement} element
   * @param {Schema} schema
   * @param {(name: string) => void} onChange given the setting that the visitor has changed
   */
  constructor(element, schema, onChange) {
    this.element = element;
    this.schema = schema;
    /** @type {Control[]} */
    this.controls = [...element.querySelectorAll("[name]")].map(
      (each) => /** @type {Control} */ (each),
    );
    element.addEventListener("input", ({ target }) => {
      let control = /** @type {Control} */ (target);
      if (control instanceof HTMLInputElement && control.type === "range") {
        const [stop, box] = [stopsOf(control)[control.valueAsNumber], boxOf(control)];
        box.value = String(Math.min(stop, Number(box.max)));
        control = box;
      }
      this.#take(control);
      onChange(control.name);
    });
    // A browser can't point at a mistake that is folded away.
    /** @param {Event} event */
    const unfold = ({ target }) =>
      /** @type {Element} */ (target).closest("details")?.setAttribute("open", "");
    element.addEventListener("invalid", unfold, true);
  }

  /** The run that Train would ask for. */
  get settings() {
    // Naming the selection stops a hidden ε or temperature from implying it.
    const selection = this.schema.valueOf(this.#given, "selection");
    return this.schema.tidy({ ...this.#given, ...(selection && { selection }) });
  }

  set settings(settings) {
    this.#given = settings;
    for (const control of this.controls) this.#fill(control);
    this.#refresh();
  }

  /** The settings of the game's rules, even the rewards of things that aren't on the map yet. */
  get rules() {
    return this.schema.only(this.#given, "rules");
  }

  set rules(rules) {
    this.settings = { ...this.schema.only(this.#given, "rest"), ...rules };
  }

  /**
   * What sets each run apart from the others, in words. Their number of seeds doesn't.
   * @param {Settings[]} runs
   */
  differences(runs) {
    const { schema } = this;
    const maps = [...new Set(runs.map((run) => run.map).filter(Boolean))];
    /** @type {(run: Settings, name: string) => string} */
    const inWords = (run, name) => {
      if (!schema.applies(run, name)) return "";
      if (name !== "world" || !run.map) return this.#inWords(name, schema.valueOf(run, name));
      return maps.length > 1 ? `Map ${maps.indexOf(run.map) + 1}` : "Drawn map";
    };
    // What only follows from the recipe or the world goes without saying.
    const names = [...new Set(this.controls.map(({ name }) => name))].filter(
      (name) =>
        name !== "seeds" &&
        (name === "world" || runs.some((run) => name in run)) &&
        new Set(runs.map((run) => inWords(run, name)).filter(Boolean)).size > 1,
    );
    return runs.map((run) => names.flatMap((name) => inWords(run, name) || []).join(", "));
  }

  /**
   * @param {string} name
   * @param {Value | null} value
   */
  #inWords(name, value) {
    const controls = this.controls.filter((control) => control.name === name);
    const control = controls.find((option) => option.value === value) ?? controls[0];
    if (control instanceof HTMLSelectElement) {
      return [...control.options].find((option) => option.value === value)?.text ?? "";
    }
    const label = control.labels?.[0].textContent ?? "";
    if (control.type === "radio") return label;
    if (typeof value === "boolean") return `${label}: ${value ? "on" : "off"}`;
    if (value === null) return `${label}: as usual`;
    return `${label} ${typeof value === "number" ? number(value) : value}`;
  }

  /** @param {Control} control one that the visitor has changed */
  #take(control) {
    const { name, type, value } = control;
    // The page knows which map "Your map" is.
    if (name === "world") return;
    if (name === "recipe") {
      const { fields } = this.schema;
      const kept = Object.entries(this.#given).filter(([each]) => fields[each].role !== "learning");
      this.settings = { ...Object.fromEntries(kept), recipe: value };
      return;
    }
    // A limit that turns on other settings may yet be lifted, so only the fixed ones count here.
    const { badInput, stepMismatch, valueMissing, patternMismatch } = control.validity;
    const { min, max } = this.schema.fields[name];
    const beyond =
      type === "number" && value !== "" && (Number(value) < min || Number(value) > max);
    if (!(badInput || stepMismatch || valueMissing || patternMismatch || beyond)) {
      const { [name]: _, ...others } = this.#given;
      const chosen = { checkbox: "checked" in control && control.checked, number: Number(value) }[
        type
      ];
      this.#given = value === "" ? others : { ...others, [name]: chosen ?? value };
    }
    this.#refresh();
  }

  /** @param {Control} control */
  #fill(control) {
    const { name } = control;
    // A world's own rewards and weather show in grey, so that it is plain which have been changed.
    const ofTheWorld = "world" in this.schema.fields && this.schema.fields[name].role === "rules";
    const value = ofTheWorld ? this.#given[name] : this.schema.valueOf(this.#given, name);
    if (control.type === "radio") Object.assign(control, { checked: control.value === value });
    else if (control.type === "checkbox") Object.assign(control, { checked: value === true });
    else if (name !== "world" || value) control.value = String(value ?? "");
    if (!(control instanceof HTMLInputElement) || !["number", "text"].includes(control.type))
      return;
    const usual = this.schema.defaultOf(this.#given, name);
    control.required = !ofTheWorld && usual !== null;
    if (ofTheWorld)
      control.placeholder = String(typeof usual === "number" ? +usual.toFixed(4) : usual);
  }

  #refresh() {
    const { element, schema, settings } = this;
    for (const control of this.controls) {
      control.disabled = !schema.applies(settings, control.name);
      // The discount stays in view even when it is the recipe's to choose.
      const hidden = control.disabled && control.name !== "gamma";
      control.closest(".field, .switch, .choice")?.toggleAttribute("hidden", hidden);
    }
    const algorithm = schema.algorithmOf(settings);
    part(element, "about-recipe").textContent = schema.recipeOf(settings).description;
    part(element, "about-algorithm").textContent = algorithm
      ? `${algorithm.plans ? `${PLANNER_NOTE} ` : ""}Each update aims at: ${algorithm.target}.`
      : "";
    part(element, "episodes-hint").textContent = algorithm?.plans
      ? `${algorithm.episode}s at most: it stops once settled`
      : algorithm
        ? "how long it trains"
        : "at most: it stops when it is done";
    this.#limit(settings);
    for (const slider of element.querySelectorAll("input")) {
      if (slider.type !== "range") continue;
      const gaps = stopsOf(slider).map((stop) => Math.abs(stop - Number(boxOf(slider).value)));
      slider.valueAsNumber = gaps.indexOf(Math.min(...gaps));
      slider.disabled = boxOf(slider).disabled;
    }
  }

  /**
   * The server's limits that turn on other settings.
   * @param {Settings} settings
   */
  #limit(settings) {
    const { schema } = this;
    /** @param {string} name */
    const box = (name) => /** @type {HTMLInputElement} */ (this.element.elements.namedItem(name));
    box("seeds").max = String(schema.mostSeeds(settings));
    box("seed").max = String(schema.fields.seed.max + 1 - Number(settings.seeds ?? 1));
    if (!schema.fields.world) return;
    const columns = schema.rulesOf(settings).map[0].length;
    box("wind").pattern = `0|[0-9]{${columns}}`;
    box("wind").title = `A digit for each of the ${count(columns, "column")}, or 0 for no wind.`;
    const discounted = Number(schema.valueOf(settings, "gamma") ?? 1) < 1;
    box("step_reward").setCustomValidity(
      Number(settings.step_reward) > 0 && !discounted
        ? "A step may earn more than 0 only where the discount γ is below 1."
        : "",
    );
  }
}

/** @type {(slider: HTMLInputElement) => number[]} */
const stopsOf = (slider) => JSON.parse(slider.dataset.stops ?? "[]");

/** @param {HTMLInputElement} slider */
const boxOf = (slider) => /** @type {HTMLInputElement} */ (slider.nextElementSibling);
