// Runs the core's jobs, which are a sweep's points, in a worker. See web/workers.h.
import { Core } from "./core.js";

/** @typedef {{result: Uint8Array} | {failure: "copy" | "job"}} Report */
/** @typedef {{number: number, exports: object, worker?: Worker}} Running */

/**
 * The worker's side.
 * @param {{module: WebAssembly.Module, memory: ArrayBuffer}} request
 */
export async function runJobs({ module, memory }) {
  /** @type {(report: Report) => void} */
  const report = (message) => postMessage(message);
  const core = new Core(module);
  try {
    core.exports = await core.revive(memory);
  } catch {
    return report({ failure: "copy" });
  }
  try {
    for (let at = 0; (at = core.call("runJob") >>> 0);) {
      const [bytes, size] = new Uint32Array(core.memory, at, 2);
      report({ result: new Uint8Array(core.memory.slice(bytes, bytes + size)) });
    }
  } catch {
    report({ failure: "job" });
  }
}

export class Jobs {
  /**
   * @param {Core} core
   * @param {string} address of the page's script
   */
  constructor(core, address) {
    this.core = core;
    this.address = address;
    /** @type {Running | null} */
    this.running = null;
  }

  /** @returns {boolean} whether the worker has the jobs that the core wants, after any load */
  isCurrent() {
    return (
      this.running?.exports === this.core.exports &&
      this.running.number === this.core.call("wantedJobs")
    );
  }

  /** Starts or stops the worker, to suit the core. */
  follow() {
    if (this.isCurrent()) return;
    this.stop();
    const number = this.core.call("wantedJobs");
    if (number) this.start(number);
  }

  /** @param {number} number */
  async start(number) {
    const { core } = this;
    /** @type {Running} */
    const running = { number, exports: core.exports };
    this.running = running;
    /** @type {(report: Report) => void} */
    const take = (report) => {
      if (this.running === running && this.isCurrent()) this.take(report);
    };
    try {
      running.worker = new Worker(this.address);
      running.worker.onmessage = ({ data }) => take(data);
      running.worker.onerror = () => take({ failure: "copy" }); // a course site may forbid workers
      const memory = await core.snapshot();
      running.worker.postMessage({ module: core.module, memory }, [memory]);
    } catch {
      take({ failure: "copy" });
    }
  }

  /** @param {Report} report */
  take(report) {
    const result = "result" in report ? report.result : new Uint8Array();
    if ("failure" in report) this.stop();
    if ("failure" in report && report.failure === "copy") this.core.call("refuseJobs");
    else this.core.call("finishJob", this.core.put(result), result.length);
  }

  stop() {
    this.running?.worker?.terminate();
    this.running = null;
  }
}
