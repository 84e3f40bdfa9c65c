// The C core: loading it, and passing text and bytes in and out. See web/page.h and web/picture.h.
import { download } from "./dom.js";
import { parseYaml } from "./yaml.js";

/**
 * @typedef {"allocate" | "release" | "begin" | "open" | "browse" | "wantedPreview" | "loadPreview" | "heldCommand" | "runHeld" | "dropHeld" | "turn" | "resize" | "key" | "button" | "click"
 *   | "sceneName" | "sceneText" | "edit" | "rerun" | "putFile" | "openFiles" | "droppedScene" | "forgetFiles" | "note" | "state" | "title"
 *   | "caption" | "linkBeat" | "linkCommands" | "frame" | "cells" | "text" | "shape" | "wantedJobs" | "runJob" | "finishJob" | "refuseJobs" | "_initialize"} Export
 * @typedef {Record<Export, (...numbers: number[]) => number> & {memory: WebAssembly.Memory}} Exports
 * @typedef {string | number | boolean} Argument
 */

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const NO_SUCH_CALL = 52; // WASI's errno
const [PAGE_BYTES, SLICE_BYTES] = [1 << 16, 1 << 23];

/**
 * @param {string} text
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/**
 * Lets keys through between the slices.
 * @param {number} bytes
 * @param {(at: number, size: number) => void} work
 */
async function inSlices(bytes, work) {
  for (let at = 0; at < bytes; at += SLICE_BYTES) {
    if (at) await new Promise((resume) => setTimeout(resume));
    work(at, Math.min(SLICE_BYTES, bytes - at));
  }
}

export class Core {
  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.module = module;
    this.exports = /** @type {Exports} */ ({});
  }

  /**
   * Between calls, all that the core knows is in its memory. So a copy of that is a copy of the core.
   * @param {ArrayBuffer} memory
   * @returns {Promise<Exports>}
   */
  async revive(memory) {
    const exports = await instantiate(this);
    exports.memory.grow((memory.byteLength - exports.memory.buffer.byteLength) / PAGE_BYTES);
    await inSlices(memory.byteLength, (at, size) =>
      new Uint8Array(exports.memory.buffer).set(new Uint8Array(memory, at, size), at),
    );
    return exports;
  }

  /**
   * The copy must be made between two keys. Most of its time would go on mapping new pages, so
   * they are touched first.
   * @returns {Promise<ArrayBuffer>} the memory as it is when this settles
   */
  async snapshot() {
    const copy = new Uint8Array(this.memory.byteLength);
    await inSlices(copy.length, (at, size) => copy.fill(1, at, at + size));
    if (copy.length !== this.memory.byteLength) return this.snapshot();
    copy.set(new Uint8Array(this.memory));
    return copy.buffer;
  }

  /** @returns {ArrayBuffer} which is good only until the next call, since memory may grow */
  get memory() {
    return this.exports.memory.buffer;
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {number} where a copy lies, followed by a NUL
   */
  put(bytes) {
    const at = this.exports.allocate(bytes.length) >>> 0;
    if (!at) throw new RangeError("out of memory");
    const copy = new Uint8Array(this.memory, at, bytes.length + 1);
    copy.set(bytes);
    copy[bytes.length] = 0;
    return at;
  }

  /**
   * @param {number} at
   * @returns {string}
   */
  textAt(at) {
    const rest = new Uint8Array(this.memory, at >>> 0);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /**
   * @param {Export} name
   * @param {Argument[]} given
   * @returns {number}
   */
  call(name, ...given) {
    const numbers = given.map((each) =>
      typeof each === "string" ? this.put(encoder.encode(each)) : Number(each),
    );
    const result = this.exports[name](...numbers);
    numbers.forEach((at, i) => typeof given[i] === "string" && this.exports.release(at));
    return result;
  }

  /**
   * @param {Export} name
   * @param {Argument[]} given
   * @returns {string}
   */
  ask(name, ...given) {
    return this.textAt(this.call(name, ...given));
  }
}

/**
 * What web/script.h declares.
 * @param {Core} core
 * @returns {Record<string, (...numbers: number[]) => number | void>}
 */
function services(core) {
  return {
    seconds: () => (performance.timeOrigin + performance.now()) / 1000, // the same in a worker
    download: (name, at, size) =>
      download(core.textAt(name), core.memory.slice(at >>> 0, (at >>> 0) + size)),
    quoteJson: (text) => core.put(encoder.encode(JSON.stringify(core.textAt(text)))),
    parseYaml: (text, size) => {
      const events = parseYaml(core.textAt(text));
      const at = core.put(events);
      new DataView(core.memory).setUint32(size >>> 0, events.length, true);
      return at;
    },
  };
}

/**
 * @param {Core} core
 * @returns {Promise<Exports>}
 */
async function instantiate(core) {
  // The C library has no system under it. The core exits only when memory has run out.
  const system = new Proxy(
    {},
    {
      get: (_, name) =>
        name === "proc_exit"
          ? () => {
              throw new RangeError("out of memory");
            }
          : () => NO_SUCH_CALL,
    },
  );
  const instance = await WebAssembly.instantiate(core.module, {
    script: services(core),
    wasi_snapshot_preview1: system,
  });
  return /** @type {Exports} */ (instance.exports);
}

/**
 * @param {Uint8Array<ArrayBuffer>} gzipped
 * @returns {Promise<Core>}
 */
export async function loadCore(gzipped) {
  const code = await new Response(
    new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
  const core = new Core(await WebAssembly.compile(code));
  core.exports = await instantiate(core);
  core.call("_initialize");
  return core;
}
