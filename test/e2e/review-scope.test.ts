import { execSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { read } from "../../scripts/support/cast.ts";
import { Dsh } from "../../scripts/support/dsh.ts";
import { startModel } from "../../scripts/support/model.ts";
import { commitBranch, git, sourceFile, writeFiles } from "../../scripts/support/repository.ts";
import { findLines, jobIn, reviewScript } from "../../scripts/support/reviewer.ts";
import { until } from "../../scripts/support/until.ts";
import { needsBash } from "../support/windows.ts";

test("a shallow checkout fails with the command that mends it, and then its commits and its work are reviewed", async () => {
  const readsFirst = (request) =>
    jobIn(request).role === "finder" && request.step === 0
      ? { calls: [read(".env"), read("note.txt")] }
      : undefined;
  await using model = await startModel(
    reviewScript({ find: findLines(/BUG/, { severity: "high" }) }, readsFirst),
  );
  await using dsh = await Dsh.create({
    model,
    profile: "headless",
    outsideTemp: true,
    config: { language: "en" },
    env: { GITHUB_BASE_REF: "main" },
  });
  const { workspace } = dsh;
  commitBranch(
    `${workspace}-origin`,
    { "note.txt": "As committed." },
    { "支付 a.js": sourceFile("a", 9, { 4: "BUG" }) },
  );
  git(workspace, "clone", "--quiet", "--depth=1", `file://${workspace}-origin`, ".");
  writeFiles(workspace, { ".env": "KEY=hunter2\n", "note.txt": "As edited." });

  const refused = await dsh.headless("/ultracode-run review --fail-on high");
  expect([refused.code, model.requests]).toEqual([1, []]);
  execSync(/git fetch.*/.exec(refused.stderr)[0], { cwd: workspace, stdio: "pipe" });

  const seenIn = async (options) => {
    const first = model.requests.length;
    const { code, stdout } = await dsh.headless(`/ultracode-run review ${options}`);
    expect([code, stdout]).toEqual([0, expect.stringContaining("支付 a.js:4 high")]);
    return JSON.stringify(model.requests.slice(first).map(({ messages }) => messages));
  };
  const ofCommit = await seenIn("--commit HEAD");
  expect([ofCommit.includes("As committed."), ofCommit.includes("As edited.")]).toEqual([true, false]);
  const ofBranch = await seenIn("");
  expect([ofBranch.includes("As edited."), ofBranch.includes("hunter2")]).toEqual([true, false]);
});

test("a review that SIGTERM ends while its scope is checked does not exit with 0", async (context) => {
  needsBash(context);
  const bin = mkdtempSync(join(tmpdir(), "slow-git-"));
  onTestFinished(() => rmSync(bin, { recursive: true }));
  const held = join(bin, "held");
  const slowGit = `#!/bin/sh
case "$*" in *--numstat*) touch '${held}'; while [ -e '${held}' ]; do sleep 0.1; done;; esac
PATH="\${PATH#*:}" exec git "$@"
`;
  writeFileSync(join(bin, "git"), slowGit, { mode: 0o755 });
  await using model = await startModel(reviewScript());
  await using dsh = await Dsh.create({
    model,
    profile: "headless",
    env: { PATH: `${bin}:${process.env.PATH}` },
  });
  commitBranch(dsh.workspace, {}, { "a.js": "a\n" });

  const exit = dsh.headless("/ultracode-run review --fail-on high");
  await until("Git", () => existsSync(held));
  await dsh.stop("SIGTERM");

  expect([1, 2]).toContain((await exit).code);
  expect(model.requests).toEqual([]);
});
