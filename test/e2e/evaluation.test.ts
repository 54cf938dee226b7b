import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { Journal } from "../../scripts/eval/journal.ts";
import { asProject } from "../../scripts/eval/releases.ts";
import { scriptFor } from "../../scripts/eval/scripted.ts";
import { runTrial } from "../../scripts/eval/trials.ts";
import { dshBin, versionOf } from "../../scripts/support/hosts.ts";
import { ROOT } from "../../scripts/support/install.ts";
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

/** Runs the command on a folder in which the first trial is finished. No test here lets it fetch a package. */
async function continueWith(key, ...options) {
  const [bin, out] = [await dshBin(), mkdtempSync(join(tmpdir(), "evaluation-"))];
  onTestFinished(() => rmSync(out, { recursive: true, force: true }));
  {
    const versions = { dsh: await versionOf(bin), plugin: manifest.version };
    const settings = { model: "deepseek-flash", trialCost: 1, isScripted: !key, ...versions };
    await using journal = await Journal.open(out, settings);
    const score = { found: true, reproduced: true, fixed: false };
    journal.add({ dollars: 0.5 });
    journal.add({ result: { case: "cookie@0.7.0", route: "plain", score, dollars: 0.5, seconds: 9 } });
  }
  await using model = await startModel(() => "Done.");
  const { exitCode, stdout, stderr } = await execa(
    process.execPath,
    ["scripts/eval.ts", "--dsh", bin, "--out", out, ...options],
    {
      cwd: ROOT,
      env: { DEEPSEEK_API_KEY: key, DEEPSEEK_BASE_URL: model.url },
      reject: false,
    },
  );
  expect(model.requests).toEqual([]);
  return { exitCode, stdout, stderr, out };
}

test("with a key and no cap, the evaluation states the most that it can cost, and starts nothing", async () => {
  const { exitCode, stderr } = await continueWith("sk-own");

  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/Trials to run: 47 of 48[^]*at most \$47\.00, beyond the \$0\.500[^]*--max-cost/);
});

test("at its cap, the evaluation reports the finished trials, and says how to go on", async () => {
  const { exitCode, stdout, stderr, out } = await continueWith("sk-own", "--route=plain", "--max-cost=1");

  expect(exitCode).toBe(2);
  expect(stderr).toContain("raise --max-cost");
  expect(stdout).toContain("| One plain agent | 1 of 1 | 1 of 1 | 0 of 1 | 0 in 0 | $0.500 | 9 s |");
  expect(stdout).toContain("1 of 16 trials are finished, each run once. The cases are model-labelled.");
  expect(readFileSync(join(out, "report.md"), "utf8")).toBe(`${stdout}\n`);
});

test("with no key, the evaluation gives no figure, and says that it measured no quality", async () => {
  const { exitCode, stdout } = await continueWith("", "--route=plain", "cookie");

  expect([exitCode, stdout]).toEqual([
    0,
    "1 of 1 trials scored as scripted. No quality was measured: the scripted model is told the answers.",
  ]);
});
