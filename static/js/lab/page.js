/** The lab page. Every change goes through `render`, which draws the bench of the chosen game. */

import "../shared/ui/double-tap.js";
import { copy } from "../shared/ui/copy.js";
import { choice, motion, part, reveal } from "../shared/ui/dom.js";
import { Status } from "../shared/ui/status.js";
import { messageOf } from "../shared/ui/words.js";
import { Bench } from "./bench.js";
import { Course } from "./course.js";
import { Curves } from "./curves.js";
import { MapEditor } from "./editor.js";
import { csv, download } from "./files.js";
import { SettingsForm } from "./form.js";
import { gridworld } from "./games/gridworld.js";
import { hanoi } from "./games/hanoi.js";
import { sunflower } from "./games/sunflower.js";
import { keepPanel } from "./keep.js";
import { decode } from "./link.js";
import { linger } from "./pace.js";
import { Picture } from "./picture.js";
import { PlayPanel } from "./play.js";
import { offerFullScreen, offerPicture } from "./projector.js";
import { RunList } from "./runs.js";
import { Schema } from "./schema.js";
import { recall, remember } from "./session.js";
import { Steps } from "./steps.js";
import { uploadPanel } from "./upload.js";

/** @import { Game } from "./game.js" */
/** @import { View } from "./link.js" */
/** @import { Listener } from "./queue.js" */
/** @import { Settings } from "./schema.js" */

/** @type {Record<string, Game>} */
const games = { gridworld, hanoi, sunflower };
const root = document.body;
const menu = part(root, "menu");
const catalogue = JSON.parse(menu.dataset.catalogue ?? "");
const schemas = Object.fromEntries(
  Object.keys(games).map((name) => [name, new Schema(name, catalogue)]),
);
const course = new Course(root, schemas, (link) => {
  if (location.hash !== `#${link}`) history.pushState(null, "", `#${link}`);
  followLink({ afresh: true });
});

// The benches

/** @type {Record<string, Bench>} */
const benches = {};
for (const [name, game] of Object.entries(games)) {
  const element = part(root, `${name}-settings`, HTMLFormElement);
  const form = new SettingsForm(element, schemas[name], followSetting);
  form.settings = course.firstRun(name);
  element.onsubmit = (event) => {
    event.preventDefault();
    train();
  };
  benches[name] = new Bench(game, form, listenerFor);
}
let bench = benches.gridworld;
let editing = false;

const chosenGame = choice(part(menu, "game"), (name) => {
  const left = bench;
  switchTo(name);
  bench.resume();
  if (left.queue.current && !bench.queue.current) {
    bench.queue.say(`${left.game.title} goes on training in its own tab.`);
  }
  changed();
});

/** @param {string} name */
function switchTo(name) {
  bench = benches[name];
  editing = false;
  news.warn("");
  chosenGame.value = name;
  for (const element of root.querySelectorAll("[data-game]")) {
    element.toggleAttribute("hidden", element.getAttribute("data-game") !== name);
  }
  part(root, "watch").lastChild?.replaceWith(name === "sunflower" ? "Play it" : "Watch it play");
}

/** @param {Element} element */
function scrollUpTo(element) {
  element.scrollIntoView({ behavior: motion(1) ? "smooth" : "instant", block: "start" });
}
const showBench = () => scrollUpTo(part(root, "bench"));

// The settings and the map

const worldMenu = part(root, "world", HTMLSelectElement);
const borrowedMap = new Option("A copied map", "borrowed");
const editor = new MapEditor(part(root, "editor"), schemas.gridworld, (drawing) => {
  benches.gridworld.form.rules = drawing;
  followForm();
});

/** @param {Settings} settings */
function fillIn(settings) {
  bench.form.settings = settings;
  editing = false;
  if (settings.map) useMap(bench.form.rules);
}

/** @param {Settings} drawing */
function useMap(drawing) {
  editor.open(drawing);
  benches.gridworld.form.rules = editor.drawing;
}

/** @param {string} name the setting that the visitor has changed */
function followSetting(name) {
  const { form, schema } = bench;
  if (name === "world") {
    editing = worldMenu.value === "own";
    // Each world comes with its own rewards and weather.
    if (editing) useMap(editor.maps.own);
    else form.rules = { world: worldMenu.value };
  } else if (form.rules.map && schema.fields[name].role === "rules") editor.amend(form.rules);
  followForm();
}

/** A picture of another game than the form's would mislead, so it gives way. */
function followForm() {
  const { chosen, schema, form } = bench;
  if (chosen && !schema.sameRules(chosen.settings, form.settings)) bench.choose(null);
  changed();
}

