/** Charts with labelled axes, a legend and a table alternative, drawn by uPlot. */

import uPlot from "../../../vendor/uplot/uPlot.js";
import { key } from "./colours.js";
import { html, svg } from "./dom.js";
import { foldedTable, table } from "./tables.js";
import { number } from "./words.js";

/**
 * @typedef {object} Series
 * @property {string} label
 * @property {number[]} x ascending
 * @property {(number | null)[]} y
 * @property {(number | null)[]} [low] with `high`, a band round the line
 * @property {(number | null)[]} [high]
 * @property {"line" | "steps" | "dots" | "bars"} [style]
 * @property {boolean} [hollow] draw the dots as rings
 * @property {string} [colour] a CSS colour; by default the next of the palette, with its own dashes
 */

/**
 * @typedef {object} Axis
 * @property {string} label
 * @property {boolean} [log]
 * @property {number} [min]
 * @property {number} [max]
 * @property {boolean} [whole] put ticks only on whole numbers
 * @property {Record<number, string>} [names] the only ticks, and their words
 */

/**
 * @typedef {object} Spec
 * @property {string} title
 * @property {Axis} x
 * @property {Axis} y
 * @property {Series[]} series
 * @property {{label: string, y: number}[]} [levels] dashed rules, such as the exact optimum
 * @property {number} [height]
 * @property {number} [zoom] enlarges the type and the lines, for the back of a room
 * @property {() => HTMLTableElement} [table] replaces the table of the plotted numbers
 */

const DASHES = [[], [9, 4], [2, 3], [9, 3, 2, 3], [5, 5], [14, 4]];
const WHOLE_STEPS = [0, 1, 2, 3, 4, 5, 6, 7, 8].flatMap((e) => [1, 2, 5].map((m) => m * 10 ** e));
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

const stylesheet = new URL("../../../vendor/uplot/uPlot.min.css", import.meta.url);
document.head.append(html("link", { rel: "stylesheet", href: stylesheet.href }));

