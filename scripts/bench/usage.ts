/** Reads the CPU time and the peak memory of a running `dsh` from inside it. */
import type { Dsh } from "../support/dsh.ts";
import { until } from "../support/until.ts";

export interface HostUsage {
  /** User and system time of all threads. */
  readonly cpuMs: number;
  readonly peakMb: number;
}

/** Runs in the host. Memory is sampled, because on Linux `maxRSS` starts from that of the parent process. */
function answerSignals(): void {
  let peak = 0;
  const sample = (): number => (peak = Math.max(peak, process.memoryUsage.rss()));
  setInterval(sample, 25).unref();
  process.on("SIGUSR2", () => {
    const { user, system } = process.cpuUsage();
    const usage: HostUsage = { cpuMs: (user + system) / 1000, peakMb: sample() / 2 ** 20 };
    process.stderr.write(`usage=${JSON.stringify(usage)}\n`);
  });
}

/** Passed as text: a .ts file would make the host load a compiler, which would count as its memory. */
const PRELOAD = `data:text/javascript;base64,${btoa(`(${answerSignals.toString()})()`)}`;

export const USAGE_ENV = { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} --import=${PRELOAD}` };

export async function usageOf(dsh: Dsh): Promise<HostUsage> {
  if (dsh.pid === undefined || !dsh.running) throw new Error(`DSH has exited:\n${dsh.log}`);
  const from = dsh.log.length;
  process.kill(dsh.pid, "SIGUSR2");
  return JSON.parse(await until("the host's usage", () => /usage=(.*)\n/.exec(dsh.log.slice(from))?.[1]));
}
