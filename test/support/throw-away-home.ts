/** Gives the whole test run a DSH home of its own, so that nothing that runs in process writes to the person's. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function setUp() {
  const home = mkdtempSync(join(tmpdir(), "dsh-ultracode-home-"));
  process.env.DSH_HOME = home;
  return () => rmSync(home, { recursive: true, force: true, maxRetries: 3 });
}
