// Preloaded into the `dsh` that is measured. It prints the process's CPU time and peak memory on SIGUSR2.
const { existsSync, readFileSync } = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const os = require("node:os");
const { isMainThread } = require("node:worker_threads");

// The programs that DSH starts must not load this file.
delete process.env.NODE_OPTIONS;

// Stock `workflow` runs two agents fewer than the machine has cores, and the web profile has no setting for that.
if (process.env.BENCH_STOCK_WIDTH) {
  os.availableParallelism = () => Number(process.env.BENCH_STOCK_WIDTH) + 2;
  syncBuiltinESMExports();
}

/** Git and the other processes that DSH has started count too. Only Linux tells their time. */
function endedChildrenMs() {
  if (!existsSync("/proc/self/stat")) return 0;
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ").at(-1).split(" ");
  return 10 * (Number(fields[13]) + Number(fields[14]));
}

if (isMainThread) {
  // Memory is sampled, because on Linux `maxRSS` starts from that of the parent process.
  let peak = 0;
  const sample = () => (peak = Math.max(peak, process.memoryUsage.rss()));
  setInterval(sample, 25).unref();
  process.on("SIGUSR2", () => {
    const { user, system } = process.cpuUsage();
    const usage = { cpuMs: (user + system) / 1000 + endedChildrenMs(), peakMb: sample() / 2 ** 20 };
    process.stderr.write(`usage=${JSON.stringify(usage)}\n`);
  });
}
