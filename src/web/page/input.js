// Keys, the pointer and the buttons that stand for keys. Names are those of app/input.h.
import { element, notify } from "./dom.js";
import { HELPING, TYPING } from "./runner.js";

/** @typedef {import("./runner.js").Runner} Runner */

/** @type {Record<string, string | undefined>} */
const KEY_NAMES = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  Home: "home",
  End: "end",
  PageUp: "pageup",
  PageDown: "pagedown",
  " ": "space",
  Enter: "enter",
  Escape: "esc",
  Backspace: "backspace",
  Delete: "delete",
};
const WHEEL_STEP = 40; // pixels
const SWIPE_STEP = 12;

/**
 * @param {Runner} runner
 * @param {string[]} keys
 */
function press(runner, keys) {
  if (runner.isLoadingSlowly() && keys[0] === "esc") {
    runner.stopLoading();
    runner.act(() => runner.core.call("dropHeld"));
    return notify("Nothing was opened.");
  }
  if (!runner.isLoadingSlowly()) notify("");
  runner.act(() => keys.forEach((key) => runner.core.call("key", key)));
}

/**
 * Shortcuts stay the browser's, and so does Tab, except to complete a command.
 * @param {KeyboardEvent} event
 * @param {boolean} typing
 * @returns {string | undefined}
 */
function nameOf(event, typing) {
  const composes =
    event.getModifierState("AltGraph") ||
    (event.altKey && !event.ctrlKey && typing && [...event.key].length === 1);
  if (event.isComposing || event.metaKey || ((event.ctrlKey || event.altKey) && !composes))
    return undefined;
  if (event.key === "Tab") return typing && !event.shiftKey ? "tab" : undefined;
  return KEY_NAMES[event.key] ?? ([...event.key].length === 1 ? event.key : undefined);
}

/**
 * @param {string} text
 * @returns {string[]}
 */
const keysOf = (text) =>
  [...text.replace(/\p{Cc}+/gu, " ")].map((character) => KEY_NAMES[character] ?? character);

/** @param {Runner} runner */
function listenToKeys(runner) {
  const field = element("typing", HTMLInputElement);
  const isTyping = () => Boolean(runner.core.call("state") & TYPING);
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const name = nameOf(event, isTyping());
    if (
      !name ||
      target.closest("#editor") ||
      (target.closest("button") && (name === "space" || name === "enter"))
    )
      return;
    event.preventDefault();
    press(runner, [name]);
  });
  addEventListener("paste", (event) => {
    if (!isTyping() || /** @type {Element} */ (event.target).closest("#editor")) return;
    event.preventDefault();
    press(runner, keysOf(event.clipboardData?.getData("text") ?? ""));
  });
  // A phone's keyboard sends no keys. It edits the field, which keeps one space to be deleted.
  const takeTyped = () => {
    press(runner, field.value ? keysOf(field.value.slice(1)) : ["backspace"]);
    field.value = " ";
  };
  field.addEventListener(
    "input",
    (event) => /** @type {InputEvent} */ (event).isComposing || takeTyped(),
  );
  field.addEventListener("compositionend", takeTyped);
  element("type", HTMLElement).addEventListener("click", () => {
    if (!isTyping()) press(runner, [":"]);
    field.value = " ";
    field.focus();
  });
}

/**
 * @param {Runner} runner
 * @param {PointerEvent} event
 * @returns {boolean}
 */
function touchesList(runner, event) {
  const scrolls = !runner.core.ask("sceneName", -1) || runner.core.call("state") & HELPING;
  return event.pointerType === "touch" && Boolean(scrolls);
}

/**
 * A finger scrolls the gallery and the help, so there a tap counts only once the finger has lifted.
 * @param {Runner} runner
 */
function listenToSwipes(runner) {
  const picture = element("picture", HTMLElement);
  let [from, tapping] = [0, false];
  picture.addEventListener("pointerdown", (event) => {
    [from, tapping] = [event.clientY, touchesList(runner, event)];
  });
  picture.addEventListener("pointermove", (event) => {
    const steps = Math.trunc((event.clientY - from) / SWIPE_STEP);
    if (!steps || !touchesList(runner, event)) return;
    press(runner, Array(Math.abs(steps)).fill(steps < 0 ? "wheel-down" : "wheel-up"));
    [from, tapping] = [from + steps * SWIPE_STEP, false];
  });
  picture.addEventListener("pointerup", (event) => {
    const { x, y } = runner.screen.cellAt(event);
    if (tapping) runner.act(() => runner.core.call("click", x, y, false));
  });
}

/** @param {Runner} runner */
function listenToPointer(runner) {
  const picture = element("picture", HTMLElement);
  let [dragging, wheeled] = [false, 0];
  picture.addEventListener("pointerdown", (event) => {
    const { x, y, clickable } = runner.screen.cellAt(event);
    dragging = clickable && event.button === 0 && !touchesList(runner, event);
    if (!dragging) return;
    picture.setPointerCapture(event.pointerId);
    runner.act(() => runner.core.call("click", x, y, false));
  });
  picture.addEventListener("selectstart", (event) => dragging && event.preventDefault());
  picture.addEventListener("pointermove", (event) => {
    const { x, y, clickable } = runner.screen.cellAt(event);
    picture.style.cursor = clickable ? "pointer" : "default";
    if (dragging && event.buttons & 1) runner.act(() => runner.core.call("click", x, y, true));
  });
  picture.addEventListener(
    "wheel",
    (event) => {
      // In a course site's frame, the wheel scrolls that site until the user has clicked here.
      if (event.ctrlKey || (window !== top && !document.hasFocus())) return;
      event.preventDefault();
      wheeled += event.deltaMode ? Math.sign(event.deltaY) * WHEEL_STEP : event.deltaY;
      if (Math.abs(wheeled) < WHEEL_STEP) return;
      press(runner, [wheeled < 0 ? "wheel-up" : "wheel-down"]);
      wheeled = 0;
    },
    { passive: false },
  );
}

/** @param {Runner} runner */
export function listen(runner) {
  listenToKeys(runner);
  listenToSwipes(runner);
  listenToPointer(runner);
  for (const button of document.querySelectorAll("nav button")) {
    // After a click, Space and Enter should go on meaning what they do in the simulator.
    button.addEventListener("mousedown", (event) => {
      event.preventDefault();
      runner.focus();
    });
    const key = button.getAttribute("data-key");
    if (key)
      button.addEventListener("click", () => {
        notify("");
        runner.act(() => runner.core.call("button", key));
      });
  }
}
