// Preloaded, it kills its process just before rename number HALT_AT of an apply's files, counted from 0.
// With HALT_WAITS it says so on standard output instead, and goes on when standard input ends.
const fs = require("node:fs");

const rename = fs.renameSync;
let count = 0;
fs.renameSync = (from, to) => {
  if (`${from} ${to}`.includes(".ultracode-apply-") && count++ === Number(process.env.HALT_AT)) {
    if (!process.env.HALT_WAITS) process.kill(process.pid, "SIGKILL");
    fs.writeSync(1, "halted");
    fs.readFileSync(0);
  }
  rename(from, to);
};
require("node:module").syncBuiltinESMExports();
