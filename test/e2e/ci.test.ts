import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { failure, HANG } from "../../scripts/support/cast.ts";
import { Dsh } from "../../scripts/support/dsh.ts";
import { dshBin, lastingFolder } from "../../scripts/support/hosts.ts";
import { ROOT } from "../../scripts/support/install.ts";
import { startModel } from "../../scripts/support/model.ts";
import { commitBranch, git } from "../../scripts/support/repository.ts";
import { findLines, jobIn, reviewer } from "../../scripts/support/reviewer.ts";
import { until } from "../../scripts/support/until.ts";
import { needsBash, needsSignals } from "../support/windows.ts";

const ACTION = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));
const CHANGE = { "a.js": "ok();\nBUG();\n" };
const member = reviewer({ find: findLines(/BUG/, { severity: "high" }) });

/** Runs the action's shell steps as GitHub's runner does, up to the first that fails. */
async function jobOn(model) {
  const dir = mkdtempSync(join(await lastingFolder(), "action-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const workspace = join(dir, "checkout");
  const fileAt = (name, text = "") => (writeFileSync(join(dir, name), text), join(dir, name));
  const defaults = Object.entries(ACTION.inputs).map(([name, input]) => [name, input.default]);
  const values = new Map();
  mkdirSync(workspace);

  async function run({ inputs = {}, name = "pull_request", event = {}, from = 0, to = Infinity }) {
    const given = {
      ...Object.fromEntries(defaults),
      "api-key": "sk-scripted",
      dsh: await dshBin(),
      ...inputs,
    };
    for (const [key, value] of Object.entries(given)) values.set(`inputs.${key}`, value);
    const expand = (text) => text.replaceAll(/\$\{\{ (\S+) \}\}/g, (_, key) => values.get(key));
    const summary = fileAt("summary");
    let result;
    for (const step of ACTION.runs.steps.filter((one) => one.run).slice(from, to)) {
      const env = {
        ...Object.fromEntries(Object.entries(step.env ?? {}).map(([key, text]) => [key, expand(text)])),
        DSH_HOME: join(dir, "unused-home"),
        DSH_AGENTS_HOME: join(dir, "agents"),
        DSH_TELEMETRY_MODE: "DISABLED",
        DEEPSEEK_BASE_URL: model.url,
        LC_ALL: "C.UTF-8",
        RUNNER_ENVIRONMENT: "self-hosted",
        RUNNER_TEMP: dir,
        GITHUB_ACTIONS: "true",
        GITHUB_ACTION_PATH: ROOT,
        GITHUB_REPOSITORY: "team/shop",
        GITHUB_BASE_REF: "main",
        GITHUB_EVENT_NAME: name,
        GITHUB_EVENT_PATH: fileAt("event.json", JSON.stringify(event)),
        GITHUB_OUTPUT: fileAt("output"),
        GITHUB_STEP_SUMMARY: summary,
      };
      result = await execa("bash", ["-eo", "pipefail", "-c", step.run], {
        cwd: workspace,
        env,
        input: "",
        reject: false,
      });
      for (const [, key, value] of readFileSync(env.GITHUB_OUTPUT, "utf8").matchAll(/^(.+?)=(.*)$/gm))
        values.set(`steps.${step.id}.outputs.${key}`, value);
      if (result.failed) break;
    }
    const { exitCode: code, stdout, stderr } = result;
    return {
      code,
      stdout,
      stderr,
      summary: readFileSync(summary, "utf8"),
      out: values.get("steps.review.outputs.out"),
    };
  }
  return { dir, workspace, run };
}

test("in a shallow checkout the job fails and prints the command that mends it, after which it reviews", async (context) => {
  needsBash(context);
  await using model = await startModel(member);
  const { dir, workspace, run } = await jobOn(model);
  commitBranch(join(dir, "origin"), {}, CHANGE);
  git(dir, "clone", "--depth=1", pathToFileURL(join(dir, "origin")).href, workspace);

  const shallow = await run({ inputs: { "max-cost": "$2" } });
  expect(shallow).toMatchObject({ code: 1, stderr: expect.stringMatching(/^ +git fetch /m) });
  expect(model.requests).toEqual([]);

  await execa("bash", ["-c", /^ +(git fetch .*)$/m.exec(shallow.stderr)[1]], { cwd: workspace });
  const out = 'my "out" $(touch ran)';
  const mended = await run({ from: 2, inputs: { out, args: "--path a.js `touch ran`" } });
  expect(mended).toMatchObject({ code: 3, out, stderr: expect.stringContaining("of $2") });
  expect(mended.stdout.split(/\n+/)).toEqual([
    "Read 1 of 1 file against origin/main",
    "a.js:2 high Wrong: BUG(); (by reading)",
    expect.stringMatching(/^::error file=a\.js,line=2,title=High .*::Wrong: BUG\(\);$/),
  ]);
  expect(mended.summary.trim()).toBe(readFileSync(join(workspace, out, "comment.md"), "utf8").trim());
  const kept = ACTION.runs.steps.at(-1).with.path.match(/(?<=\/).+$/gm);
  expect(new Set(readdirSync(join(workspace, out)))).toEqual(new Set(kept));
  expect(existsSync(join(workspace, "ran"))).toBe(false);

  expect(await run({ from: 2, inputs: { "api-key": "" } })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("api-key is empty"),
  });
});

test("the action refuses a fork's code where the job has secrets, and no input is a part of a script", async (context) => {
  needsBash(context);
  const { run } = await jobOn({ url: "http://127.0.0.1:0" });
  const codeFor = async (name, repo) => {
    const event = { pull_request: { head: { repo } }, workflow_run: { head_repository: repo } };
    return (await run({ name, event, to: 1 })).code;
  };
  for (const name of ["pull_request_target", "workflow_run"]) {
    expect(await codeFor(name, { full_name: "stranger/shop" })).toBe(1);
    expect(await codeFor(name, null)).toBe(1);
    expect(await codeFor(name, { full_name: "team/shop" })).toBe(0);
  }
  expect(await codeFor("pull_request", { full_name: "stranger/shop" })).toBe(0);
  expect(ACTION.runs.steps.map(({ run = "" }) => run).join()).not.toContain("${{");
});

test("--fail-on sets the exit code", async () => {
  let checkersFail = true;
  await using model = await startModel((request) =>
    checkersFail && jobIn(request).role === "checker" ? failure(400) : member(request),
  );
  await using dsh = await Dsh.create({ model, profile: "headless", config: { language: "en" } });
  commitBranch(dsh.workspace, {}, CHANGE);
  const codeOf = async (options) => (await dsh.headless(`/ultracode-run review ${options}`)).code;

  expect.soft(await codeOf("--fail-on high"), "an unchecked finding").toBe(3);
  expect.soft(await codeOf("--fail-on critical"), "an incomplete run").toBe(2);
  checkersFail = false;
  expect.soft(await codeOf("--fail-on critical"), "a milder finding").toBe(0);
  git(dsh.workspace, "switch", "main");
  expect.soft(await codeOf("--fail-on high"), "an empty diff").toBe(1);
  expect.soft(await dsh.headless("/ultracode-run review --fail-on high --uncommitted")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Nothing differs.*--all/),
  });
});

test("a review that a signal ends publishes what it has", async (context) => {
  needsSignals(context);
  let hangs = false;
  await using model = await startModel((request) =>
    jobIn(request).role === "checker" ? ((hangs = true), HANG) : member(request),
  );
  await using dsh = await Dsh.create({ model, profile: "headless", config: { language: "en" } });
  commitBranch(dsh.workspace, {}, CHANGE);

  for (const [signal, code] of [
    ["SIGTERM", 3],
    ["SIGINT", 130],
  ]) {
    hangs = false;
    const exit = dsh.headless("/ultracode-run review --fail-on high --out out");
    await until("a checker", () => hangs || undefined);
    await dsh.stop(signal);

    expect
      .soft(await exit)
      .toMatchObject({ code, stdout: expect.stringContaining("a.js:2 high Wrong: BUG(); (unchecked)") });
    expect
      .soft(readFileSync(join(dsh.workspace, "out/comment.md"), "utf8"))
      .toMatch(/not complete[^]*Wrong: BUG/);
  }
});
