/**
 * The CPU time of what DSH runs under bubblewrap, such as the script of a stock `workflow`. Such a process has a
 * namespace of its own, so Linux never adds its time to DSH's. It is sampled, and its last moments are missed.
 */
import { readFileSync } from "node:fs";
import { sum } from "./figures.ts";

const SAMPLE_MS = 50;
const MS_PER_TICK = 10;

function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    // The process has ended, or this is not Linux.
    return "";
  }
}

const childrenOf = (pid: string): string[] => readProc(`${pid}/task/${pid}/children`).match(/\d+/g) ?? [];

export class SandboxedCpu implements Disposable {
  readonly #ticks = new Map<string, number>();
  readonly #timer: NodeJS.Timeout;

  constructor(dsh: number | undefined) {
    this.#timer = setInterval(() => this.#sample(String(dsh)), SAMPLE_MS);
  }

  get ms(): number {
    return MS_PER_TICK * sum([...this.#ticks.values()]);
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
  }

  #sample(dsh: string): void {
    const sandboxes = childrenOf(dsh).filter((pid) => readProc(`${pid}/comm`) === "bwrap\n");
    // The sandbox's first process is bubblewrap's own, and the command is its child.
    for (const pid of sandboxes.flatMap(childrenOf).flatMap(childrenOf)) {
      const times = readProc(`${pid}/stat`).split(") ").at(-1)!.split(" ").slice(11, 15);
      if (times.length > 0) this.#ticks.set(pid, sum(times.map(Number)));
    }
  }
}