export class Chart {
  /** @type {Spec | null} */
  #spec = null;
  /** @type {uPlot | null} */
  #plot = null;
  #caption = html("figcaption");
  #area = html("div", { class: "plot", role: "img" });
  #legend = html("ul", { class: "legend" });
  #table = foldedTable("The chart's numbers", () => {
    const spec = /** @type {Spec} */ (this.#spec);
    return spec.table?.() ?? numbersOf(spec);
  });

  /** @param {HTMLElement} holder */
  constructor(holder) {
    const parts = [this.#caption, this.#area, this.#legend, this.#table.element];
    holder.replaceChildren(html("figure", { class: "chart" }, ...parts));
    const redraw = () => this.#spec && this.draw(this.#spec);
    const resize = () => this.#plot?.width !== this.#area.clientWidth && redraw();
    new ResizeObserver(() => requestAnimationFrame(resize)).observe(this.#area);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  }

  /** @param {Spec} spec */
  draw(spec) {
    this.#spec = spec;
    this.#caption.textContent = spec.title;
    this.#area.ariaLabel = `${spec.title}: ${spec.y.label} against ${spec.x.label}.`;
    this.#table.refresh();

    const lines = linesOf(spec);
    this.#legend.replaceChildren(...lines.map(keyOf));
    this.#plot?.destroy();
    this.#plot = null;
    if (!this.#area.clientWidth || !lines.length) return;

    /** @type {uPlot.AlignedData[]} */
    const columns = [];
    /** @type {uPlot.Series[]} */
    const series = [{}];
    /** @type {uPlot.Band[]} */
    const bands = [];
    for (const line of lines) {
      const colour = this.#resolve(line.colour);
      columns.push([line.x, line.y]);
      series.push(strokeOf(line, colour, spec.zoom));
      if (!line.low || !line.high) continue;
      columns.push([line.x, line.high], [line.x, line.low]);
      const fill = colour.replace("rgb(", "rgba(").replace(")", ", 0.18)");
      bands.push({ series: [series.length, series.length + 1], fill });
      const edge = { stroke: "transparent", points: { show: false } };
      series.push({ ...edge }, { ...edge });
    }
    const bars = lines.some((line) => line.style === "bars");
    const options = {
      width: this.#area.clientWidth,
      height: spec.height ?? 250,
      series,
      bands,
      scales: { x: { ...scaleOf(spec.x, bars ? 0.6 : 0), time: false }, y: scaleOf(spec.y) },
      axes: [this.#axis(spec.x, 30), this.#axis(spec.y, spec.y.names ? 56 : 46)],
      legend: { show: false },
      cursor: { show: false },
    };
    this.#plot = new uPlot(options, uPlot.join(columns), this.#area);
  }

  /**
   * A canvas knows nothing of CSS variables or of light and dark.
   * @param {string} colour
   */
  #resolve(colour) {
    this.#area.style.color = colour;
    return getComputedStyle(this.#area).color;
  }

  /**
   * @param {Axis} axis
   * @param {number} size
   * @returns {uPlot.Axis}
   */
  #axis({ label, whole, names }, size) {
    const zoom = this.#spec?.zoom ?? 1;
    const font = `600 ${Math.round(13 * zoom)}px Nunito, sans-serif`;
    const rule = { stroke: this.#resolve("var(--line)"), width: 1 };
    /** @param {number | null} tick */
    const words = (tick) => (tick === null ? "" : (names?.[tick] ?? compact.format(tick)));
    return {
      label,
      size: size * zoom,
      labelSize: 20 * zoom,
      ...(zoom > 1 && { space: 50 * zoom }),
      font,
      labelFont: font,
      stroke: this.#resolve("var(--muted)"),
      grid: rule,
      ticks: { ...rule, size: 4 },
      values: (_, ticks) => ticks.map(words),
      ...(whole && { incrs: WHOLE_STEPS }),
      ...(names && { splits: Object.keys(names).map(Number) }),
    };
  }
}

/** @typedef {Series & {colour: string, dash: number[]}} Line */

/**
 * @param {Spec} spec
 * @returns {Line[]}
 */
function linesOf({ series, levels = [], x }) {
  const drawn = series.filter((line) => line.x.length);
  if (!drawn.length) return [];
  const from = x.min ?? Math.min(...drawn.map((line) => line.x[0]));
  const to = x.max ?? Math.max(...drawn.map((line) => line.x[line.x.length - 1]));
  const ends = [...new Set([from, to])];
  return [
    ...series.map((line, index) => ({
      ...line,
      colour: line.colour ?? `var(--series-${(index % DASHES.length) + 1})`,
      dash: line.colour ? [] : DASHES[index % DASHES.length],
    })),
    ...levels.map(({ label, y }, index) => ({
      label,
      x: ends,
      y: ends.map(() => y),
      colour: "var(--muted)",
      dash: [4 + 8 * index, 4],
    })),
  ].filter((line) => line.x.length);
}

/**
 * @param {Line} line
 * @param {string} colour
 * @returns {uPlot.Series}
 */
function strokeOf({ style = "line", dash, x, hollow }, colour, zoom = 1) {
  const paths = {
    line: uPlot.paths.linear?.(),
    steps: uPlot.paths.stepped?.({ align: 1 }),
    bars: uPlot.paths.bars?.({ size: [0.7, 48] }),
    dots: () => null,
  }[style];
  return {
    stroke: colour,
    width: style === "bars" ? 0 : 2.25 * zoom,
    dash: dash.map((length) => length * zoom * devicePixelRatio),
    paths,
    points: {
      show: style === "dots" || x.length === 1,
      size: 10 * zoom,
      width: 2.5,
      fill: hollow ? "transparent" : colour,
    },
    ...(style === "bars" && { fill: colour }),
  };
}

/**
 * @param {Axis} axis
 * @param {number} margin room for the outermost bars
 * @returns {uPlot.Scale}
 */
function scaleOf({ log, min, max }, margin = Number.NaN) {
  if (log) return { distr: 3 };
  return {
    range: (_, low, high) => {
      const pad = low === high ? 1 : Number.isNaN(margin) ? 0.06 * (high - low) : margin;
      return [min ?? low - pad, max ?? high + pad];
    },
  };
}

/** @param {Line} line */
function keyOf({ label, colour, dash, style, hollow }) {
  const sample =
    style === "dots"
      ? svg("circle", { cx: 14, cy: 7, r: 4, "stroke-width": 2.5 })
      : style === "bars"
        ? svg("rect", { x: 8, y: 2, width: 12, height: 10 })
        : svg("path", { d: "M0 7h28", "stroke-width": 3, "stroke-dasharray": dash.join(" ") || 0 });
  sample.style.stroke = colour;
  sample.style.fill = hollow ? "none" : colour;
  return key(label, sample);
}

/** @param {Spec} spec */
function numbersOf({ x, y, series, levels = [] }) {
  /**
   * @param {Axis} axis
   * @param {number | null | undefined} value
   */
  const words = (axis, value) => (value == null ? "–" : (axis.names?.[value] ?? number(value)));
  const rows = series.flatMap((line) =>
    line.x.map((at, i) => {
      const band = line.low && ` (${words(y, line.low[i])} to ${words(y, line.high?.[i])})`;
      return [line.label, words(x, at), words(y, line.y[i]) + (band ?? "")];
    }),
  );
  const rules = levels.map((level) => [level.label, "all", words(y, level.y)]);
  return table(["Series", x.label, y.label], [...rules, ...rows]);
}
