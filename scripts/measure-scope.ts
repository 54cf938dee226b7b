/** Prints the time and the memory that a review needs to read a change. Run it with `node --expose-gc`. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { readRequest } from "../src/host/review/request.ts";
import { openChange } from "../src/host/review/scope/index.ts";
import { commitBranch, sourceFile } from "./support/repository.ts";

function heapInUse(): number {
  if (globalThis.gc === undefined) throw new Error("Run this with node --expose-gc.");
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

async function measure(files: number, length: number, line = ""): Promise<Record<string, number>> {
  const root = mkdtempSync(join(tmpdir(), "measure-scope-"));
  const workspace = { folder: join(root, "project"), runsDir: join(root, "runs"), home: join(root, "home") };
  const names = Array.from({ length: files }, (_, row) => `src/${row % 50}/${row}.js`);
  commitBranch(
    workspace.folder,
    {},
    Object.fromEntries(names.map((name) => [name, sourceFile(name, length)])),
  );
  const [before, delay, start] = [heapInUse(), monitorEventLoopDelay({ resolution: 1 }), performance.now()];
  delay.enable();
  const change = await openChange(
    readRequest(line, { isTyped: true }),
    workspace,
    new AbortController().signal,
  );
  delay.disable();
  const [ms, bytes] = [performance.now() - start, heapInUse() - before];
  rmSync(root, { recursive: true });
  return {
    files: change.files.length,
    lines: files * length,
    ms: Math.round(ms),
    "longest block, ms": Math.round(delay.max / 1e6),
    MB: Math.round(bytes / 1e5) / 10,
  };
}

// The first run loads the libraries.
await measure(1, 1);
console.table([
  await measure(20, 100),
  await measure(200, 100),
  await measure(2_000, 100),
  await measure(5_000, 40, "--all --path src"),
]);
