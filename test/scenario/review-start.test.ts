import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { gate, play } from "../../scripts/support/cast.ts";
import { commitBranch, writeFiles } from "../../scripts/support/repository.ts";
import { jobIn, reviewer } from "../../scripts/support/reviewer.ts";
import { boot, until } from "../support/scenario/dsh.ts";

vi.mock("node:child_process", async (original) => {
  const real = await original();
  return { ...real, execFile: vi.fn(real.execFile) };
});

function onBranch() {
  const cwd = mkdtempSync(join(tmpdir(), "review-start-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  commitBranch(cwd, {}, { "a.js": "a\n" });
  return cwd;
}

const filesShown = ({ model }) => model.requests.map(jobIn).find(({ role }) => role === "finder").files;

test("a typed review that starts at once compares the files only once", async () => {
  // On a busy machine, the line could take so long that the command's work is no longer trusted.
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => vi.useRealTimers());
  await using dsh = await boot(play([], reviewer()), { cwd: onBranch() });
  execFile.mockClear();

  await dsh.command("/ultracode-run review");
  await dsh.rest();

  expect(filesShown(dsh)).toEqual(["a.js"]);
  expect(execFile.mock.calls.filter(([, args]) => args.includes("--numstat"))).toHaveLength(1);
});

test("one that waits in the queue reads the files as they are when its turn begins", async () => {
  const [cwd, busy] = [onBranch(), gate()];
  await using dsh = await boot(play([() => busy.after("Later.")], reviewer()), { cwd });
  dsh.queue("Hold on.");
  await until(() => dsh.model.roots.length === 1);

  await dsh.command("/ultracode-run review");
  writeFiles(cwd, { "b.js": "b\n" });
  busy.open();
  await dsh.rest();

  expect(filesShown(dsh)).toEqual(["a.js", "b.js"]);
});
