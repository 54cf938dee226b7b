import { expect, test } from "vitest";
import { asProject } from "../../scripts/eval/releases.ts";
import { scriptFor } from "../../scripts/eval/scripted.ts";
import { runTrial } from "../../scripts/eval/trials.ts";
import { startModel } from "../../scripts/support/model.ts";
import { needsBash } from "../support/windows.ts";

const release = (version, body) =>
  asProject({
    "package.json": JSON.stringify({ name: "double", version }),
    "index.js": `module.exports = (n) => ${body};\n`,
  });

test("the evaluation takes a review and its fix through the meter, and scores them in the sandbox", async (context) => {
  needsBash(context);
  const releases = {
    before: release("1.0.0", "n + n"),
    after: release("1.0.1", "n * n"),
    mended: release("1.0.2", "2 * n"),
  };
  const bug = { places: [{ file: "index.js", from: 1, to: 1 }], test: "assert.equal(lib(3), 6);" };
  const trial = { case: { name: "double", before: "1.0.0", after: "1.0.1", bug }, route: "review" };
  await using model = await startModel(scriptFor(trial.case, releases, "review", "right"));

  const settings = { model: "deepseek-flash", trialCost: 1 };
  const result = await runTrial(trial, releases, settings, { url: model.url, key: "sk-own" }, () => {});

  expect(result).toMatchObject({
    score: { found: true, reproduced: true, fixed: true },
    requests: model.requests.length,
    isCut: false,
  });
  expect(result.dollars).toBeGreaterThan(0);
});
