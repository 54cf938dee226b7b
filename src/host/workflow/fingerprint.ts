/** What the state of a workspace is made of, and the worker thread that reads it, so that DSH stays responsive. */
import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import PQueue from "p-queue";
import { foldersFor, type SearchRoots } from "./files.ts";
import type { Workspace } from "./fingerprint-state.ts";
import type { Scanner } from "./fingerprint-scanner.ts";
import { startThread } from "./threads.ts";

export type { Change, Workspace } from "./fingerprint-state.ts";
export type { LegacyFingerprint } from "./fingerprint-legacy.ts";

export interface Unknown {
  readonly unknown: string;
}

/** Leaves out what DSH and the plugin write as a run goes, and saved scripts, which may be edited before a resume. */
export function workspaceOf(roots: SearchRoots, runsDir: string, current?: string): Workspace {
  return { root: roots.project, current, skip: [roots.home, runsDir, ...foldersFor("workflows", roots)] };
}

/** A `Scanner` in a thread of its own. Its methods run one at a time, in the order of their calls. */
export class ScannerThread {
  readonly #workspace: Workspace;
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #closed = new AbortController();
  #worker: Worker | undefined;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  call<Name extends keyof Scanner>(
    name: Name,
    ...args: Parameters<Scanner[Name]>
  ): Promise<Awaited<ReturnType<Scanner[Name]>>> {
    return this.#queue.add(async () => {
      const { signal } = this.#closed;
      signal.throwIfAborted();
      this.#worker ??= startThread("fingerprint-worker", { workerData: this.#workspace }).on(
        "error",
        (error) => this.#closed.abort(error),
      );
      this.#worker.postMessage({ name, args });
      const [value] = await once(this.#worker, "message", { signal }).catch(() =>
        Promise.reject(signal.reason),
      );
      return value;
    });
  }

  close(): void {
    this.#closed.abort();
    void this.#worker?.terminate();
  }
}