/** @param {Settings} drawing */
function edit(drawing) {
  useMap(drawing);
  editing = true;
  if (!bench.queue.current) bench.queue.say("Draw a world, then train an agent in it.");
  followForm();
  editor.easel.canvas.focus({ preventScroll: true });
  showBench();
}
part(root, "draw").onclick = () => edit(editor.maps.own);
part(root, "edit").onclick = () => edit(bench.schema.asMap(bench.form.settings));
part(root, "train-here").onclick = () => bench.form.element.requestSubmit();

// Training

const news = new Status(part(root, "news"));
const [stopButton, skipButton] = [part(root, "stop"), part(root, "skip-ahead")];
stopButton.onclick = () => {
  bench.queue.stop();
  bench.queue.say("Stopped. What it has learned so far is yours to try.");
  render();
};
skipButton.onclick = () => changeView({ pace: "" });

let drawing = 0;

/**
 * @param {Bench} own
 * @returns {Listener}
 */
function listenerFor(own) {
  const watched = () => own === bench && !editing && !document.hidden;
  return {
    onBegin(run) {
      // A table from a file stays on show while the chart's runs train behind it.
      if (!own.chosen?.source) own.choose(run);
      render();
    },
    onNews: showNews,
    onLearn(run, framed, signal) {
      if (own !== bench) return;
      // The first point is drawn at once. After it, lines can come faster than frames.
      cancelAnimationFrame(drawing);
      if (framed && run.frames.length === 1) render();
      else drawing = requestAnimationFrame(render);
      return framed && linger(own, run, picture, signal, watched);
    },
    onRefusal(run) {
      own.withdraw(run);
      changed();
    },
    onEnd() {
      own.view.pace = "";
      render();
    },
  };
}

async function train() {
  const asked = bench;
  const ready = !asked.form.rules.map || (await editor.isReady());
  // Typed text may have made the map too large for so many seeds.
  if (bench !== asked || (ready && !bench.form.element.reportValidity())) return;
  const hadFocus = editor.root.contains(document.activeElement);
  news.warn(ready && bench.form.rules.map ? editor.reading : "");
  editing = !ready;
  // Back leads to any runs that have to make way.
  if (ready && bench.add(bench.form.settings)) history.pushState(null, "", `#${bench.link}`);
  changed();
  if (!ready) return reveal(editor.status.box);
  if (hadFocus) stopButton.focus({ preventScroll: true });
  showBench();
}

function showNews() {
  const { queue, view } = bench;
  news.say(...queue.news);
  const bar = part(root, "training", HTMLProgressElement);
  const progress = queue.current?.progress;
  if (progress) bar.value = progress;
  else bar.removeAttribute("value");
  const focused = document.activeElement;
  stopButton.hidden = bar.hidden = !queue.current;
  skipButton.hidden = !queue.current || view.pace !== "slow" || !motion(1);
  // A keyboard user shouldn't lose their place when a button goes away.
  if ([stopButton, skipButton].some((button) => button.hidden && button === focused)) {
    news.box.tabIndex = -1;
    news.box.focus({ preventScroll: true });
  }
  for (const tab of part(menu, "game").querySelectorAll("input")) {
    tab.classList.toggle("busy", Boolean(benches[tab.value].queue.current));
  }
}

// The chart

/** @param {View} view */
function changeView(view) {
  Object.assign(bench.view, view);
  changed();
}

const chartCard = part(root, "curves");
const curves = new Curves(part(chartCard, "figure"), changeView);
const runList = new RunList(part(root, "runs"), {
  onChoose(run) {
    bench.choose(run);
    fillIn(run.settings);
    changed();
  },
  onRemove(run) {
    bench.remove(run);
    changed();
  },
});
const sharing = new Status(chartCard);
part(chartCard, "share").onclick = async () => {
  const file = bench.chosen?.source;
  if (file) {
    const mend = "Send the file itself, or pick a run to share the chart.";
    return sharing.say(`${mend} A link can't hold “${file}”.`, "hint");
  }
  await copy(sharing, "Link", new URL(`#${bench.link}`, location.href).href);
  if (bench.runs.every((run) => run.state !== "stopped")) return;
  sharing.message.append(" It trains stopped runs to their end.");
};
part(chartCard, "csv").onclick = () =>
  download(`${bench.name}-curves.csv`, csv(bench.runs, bench.labels));
part(chartCard, "clear").onclick = () => {
  history.pushState(null, "", location.pathname);
  bench.open([]);
  bench.queue.say("Cleared. Your browser's Back button brings the runs back.");
  changed();
};
part(chartCard, "bring-back").onclick = () => {
  bench.bringBack();
  changed();
};

// The agent

