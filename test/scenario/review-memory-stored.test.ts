/** The fixture is never rewritten: a new format adds a folder. */
import { cpSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { sourceFile } from "../../scripts/support/repository.ts";
import { onBranch } from "../support/scenario/branch.ts";

const FIXTURE = new URL("../fixtures/review-memory-1", import.meta.url);
const DATE = "2026-01-01T00:00:00Z";

const file = (name, special) => ({ [`${name}.js`]: sourceFile(name, 12, special) });

test("a memory of version 1 gives its findings, its read files and their texts, and leaves the rest to be read", async () => {
  // The memory names the merge base.
  vi.stubEnv("GIT_AUTHOR_DATE", DATE).stubEnv("GIT_COMMITTER_DATE", DATE);
  onTestFinished(() => void vi.unstubAllEnvs());
  const change = { ...file("kept", { 3: "BUG that stays" }), ...file("undone", { 5: "BUG that goes" }) };
  await using branch = await onBranch(change, { base: file("undone") });
  await branch.run("review");
  branch.write(file("unfinished"));
  const folder = dirname(branch.memories()[0]);
  rmSync(folder, { recursive: true });
  cpSync(FIXTURE, folder, { recursive: true });
  branch.write(file("undone"));

  const { files, confirmed, fixed, finders } = await branch.run("review");

  expect(files).toEqual({ "kept.js": "unchanged", "undone.js": "reviewed", "unfinished.js": "reviewed" });
  expect([confirmed, fixed]).toMatchObject([
    [{ id: "f8w7u5", file: "kept.js", line: 3, severity: "high", isNew: false }],
    [{ id: "y6h3k4", file: "undone.js", claim: "Wrong: BUG that goes" }],
  ]);
  expect(finders.find((finder) => finder.files.includes("undone.js")).brief).toContain("-BUG that goes");
});
