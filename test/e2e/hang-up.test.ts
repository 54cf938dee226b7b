import { globSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, HANG } from "../../scripts/support/cast.ts";
import { Dsh } from "../../scripts/support/dsh.ts";
import { startModel } from "../../scripts/support/model.ts";
import { commitFiles, writeFiles } from "../../scripts/support/repository.ts";
import { jobIn, reviewScript } from "../../scripts/support/reviewer.ts";
import { until } from "../../scripts/support/until.ts";
import { needsBash } from "../support/windows.ts";

test("a headless review has no copy in runsDir, and SIGHUP leaves no copy, and only the patch that the checker goes on with", async (context) => {
  needsBash(context);
  const find = () => [{ file: "a.js", line: 1, claim: "Wrong" }];
  await using model = await startModel(
    reviewScript({ find }, (request) =>
      jobIn(request).role === "checker" ? [[bash("echo try > scratch.js")], HANG][request.step] : undefined,
    ),
  );
  await using dsh = await Dsh.create({ model, profile: "headless", outsideTemp: true });
  commitFiles(dsh.workspace, { "a.js": "one\n" });
  writeFiles(dsh.workspace, { "a.js": "two\n", "secret.txt": "key\n" });
  const [runsDir, copies] = [join(dsh.home, "ultracode"), join(dsh.home, "copies-ultracode")];

  const exit = dsh.headless("/ultracode high review this branch");
  await until("the scratch file", () => globSync("*/*/*/scratch.js", { cwd: copies }).length > 0);
  expect(globSync("**/secret.txt", { cwd: runsDir })).toEqual([]);
  await dsh.stop("SIGHUP");

  expect((await exit).code).toBe(129);
  const patches = globSync("**/*.patch", { cwd: runsDir });
  expect([readdirSync(copies), patches]).toEqual([[], [expect.stringMatching(/scratch.\d+-check-/)]]);
  expect(readFileSync(join(runsDir, patches[0]), "utf8").match(/^\+.*/gm)).toEqual([
    "+++ b/scratch.js",
    "+try",
  ]);
});
