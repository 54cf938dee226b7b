// Preloaded into a `dsh` under test. A file named held.js is copied only once the file "go" is beside it.
// If that says "full", the copying fails as on a full disk.
const { existsSync, promises, readFileSync } = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const { basename, dirname, join } = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");

const { copyFile } = promises;

promises.copyFile = async (from, ...rest) => {
  const go = join(dirname(String(from)), "go");
  if (basename(String(from)) === "held.js" && !String(from).includes("copies-ultracode")) {
    while (!existsSync(go)) await sleep(20);
    if (readFileSync(go, "utf8") === "full")
      throw Object.assign(new Error("the disk is full"), { code: "ENOSPC" });
  }
  return copyFile(from, ...rest);
};
syncBuiltinESMExports();
