import { execSync } from "node:child_process";
import { expect, test } from "vitest";
import { read } from "../../scripts/support/cast.ts";
import { Dsh } from "../../scripts/support/dsh.ts";
import { startModel } from "../../scripts/support/model.ts";
import { commitBranch, git, sourceFile, writeFiles } from "../../scripts/support/repository.ts";
import { findLines, jobIn, reviewScript } from "../../scripts/support/reviewer.ts";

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