const picture = new Picture(part(root, "agent"), changeView);
const playPanel = new PlayPanel(part(root, "play", HTMLDetailsElement), games);
const stepsPanel = part(root, "steps", HTMLDetailsElement);
const steps = new Steps(part(root, "slide"));
const showKeepsakes = keepPanel(part(root, "keep"));
const showUpload = uploadPanel(part(root, "upload"), (own, run, notices) => {
  own.choose(run);
  if (own === bench) fillIn(run.settings);
  own.queue.say(
    [`Opened “${run.source}”.`, ...notices].join(" "),
    notices.length ? "hint" : "plain",
  );
  changed();
  showBench();
});
stepsPanel.addEventListener("toggle", render);
for (const [name, holder] of Object.entries({ table: picture.root, chart: chartCard })) {
  offerFullScreen(part(holder, "figure"), render);
  offerPicture(part(holder, "figure"), render, () => `${bench.name}-${name}`);
}

let seedTask = new AbortController();
picture.seeds.onchange = async () => {
  const [asked, { chosen, queue }, seed] = [bench, bench, Number(picture.seeds.value)];
  if (!chosen) return;
  seedTask.abort();
  seedTask = new AbortController();
  const { signal } = seedTask;
  const run = seed === chosen.seed ? chosen : chosen.alone(seed);
  try {
    if (run !== chosen) await run.train(signal, (text) => queue.say(text, "hint"));
    if (asked.chosen === chosen) asked.shown = run;
    queue.say(`Showing seed ${seed}.`);
  } catch (error) {
    if (signal.aborted) return;
    queue.say(messageOf(error), "error");
  }
  render();
};

part(root, "watch").onclick = () => playPanel.watch();
for (const [name, control] of Object.entries({ steps: "next", keep: "save-agent" })) {
  const panel = part(root, name, HTMLDetailsElement);
  part(root, `open-${name}`).onclick = () => {
    panel.open = true;
    part(panel, control).focus({ preventScroll: true });
    scrollUpTo(panel);
  };
}

// Drawing it all

function render() {
  const { game, form, schema, runs, chosen, shown } = bench;
  showNews();
  course.show(editing ? null : bench);
  showWorldMenu();
  picture.root.hidden = editing;
  editor.root.hidden = !editing;
  if (!editing) picture.show(bench);

  part(root, "no-curves").hidden = runs.length > 0;
  part(root, "some-curves").hidden = !runs.length;
  part(root, "bring-back").hidden = !bench.canBringBack;
  curves.draw(bench);
  runList.show(game, runs, bench.labels, chosen);

  const training = shown?.state === "training" || shown?.state === "queued";
  const agent = shown && !training && !editing ? picture.agent : null;
  part(root, "watch", HTMLButtonElement).disabled = !agent;
  playPanel.show(agent);
  // A table from a file has no training to step through, and is kept already.
  const brought = Boolean(shown?.source);
  stepsPanel.hidden = part(root, "open-steps").hidden = part(root, "open-keep").hidden = brought;
  showKeepsakes(brought ? null : agent);
  showUpload(bench);
  if (!stepsPanel.open || training || editing || brought) return;
  const settings = shown?.settings ?? form.settings;
  steps.follow({ bench, settings, rules: schema.rulesOf(settings) });
}

function showWorldMenu() {
  const { rules } = benches.gridworld.form;
  const borrowed = rules.map && !editor.maps.isOwn(rules);
  if (!borrowed) borrowedMap.remove();
  else if (!borrowedMap.isConnected) worldMenu.append(borrowedMap);
  if (rules.map) worldMenu.value = borrowed ? "borrowed" : "own";
}

// Links

/** The address always reproduces what is on the chart. */
function changed() {
  const { link, name } = bench;
  const hash = link && `#${link}`;
  if (hash !== location.hash) history.replaceState(null, "", location.pathname + hash);
  remember(benches, { game: name, editing });
  sharing.say("");
  render();
}

/** An address with no link in it, as Back may bring, leaves everything as it is. */
function followLink({ afresh = false } = {}) {
  const text = location.hash.slice(1);
  news.warn("");
  if (text && !document.getElementById(text) && (afresh || text !== bench.link)) {
    try {
      const { game, runs, edit: toEdit, ...view } = decode(text, schemas);
      switchTo(game);
      if (toEdit && game === "gridworld") edit(bench.schema.asMap(runs[0]));
      else {
        bench.view = view;
        bench.open(runs, { keep: !course.on(bench), afresh });
        bench.queue.say("");
        fillIn(runs[runs.length - 1]);
      }
      requestAnimationFrame(showBench);
    } catch (error) {
      news.warn(`That link is damaged. ${messageOf(error)}`);
    }
  }
  bench.resume();
  changed();
}

const before = recall(benches, schemas);
if (benches.gridworld.form.rules.map) useMap(benches.gridworld.form.rules);
switchTo(before?.game ?? "gridworld");
editing = before?.editing ?? false;
addEventListener("hashchange", () => followLink());
followLink();
