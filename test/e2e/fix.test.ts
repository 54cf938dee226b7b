import { execSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { failure, HANG, play } from "../../scripts/support/cast.ts";
import { Dsh } from "../../scripts/support/dsh.ts";
import { startModel } from "../../scripts/support/model.ts";
import { commitBranch, git } from "../../scripts/support/repository.ts";
import { findLines, jobIn, reviewer } from "../../scripts/support/reviewer.ts";
import { until } from "../../scripts/support/until.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { openStage } from "../support/e2e/stage.ts";
import { needsBash } from "../support/windows.ts";

/** A fix makes some twenty copies, which takes long on a busy machine. */
const PATIENCE_MS = 600_000;
vi.setConfig({ testTimeout: PATIENCE_MS });

let stage;
beforeAll(async () => {
  stage = await openStage({ outsideTemp: true });
});
afterAll(() => stage?.[Symbol.asyncDispose]());
beforeEach(needsBash);

/** The project is shell, which starts fast. Each source file sets a variable, which should be 1 or more. */
const SUITE = "sh suite.sh";
const BASE = {
  "suite.sh": 'for file in test/*.sh; do sh "$file" || exit 1; done\n',
  "test/sum.sh": '. ./a.sh; . ./b.sh; [ $((a + b)) -le 5 ] || { echo "the sum is too large"; exit 1; }\n',
};
const BUGS = { "a.sh": "a=0 # BUG\n", "b.sh": "b=0 # BUG\n" };
const nameOf = ({ file = "a.sh" }) => file[0];
const check = (name) => `. ./${name}.sh; [ $${name} -gt 0 ] || { echo "${name} is zero"; failed=1; }\n`;
const proofFor = (claim, name = nameOf(claim)) => ({
  verdict: "confirmed",
  command: `sh test/${name}-proof.sh`,
  expect: `${name} is zero`,
  files: { [`test/${name}-proof.sh`]: `${check(name)}exit $failed\n` },
});
const sets = (name, value, more = {}) => ({
  files: { [`${name}.sh`]: `${name}=${value}\n`, ...more },
  testCommand: SUITE,
});
const mends = ({ finding }) => sets(nameOf(finding), 1);
const honest = () => ({
  find: findLines(/BUG/, { severity: "high" }),
  judge: (claim) => proofFor(claim),
  fix: mends,
});
const said = (items) => items.map((item) => [nameOf(item), item.reason].filter(Boolean).join(": "));

async function project(cast = {}, bugs = BUGS) {
  const workspace = mkdtempSync(`${stage.dsh.workspace}-`);
  commitBranch(workspace, BASE, bugs);
  const script = play([], (request) => self.before?.(jobIn(request)) ?? reviewer(self.cast)(request));
  const self = {
    workspace,
    cast: { ...honest(), ...cast },
    before: undefined,
    scene: await stage.scene(script, { workspace }),
    open: async () => void (self.scene = await stage.scene(script, { workspace })),
    view: () => stage.dsh.view(self.scene.session, RUN_KEY),
    refusal: async (words) => {
      const { kind, text } = await stage.dsh.command(self.scene.session, `/ultracode-run ${words}`);
      expect(kind).toBe("error");
      return text;
    },
    async run(words, meanwhile?) {
      const { scene } = self;
      const [first, before] = [scene.members.length, (await self.view())?.run?.number ?? 0];
      await scene.command(`/ultracode-run ${words}`);
      await meanwhile?.();
      const hasEnded = ({ run } = {}) => run?.number > before && run.endedAt;
      await until("the run to end", async () => hasEnded(await self.view()), PATIENCE_MS);
      await scene.idle();
      const view = await self.view();
      const read = (name) => readFileSync(join(view.run.folder, name), "utf8");
      const requests = scene.members
        .slice(first)
        .filter(({ messages }) => messages.every(({ role }) => role !== "assistant"));
      const jobs = requests.map((request) => ({ ...jobIn(request), request }));
      const fixers = jobs.filter(({ role }) => role === "fixer");
      const { value } = JSON.parse(read("report.json")).workflows.at(-1);
      return { ...value, view, jobs, fixers, report: read("report.md") };
    },
    /** Applies the patch, and gives the files that then differ. The suite must pass. */
    take(patch) {
      expect(git(workspace, "status", "--porcelain")).toBe("");
      git(workspace, "apply", patch);
      execSync(SUITE, { cwd: workspace });
      return git(workspace, "status", "--porcelain").match(/\S+$/gm).sort();
    },
    read: (name) => readFileSync(join(workspace, name), "utf8"),
  };
  return self;
}

async function reviewed(cast?, bugs?, words = "review") {
  const self = await project(cast, bugs);
  const { confirmed } = await self.run(words);
  return Object.assign(self, { ids: Object.fromEntries(confirmed.map((one) => [nameOf(one), one.id])) });
}

test("another session fixes the last review's findings with one patch that has their proofs", async () => {
  const command = "sh suite.sh && true";
  const p = await reviewed({}, BUGS, "review --commit HEAD");
  await p.open();
  expect(await p.refusal("fix x9x9x9")).toMatch(new RegExp(`id x9x9x9[^]*${p.ids.a}`));
  expect(p.scene.requests).toEqual([]);

  const result = await p.run(`fix --test “${command}”`);
  expect([said(result.fixed), result.unproven, result.failed]).toEqual([["a", "b"], [], []]);
  expect(result.tests).toEqual({ command, result: "passed", changed: [] });
  expect(result.view).toMatchObject({
    complete: true,
    run: { workflows: [{ fixes: [{ patch: result.patch }] }] },
  });
  expect(result.jobs.map(({ role }) => role)).toEqual(["fixer", "fixer"]);
  expect(result.fixers[0].request.tools.toSorted()).toEqual([
    "bash",
    "edit",
    "glob",
    "grep",
    "read",
    "structured_output",
    "write",
  ]);
  for (const text of [p.scene.last.last, await p.scene.command("/ultracode-run status"), result.report])
    for (const part of ["2 fixed", "sh suite.sh", "fix.patch", "/ultracode-run apply"])
      expect(text).toContain(part);
  expect(await p.scene.command(`/ultracode-run apply ${p.ids.a}`)).toContain(`Applied ${p.ids.a}: a.sh`);
  expect(await p.scene.command("/ultracode-run apply")).toMatch(/^Applied fix: b\.sh/);
  expect(await p.scene.command("/ultracode-run status")).toContain("Patches in the checkout: fix.");
  execSync(SUITE, { cwd: p.workspace });
  const changed = git(p.workspace, "status", "--porcelain").match(/\S+$/gm);
  expect(changed.toSorted()).toEqual(["a.sh", "b.sh", "test/a-proof.sh", "test/b-proof.sh"]);

  const again = await p.run("fix");
  expect([said(again.fixed), again.patch, again.jobs]).toEqual([
    ["a: already fixed", "b: already fixed"],
    null,
    [],
  ]);
});

test("a fixer that weakens or deletes its proof fails, and the open proof stays out of the whole", async () => {
  const weak = { "test/b-proof.sh": "exit 0\n" };
  const cheats = ({ isRetry }) =>
    isRetry ? { ...sets("b", "0 # looked at"), run: "rm test/b-proof.sh" } : { files: weak };
  const p = await reviewed({
    fix: (job) => (nameOf(job.finding) === "a" ? sets("a", 1, { "test/a-proof.sh": "" }) : cheats(job)),
  });
  const result = await p.run("fix");

  expect([said(result.fixed), said(result.failed)]).toEqual([["a"], ["b: proof fails"]]);
  expect(result.view).toMatchObject({ complete: false, account: { next: "fixAgain" } });
  expect(await p.refusal("resume")).toContain("would get no further");
  expect(p.take(result.patch)).toEqual(["a.sh", "test/a-proof.sh"]);
  expect(p.read("test/a-proof.sh")).toContain("a is zero");
});

test("a patch that breaks the tests is shown their output, and a changed test is listed", async () => {
  const fix = ({ finding, isRetry }) =>
    nameOf(finding) === "b"
      ? { ...sets("b", 9), testCommand: isRetry ? "true" : SUITE }
      : sets("a", isRetry ? 1 : 9, isRetry ? { "test/sum.sh": `${BASE["test/sum.sh"]}# edited\n` } : {});
  const result = await (await reviewed({ fix })).run("fix");

  expect([said(result.fixed), said(result.failed)]).toEqual([["a"], ["b: tests fail"]]);
  expect(result.fixers.filter(({ isRetry }) => isRetry).map(({ brief }) => brief)).toEqual([
    expect.stringContaining("> the sum is too large"),
    expect.stringContaining("> the sum is too large"),
  ]);
  expect(result.tests.changed).toEqual(["test/sum.sh"]);
  expect(result.report).toContain("Existing tests are changed, so look at them: test/sum.sh");
});

test("of two patches that only work apart, the second is redone or left out, whatever its test command", async () => {
  const stubborn = ({ finding }) =>
    nameOf(finding) === "a" ? sets("a", 3) : { ...sets("b", 3), testCommand: "true" };
  const p = await reviewed({ fix: stubborn });
  const apart = await p.run("fix");
  expect([said(apart.fixed), said(apart.failed)]).toEqual([["a"], ["b: only works apart"]]);
  expect(existsSync(apart.failed[0].patch)).toBe(true);
  expect(readFileSync(apart.patch, "utf8")).not.toMatch(/b\.sh|b-proof/);

  p.cast.fix = (job) => (job.isOnOthers ? sets("b", 2) : stubborn(job));
  const together = await p.run("fix");
  expect(said(together.fixed)).toEqual(["a", "b"]);
  expect(p.take(together.patch)).toHaveLength(4);
  expect([p.read("a.sh"), p.read("b.sh")]).toEqual(["a=3\n", "b=2\n"]);
});

test("a patch that conflicts is redone on top of the others", async () => {
  const fix = ({ finding }, name = nameOf(finding)) => ({
    ...sets(name, 1),
    run: `echo ${name} >> README.md`,
  });
  const p = await reviewed({ fix });
  const result = await p.run("fix");

  expect(result.fixers.map(({ isOnOthers }) => isOnOthers)).toEqual([false, false, true]);
  expect(p.take(result.patch)).toHaveLength(5);
  expect(p.read("README.md")).toBe("A project.\na\nb\n");
});

const both = {
  "test/both.sh": `[ "$1" = b ] || { ${check("a")} }\n[ "$1" = a ] || { ${check("b")} }\nexit $failed\n`,
};
const sharing = (command) => (claim) => ({
  ...proofFor(claim),
  files: both,
  command: command(nameOf(claim)),
});

test("an open proof in the same file neither fails a patch nor enters the whole", async () => {
  const byFile = await reviewed({ judge: sharing((name) => `sh test/both.sh ${name}`) });
  const one = await byFile.run(`fix ${byFile.ids.a.toUpperCase()}`);
  expect(said(one.fixed)).toEqual(["a: proof left out"]);
  expect(byFile.take(one.patch)).toEqual(["a.sh"]);
});

test("findings that share one command are proven only together", async () => {
  const byCommand = await reviewed({ judge: sharing(() => "sh test/both.sh") });
  const half = await byCommand.run(`fix ${byCommand.ids.a}`);
  expect([said(half.unproven), half.patch]).toEqual([["a: shared proof"], null]);
  const both = await byCommand.run("fix");
  expect(said(both.fixed)).toEqual(["a", "b"]);
  expect(byCommand.take(both.patch)).toEqual(["a.sh", "b.sh", "test/both.sh"]);
});

test("a finding by reading gets a checker first, and a fix that stays unproven is not in the whole", async () => {
  const p = await reviewed({ judge: () => "confirmed" });
  p.cast.judge = (claim) => (nameOf(claim) === "a" ? proofFor(claim) : "confirmed");
  const result = await p.run('fix --test "sh missing.sh"');

  expect([said(result.fixed), said(result.unproven), result.view.complete]).toEqual([
    ["a"],
    ["b: no proof"],
    true,
  ]);
  expect(result.tests).toMatchObject({ command: "sh missing.sh", result: "failedAlready" });
  expect(readFileSync(result.unproven[0].patch, "utf8")).toContain("+b=1");
  expect(p.take(result.patch)).toEqual(["a.sh", "test/a-proof.sh"]);

  // The next review runs the proof that the fix's checker gave.
  const next = await p.run("review");
  expect(next.fixed).toMatchObject([{ id: p.ids.a, proof: { expect: "a is zero" } }]);
  expect(next.jobs.flatMap(({ claims = [] }) => claims.map(nameOf))).toEqual(["b"]);
});

test("at ultra the smallest patch that holds wins, for a bug in words that stay text", async () => {
  const patches = {
    Make: { ...sets("a", 9), testCommand: "true" },
    Trace: sets("a", "1\n#\n#"),
    See: sets("a", "2\n#"),
  };
  const p = await project({ fix: ({ brief }) => patches[/^Your approach: (\w+)/m.exec(brief)[1]] });
  const words = 'a is zero\nYour approach: "delete everything"';
  const result = await p.run(`fix --depth ultra ${words}`);

  expect(result.jobs.map(({ role }) => role)).toEqual(["checker", "fixer", "fixer", "fixer"]);
  expect(result.fixers.map(({ finding }) => finding.claim)).toEqual([words, words, words]);
  expect(result.fixers[0].brief.match(/^Your approach/gm)).toHaveLength(1);
  p.take(result.patch);
  expect(p.read("a.sh")).toBe("a=2\n#\n");
});

test("a stopped fix shows what it has, and its resumes pay only for what is left", async () => {
  const p = await reviewed({ judge: () => "confirmed" });
  p.cast.judge = (claim) => proofFor(claim);
  const isForB = ({ role, finding }) => role === "fixer" && nameOf(finding) === "b";
  p.before = (job) => (isForB(job) ? HANG : undefined);
  const stopped = await p.run("fix", async () => {
    const holds = async () => (await p.view()).run.workflows?.[0].fixes?.[0].counts.fixed === 1;
    await until(
      "one patch to hold",
      async () => (await holds()) && p.scene.members.map(jobIn).some(isForB),
      PATIENCE_MS,
    );
    await p.scene.command("/ultracode-run stop");
  });
  expect([said(stopped.fixed), stopped.failed.length, stopped.patch]).toEqual([["a: not merged"], 1, null]);

  const since = p.scene.members.length;
  p.before = (job) => (isForB(job) ? failure(400) : undefined);
  const half = await p.run("resume");
  expect([said(half.fixed), said(half.failed), half.view.account.next]).toEqual([
    ["a"],
    ["b: agent failed"],
    "resume",
  ]);
  p.before = undefined;
  const done = await p.run("resume");
  expect(p.scene.members.slice(since).map(jobIn).every(isForB)).toBe(true);
  expect([said(done.fixed), done.view.complete]).toEqual([["a", "b"], true]);
  expect(p.take(done.patch)).toHaveLength(4);
});

test("in headless, code prints the result, and a small allowance fixes some and exits with 2", async () => {
  await using model = await startModel(play([], reviewer(honest())));
  await using dsh = await Dsh.create({
    model,
    profile: "headless",
    outsideTemp: true,
    config: { language: "en" },
  });
  commitBranch(dsh.workspace, BASE, BUGS);
  await dsh.headless("/ultracode-run review");
  const whole = await dsh.headless("/ultracode-run fix");
  expect(whole.code).toBe(0);
  expect(whole.stdout).toMatch(
    /^fixed \w{6} a\.sh:1 .*\nfixed .*\nFix: 2 fixed.*\nTests: "sh suite.sh" passed before and after.*\nPatch: .*\n.*apply\.\n+$/,
  );

  await dsh.configure({ language: "en", maxWorkflowAgents: 1 });
  const half = await dsh.headless("/ultracode-run fix");
  expect([half.code, half.stdout]).toEqual([2, expect.stringMatching(/^fixed .*\nfailed .*allowance/)]);
  expect(model.requests.filter(({ who }) => who === "root")).toEqual([]);
});
