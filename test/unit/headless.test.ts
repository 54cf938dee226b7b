import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

/** A process whose DSH has no service for its headless profile, and ends with 0 after an incomplete run. */
function exitOf(...args) {
  const program = `
    const { headless } = await import(${JSON.stringify(import.meta.resolve("../../src/host/harness/internals/headless.ts"))});
    const host = headless({ get: () => undefined });
    if (host.isActive()) host.endWith(() => ({ code: 2, text: "incomplete" }));
    if (host.isActive()) host.print("a finding", "stdout");`;
  const line = ["--no-warnings", "--input-type=module", "-e", program, "--", "dsh", ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, line, { encoding: "utf8" });
  return { status, stdout, stderr };
}

test("on a DSH that has renamed its headless service, the command line keeps the exit code", () => {
  expect(exitOf("--profile", "headless", "task")).toEqual({
    status: 2,
    stdout: "a finding\n",
    stderr: "incomplete\n",
  });
  expect(exitOf("--profile=headless", "--json", "task")).toMatchObject({ status: 2, stdout: "" });
  expect(exitOf("--profile", "web")).toEqual({ status: 0, stdout: "", stderr: "" });
});
