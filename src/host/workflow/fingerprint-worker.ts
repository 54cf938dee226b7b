/** The entry of the worker thread that scans a workspace. An error ends the thread, and its owner hears of that. */
import { parentPort, workerData } from "node:worker_threads";
import { Scanner } from "./fingerprint-scanner.ts";
import type { Workspace } from "./fingerprint-state.ts";

function serve(scanner: Scanner): void {
  parentPort?.on("message", async ({ name, args }: { name: keyof Scanner; args: unknown[] }) => {
    parentPort?.postMessage(await Reflect.apply(scanner[name], scanner, args));
  });
}

serve(new Scanner(workerData as Workspace));
