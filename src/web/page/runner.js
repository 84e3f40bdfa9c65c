// Gives the core its turns: at once after input, then for as long as it asks for them.
import { element, notify } from "./dom.js";
import { Jobs } from "./jobs.js";
import { Loader } from "./loader.js";

/** @typedef {import("./core.js").Core} Core */
/** @typedef {import("./loader.js").Job} Job */
/** @typedef {import("./screen.js").Screen} Screen */

/**
 * A load that is under way. Input is `held` for the new scene, until the load proves to be slow.
 * It then goes to the old scene, and a command's load repeats what it has `missed`.
 * @typedef {{job: Job, isPreview: boolean, timer: number, held: (() => void)[] | null,
 *   missed: (() => void)[]}} Load
 */

const PATIENCE = 200; // milliseconds

export const [PLAYING, TYPING, HELPING, DROPPED_ON] = [1, 2, 4, 8];

export class Runner {
  /**
   * @param {Core} core
   * @param {Screen} screen
   * @param {string} address of the page's script, for its workers
   * @param {() => void} onFrame
   */
  constructor(core, screen, address, onFrame) {
    this.loader = new Loader(address);
    this.jobs = new Jobs(core, address);
    /** @type {Load | null} */
    this.loading = null;
    this.refused = ""; // a preview that is not to be tried again
    this.core = core;
    this.screen = screen;
    this.onFrame = onFrame;
    this.timer = this.painting = 0;
    this.waiting = this.broken = false;
    // Unlike a timer, a message has no least delay, and it still lets keys through.
    this.channel = new MessageChannel();
    this.channel.port1.onmessage = () => {
      this.waiting = false;
      this.act(() => {}, false);
    };
  }

  /**
   * Does something to the core, and then gives it a turn.
   * @param {() => void} action
   * @param {boolean} answers whether to paint, even if the run has not changed
   */
  act(action, answers = true) {
    if (this.broken) return;
    if (this.loading?.held) return void (answers && this.loading.held.push(action));
    if (this.loading?.isPreview && answers) this.stopLoading();
    if (this.loading?.job.call === "runHeld" && answers) this.loading.missed.push(action);
    clearTimeout(this.timer);
    try {
      action();
      this.arrange(this.core.call("turn", answers));
      this.loadWhatIsWanted();
      this.jobs.follow();
    } catch (error) {
      this.broken = true;
      this.jobs.stop();
      notify(
        `The simulator has stopped (${error instanceof Error ? error.message : error}). Reload the page; if that was an edit, make the scene smaller.`,
      );
    }
  }

  loadWhatIsWanted() {
    if (this.loading && !this.loading.isPreview && this.loading.job.call !== "runHeld") return;
    const command = this.core.ask("heldCommand");
    if (!command && this.loading?.job.call === "runHeld") {
      this.stopLoading(); // a key has paused the lesson, or left it
    }
    const preview = !this.loading && this.core.ask("wantedPreview");
    if (command && command !== this.loading?.job.words[0])
      this.load({ call: "runHeld", words: [command] }, `the scene for \`${command}\``, () => {});
    else if (preview && preview !== this.refused)
      this.load({ call: "loadPreview", words: [preview] }, "", () => {});
  }

  /**
   * What is open goes on working meanwhile, and stays if the load is stopped.
   * @param {Job} job
   * @param {string} name to show if it is slow; "" for the gallery's preview, which any input stops
   * @param {(error: string) => void} then
   */
  async load(job, name, then) {
    if (this.loading?.held) return void this.loading.held.push(() => this.load(job, name, then));
    this.stopLoading();
    /** @type {Load} */
    const load = { job, isPreview: !name, timer: 0, held: [], missed: [] };
    load.timer = window.setTimeout(() => {
      const held = load.held ?? [];
      load.held = null;
      this.act(() => {}, false);
      held.forEach((action) => this.act(action));
      if (name && this.loading === load) notify(`Opening ${name}… Esc stops that.`, true);
    }, PATIENCE);
    this.loading = load;
    const reply = await this.loader.run(this.core, job, () => (load.missed = []));
    const exports = "memory" in reply && (await this.core.revive(reply.memory));
    if (this.loading !== load) return;
    clearTimeout(load.timer);
    this.loading = null;
    if ("failure" in reply) {
      this.refused = job.words[0];
      this.act(() => this.core.call("dropHeld"));
      return notify(`Could not open ${name || job.words[0]} here (${reply.failure}).`);
    }
    if (name && !load.held) notify("");
    this.core.exports = exports || this.core.exports;
    this.act(() => {
      this.screen.follow();
      then(reply.error);
    });
    (load.held ?? load.missed).forEach((action) => this.act(action));
  }

  stopLoading() {
    if (this.isLoadingSlowly()) notify("");
    if (this.loading) this.loader.stop();
    this.loading = null;
  }

  /** @returns {boolean} whether the user has been told of a load */
  isLoadingSlowly() {
    return Boolean(this.loading && !this.loading.held && !this.loading.isPreview);
  }

  /** @param {number} delay until the next turn, in milliseconds; or −1 */
  arrange(delay) {
    if (delay > 0) this.timer = window.setTimeout(() => this.act(() => {}, false), delay - 2);
    if (delay === 0 && !this.waiting) this.channel.port2.postMessage(null);
    this.waiting ||= delay === 0;
    this.painting ||= requestAnimationFrame(() => {
      this.painting = 0;
      if (!this.broken && this.screen.paint()) this.onFrame();
    });
  }

  focus() {
    element("stage", HTMLElement).focus({ preventScroll: true });
  }
}
