// Starts the page, and follows its address: #scene=ripple&at=7&size=100x30&x=view%20pe
import { fromBase64, loadCore } from "./core.js";
import { element, notify } from "./dom.js";
import { acceptFiles } from "./drop.js";
import { Editor } from "./editor.js";
import { listen } from "./input.js";
import { runJobs } from "./jobs.js";
import { runLoad } from "./loader.js";
import { DROPPED_ON, HELPING, PLAYING, Runner, TYPING } from "./runner.js";
import { Screen } from "./screen.js";

/** @typedef {import("./core.js").Core} Core */

// With fewer bytes, the first scene is read in less time than a worker takes to start.
const LARGE_HANDOUT = 1 << 20;
const WORKER_DELAY = 500; // milliseconds, so that the first frame does not wait for it

/**
 * A plus is left as it is, since commands have sums in them.
 * @param {string} name
 * @returns {string}
 */
const setting = (name) =>
  new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get(name) ?? "";

/** @returns {[number, number] | null} */
function fixedSize() {
  const [, columns, rows] = /^([1-9]\d{0,2})x([1-9]\d{0,2})$/i.exec(setting("size")) ?? [];
  return columns ? [Number(columns), Number(rows)] : null;
}

/**
 * So that a reload comes back to the scene that the user has moved to.
 * @param {string} name
 * @param {string} before
 */
function noteInAddress(name, before) {
  if (setting("scene") === name || (!before && !setting("scene") && location.hash.length > 1))
    return;
  const size = fixedSize() ? `&size=${setting("size")}` : "";
  try {
    history.replaceState(null, "", `#${name && "scene="}${encodeURIComponent(name)}${size}`);
  } catch {
    // A sandboxed frame may have no history.
  }
}

/** @returns {string[]} */
const openingWords = () => [setting("scene"), setting("at"), setting("beat"), setting("x")];

/**
 * @param {Runner} runner
 * @param {string} error from opening what the address names, or ""
 */
function showOpened(runner, error) {
  runner.screen.fit(fixedSize());
  notify(
    error ||
      (setting("size") && !fixedSize()
        ? "The link's size is ignored; give columns and rows, as in 100x30."
        : runner.core.ask("note")),
  );
}

/**
 * @param {Core} core
 * @param {Editor} editor
 */
async function copyLink(core, editor) {
  if (!editor.originals.has(core.ask("sceneName", -1)))
    return notify("This scene is only on your device, so no link can lead to it. Download it.");
  const beat = core.call("linkBeat");
  const moment = beat ? `beat=${beat}` : `x=${encodeURIComponent(core.ask("linkCommands"))}`;
  const link = `${location.href.replace(/#.*/, "")}#scene=${encodeURIComponent(core.ask("sceneName", -1))}&${moment}`;
  const caveat =
    editor.isEdited() || core.call("state") & DROPPED_ON
      ? " It does not carry your edits or files; download the scene to share those."
      : "";
  try {
    await navigator.clipboard.writeText(link);
    notify(
      `A link to this ${beat ? "beat of the lesson" : "scene, cycle and view"} is copied.${caveat}`,
    );
  } catch {
    notify(`This browser lets the page copy nothing.${caveat} The link is ${link}`);
  }
}

/**
 * @param {HTMLElement} target
 * @param {string} text which a screen reader would say again if it were set again
 */
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {Core} core
 * @param {Editor} editor
 */
function showState(core, editor) {
  const [name, title, state] = [core.ask("sceneName", -1), core.ask("title"), core.call("state")];
  if (name !== editor.followed)
    noteInAddress(editor.originals.has(name) ? name : "", editor.followed);
  editor.follow(name);
  setText(
    /** @type {HTMLElement} */ (document.querySelector("title")),
    title ? `${title} · systole` : "systole",
  );
  setText(element("caption", HTMLElement), core.ask("caption"));
  setText(element("play", HTMLElement), state & PLAYING ? "Pause" : "Play");
  setText(element("next", HTMLElement), name ? "Next" : "Start");
  element("picture", HTMLElement).style.touchAction =
    name && !(state & HELPING) ? "" : "pinch-zoom";
  element("type", HTMLElement).classList.toggle("first", Boolean(state & TYPING));
  for (const button of /** @type {NodeListOf<HTMLButtonElement>} */ (
    document.querySelectorAll("nav button:not(#next, #choose)")
  ))
    button.disabled = !name;
}

/** @param {string} script this one's text */
async function main(script) {
  const core = await loadCore(fromBase64(element("core", HTMLElement).textContent ?? ""));
  const handout = fromBase64(element("handout", HTMLElement).textContent ?? "");
  const at = core.put(handout);
  core.call("begin", at, handout.length);
  core.call("release", at);
  const screen = new Screen(core);
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const runner = new Runner(core, screen, address, () => showState(core, editor));
  /** @type {Editor} */
  const editor = new Editor(runner);
  const followAddress = () =>
    runner.load(
      { call: "open", words: openingWords() },
      setting("scene") || "the first screen",
      (error) => showOpened(runner, error),
    );
  if (handout.length < LARGE_HANDOUT) {
    runner.act(() => showOpened(runner, core.ask("open", ...openingWords())));
    setTimeout(() => runner.loader.start(), WORKER_DELAY);
  } else {
    core.call("browse"); // which takes the keys meanwhile
    screen.fit(fixedSize());
    followAddress();
  }
  listen(runner);
  acceptFiles(runner, editor);
  addEventListener("hashchange", followAddress);
  new ResizeObserver(() => {
    runner.act(() => screen.fit(fixedSize()));
    screen.paint(); // before the browser shows the blank canvas
    showState(core, editor);
  }).observe(screen.stage);
  screen.light.addEventListener("change", () => runner.act(() => {}));
  element("link", HTMLElement).addEventListener("click", () => copyLink(core, editor));
  element("browse", HTMLElement).addEventListener("click", () =>
    runner.act(() => core.call("browse")),
  );
  element("browse", HTMLElement).hidden = !core.ask("sceneName", 1);
}

// A worker runs this same script.
if (typeof document === "undefined")
  addEventListener("message", ({ data }) => ("job" in data ? runLoad(data) : runJobs(data)));
else
  main(document.currentScript?.textContent ?? "").catch((error) =>
    notify(`This browser cannot run the simulator (${error}). It needs WebAssembly, with SIMD.`),
  );
