/**
 * Keeps one script thread ready while a workflow is likely. Loading QuickJS and Ajv takes a fifth of a second,
 * which can as well pass while the model writes its script. A thread never runs more than one script.
 */
import type { Worker } from "node:worker_threads";
import { startThread } from "../threads.ts";

/** A thread that nobody has taken by then is ended, to give its memory back. */
const KEEP_MS = 300_000;

function startScriptThread(workerData: { isSpare: boolean }): Worker {
  const resourceLimits = { maxOldGenerationSizeMb: 512, stackSizeMb: 32 };
  return startThread("sandbox/script-worker", { env: {}, resourceLimits, workerData });
}

export class SpareThread {
  #spare: { readonly worker: Worker; readonly expiry: NodeJS.Timeout } | undefined;

  prepare(): void {
    if (this.#spare) return void this.#spare.expiry.refresh();
    const worker = startScriptThread({ isSpare: true });
    // If the thread cannot start, the next script starts its own and reports why.
    worker.on("error", () => this.#spare?.worker === worker && this.drop()).unref();
    this.#spare = { worker, expiry: setTimeout(() => this.drop(), KEEP_MS).unref() };
  }

  /** The spare thread if there is one, and else a new one. */
  take(): Worker {
    const worker = this.#remove() ?? startScriptThread({ isSpare: false });
    worker.ref();
    return worker;
  }

  drop(): void {
    void this.#remove()?.terminate();
  }

  #remove(): Worker | undefined {
    const spare = this.#spare;
    clearTimeout(spare?.expiry);
    this.#spare = undefined;
    return spare?.worker;
  }
}
