/**
 * Tells whether a workspace's files have changed. Every file counts, ignored ones and those of nested
 * repositories too, so the answer is the same with and without Git. The walk is done in a worker thread.
 */
import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { messageOf } from "../text/format.ts";
import { foldersFor, type SearchRoots } from "./files.ts";
import { startThread } from "./threads.ts";

export interface Workspace {
  readonly root: string;
  /** The folder that the agents start in, which may be outside the root. */
  readonly current?: string;
  /** Folders that do not count. */
  readonly skip: readonly string[];
}

export type Fingerprint =
  | {
      readonly hash: string;
      readonly takenAt: number;
      /** The file that changed last, for naming a change to the person. */
      readonly newest: { readonly path: string; readonly changedAt: number };
    }
  | { readonly unknown: string };

/** Leaves out what DSH and the plugin write as a run goes, and saved scripts, which may be edited before a resume. */
export function workspaceOf(roots: SearchRoots, runsDir: string, current?: string): Workspace {
  return { root: roots.project, current, skip: [roots.home, runsDir, ...foldersFor("workflows", roots)] };
}

/** Never rejects. */
export async function takeFingerprint(workspace: Workspace, signal?: AbortSignal): Promise<Fingerprint> {
  let worker: Worker | undefined;
  try {
    signal?.throwIfAborted();
    worker = startThread("fingerprint-worker", { workerData: workspace });
    const [fingerprint] = await once(worker, "message", { signal });
    return fingerprint as Fingerprint;
  } catch (error) {
    void worker?.terminate();
    return { unknown: signal?.aborted ? "the workspace takes too long to list" : messageOf(error) };
  }
}
