/** Starts the plugin's worker threads. Each is a bundle beside this code in lib/, and a source file under test. */
import { extname } from "node:path";
import { Worker, type WorkerOptions } from "node:worker_threads";

/** `entry` is the path from this folder, without its extension. The build keeps the same paths in lib/. */
export function startThread(entry: string, options: WorkerOptions): Worker {
  const file = new URL(`./${entry}${extname(new URL(import.meta.url).pathname)}`, import.meta.url);
  // DSH's own flags and preloads are not meant for these threads.
  return new Worker(file, { execArgv: [], ...options });
}
