// Loads a scene in a worker, on a copy of the core, so that the page goes on answering keys.
import { Core } from "./core.js";

/**
 * @typedef {import("./core.js").Export} Export
 * @typedef {{call: Export, words: string[], files?: File[]}} Job
 * @typedef {{name: string, bytes: ArrayBuffer}} ReadFile
 * @typedef {{module: WebAssembly.Module, memory: ArrayBuffer, job: Job, files: ReadFile[]}} LoadRequest
 * @typedef {{memory: ArrayBuffer, error: string} | {failure: string}} Reply
 */

/**
 * The page reads them, since WebKit lets the worker of a local page read no file.
 * @param {Job} job
 * @returns {Promise<ReadFile[] | null>} null if one cannot be read
 */
const readFiles = ({ files = [] }) =>
  Promise.all(
    files.map(async (file) => ({ name: file.name, bytes: await file.arrayBuffer() })),
  ).catch(() => null);

/**
 * @param {LoadRequest} request
 * @returns {Promise<Reply>}
 */
async function perform({ module, memory, job, files }) {
  try {
    const core = new Core(module);
    core.exports = await core.revive(memory);
    for (const { name, bytes } of files)
      core.call("putFile", name, core.put(new Uint8Array(bytes)), bytes.byteLength);
    const error = core.ask(job.call, ...job.words);
    return { memory: core.memory.slice(0), error };
  } catch (failure) {
    return { failure: failure instanceof Error ? failure.message : String(failure) };
  }
}

/**
 * The worker's side.
 * @param {LoadRequest} request
 */
export async function runLoad(request) {
  const reply = await perform(request);
  postMessage(reply, { transfer: "memory" in reply ? [reply.memory] : [] });
}

export class Loader {
  /** @param {string} address of the page's script */
  constructor(address) {
    this.address = address;
    /** @type {Worker | undefined} */
    this.worker = undefined;
    /** @type {Job | undefined} */
    this.job = undefined;
  }

  /** @returns {Worker} */
  start() {
    if (this.worker) return this.worker;
    this.worker = new Worker(this.address);
    this.worker.onerror = () => this.endWorker();
    return this.worker;
  }

  /**
   * @param {Core} core which is left as it is
   * @param {Job} job
   * @param {() => void} onCopied after which the job knows nothing of what happens to the core
   * @returns {Promise<Reply>} which never settles if the job is stopped
   */
  async run(core, job, onCopied) {
    this.job = job;
    const files = await readFiles(job);
    if (!files) return { failure: "it cannot be read; drop files, and not a folder" };
    const memory = await core.snapshot();
    if (this.job !== job) return new Promise(() => {});
    onCopied();
    const worker = this.start();
    worker.postMessage({ module: core.module, memory, job, files }, [
      memory,
      ...files.map(({ bytes }) => bytes),
    ]);
    return new Promise((reply) => {
      worker.onmessage = ({ data }) => reply(data);
      // A course site may forbid workers. The keys then wait.
      worker.onerror = async () => {
        this.endWorker();
        const again = (await readFiles(job)) ?? [];
        reply(perform({ module: core.module, memory: core.memory.slice(0), job, files: again }));
      };
    });
  }

  stop() {
    this.job = undefined;
    this.endWorker();
  }

  endWorker() {
    this.worker?.terminate();
    this.worker = undefined;
  }
}
