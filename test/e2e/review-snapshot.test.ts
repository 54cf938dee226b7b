import { existsSync, mkdtempSync, readdirSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bash, HANG, play, program, read } from "../../scripts/support/cast.ts";
import { commitBranch, git, writeFiles } from "../../scripts/support/repository.ts";
import { findLines, jobIn, reviewer } from "../../scripts/support/reviewer.ts";
import { tokensIn } from "../../scripts/support/script.ts";
import { until } from "../../scripts/support/until.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { openStage } from "../support/e2e/stage.ts";
import { needsBash } from "../support/windows.ts";

const CODE = 'console.log(require("lib") + 2); // BUG\n';
const LOOKS = [read("sum.js"), ["grep", { pattern: "BUG" }], ["glob", { pattern: "sum.*" }]];
const member = reviewer({ find: findLines(/BUG/) });

let stage;
beforeAll(async () => {
  stage = await openStage({ outsideTemp: true });
});
afterAll(() => stage?.[Symbol.asyncDispose]());

async function onBranch(part, preset) {
  const workspace = mkdtempSync(`${stage.dsh.workspace}-`);
  commitBranch(workspace, { ".gitignore": "node_modules\n", "AGENTS.md": "Be brief.\n" }, { "sum.js": CODE });
  writeFiles(workspace, { "node_modules/lib/index.js": "module.exports = 40;\n" });
  const scene = await stage.scene(play([], part), { workspace, preset });
  return Object.assign(scene, {
    workspace,
    /** The requests of the review's agents with this role, at this step. */
    by: (role, step) =>
      scene.members.filter((one) => jobIn(one).role === role && (step ?? one.step) === one.step),
    async ended(turns) {
      await stage.dsh.turnsEnded(scene.session, turns);
      await scene.idle();
      return stage.dsh.view(scene.session, RUN_KEY);
    },
  });
}

const copies = () => readdirSync(join(stage.dsh.home, "copies-ultracode"));
function looksFirst(request) {
  const looks = { finder: LOOKS, checker: [...LOOKS, bash("node sum.js")] }[jobIn(request).role];
  return (request.step === 0 && looks) || member(request);
}
const SEEN = [expect.stringContaining("BUG"), expect.stringContaining("BUG"), "sum.js"];

test("finders and checkers see the code as it was, although the person switches branch and prunes it", async (context) => {
  needsBash(context);
  const scene = await onBranch((request) => {
    if (jobIn(request).role === "warm") {
      git(scene.workspace, "switch", "main");
      git(scene.workspace, "branch", "-D", "feature");
      git(scene.workspace, "reflog", "expire", "--expire=now", "--all");
      git(scene.workspace, "gc", "--prune=now");
    }
    return looksFirst(request);
  });

  await scene.command("/ultracode-run review");
  const view = await scene.ended(1);

  expect([...scene.by("finder", 1), ...scene.by("checker", 1)].map(({ results }) => results)).toEqual([
    SEEN,
    SEEN,
    [...SEEN, expect.stringMatching(/^42/)],
  ]);
  expect(view).toMatchObject({ complete: true, findings: { counts: { confirmed: 1 } } });
  expect([copies(), existsSync(join(scene.workspace, "sum.js"))]).toEqual([[], false]);

  const [warming] = scene.by("warm");
  expect(warming.text).toMatch(/Be brief\.[^]*snapshot[^]*BUG/);
  for (const finder of scene.by("finder", 0)) {
    expect(finder.tools).toEqual(["glob", "grep", "read", "structured_output"]);
    expect(finder.wire.startsWith(warming.wire)).toBe(true);
    expect(finder.usage.cached).toBeGreaterThanOrEqual(tokensIn(warming.wire.length));
    expect(tokensIn(finder.wire.length)).toBeLessThan(2_000);
  }
});

test("a review that needs no agent makes no snapshot", async () => {
  const scene = await onBranch(member);
  await scene.command("/ultracode-run review");
  await scene.ended(1);
  const paid = scene.members.length;
  rmdirSync(join(stage.dsh.home, "copies-ultracode"));

  await scene.command("/ultracode-run review");

  expect(await scene.ended(2)).toMatchObject({ complete: true, findings: { counts: { confirmed: 1 } } });
  expect([scene.members.length, existsSync(join(stage.dsh.home, "copies-ultracode"))]).toEqual([paid, false]);
});

test("in Code mode a finder is shown only its tools, and shares the warmed prefix", async (context) => {
  needsBash(context);
  const answer = [program("await tools.structured_output({ findings: [] });")];
  const scene = await onBranch(({ maxTokens }) => (maxTokens <= 64 ? "Ready." : answer), "code");

  await scene.command("/ultracode-run review");

  expect((await scene.ended(1)).complete).toBe(true);
  const [warming, ...finders] = scene.members;
  const declared = new Set([...warming.system.matchAll(/^ {2}(\w+): /gm)].map(([, name]) => name));
  expect([...declared]).toEqual(["glob", "grep", "read", "structured_output"]);
  expect(finders.map(({ wire }) => wire.startsWith(warming.wire))).toEqual([true, true]);
  expect(tokensIn(finders[0].wire.length)).toBeLessThan(3_500);
});

test.for(["Stop", "a kill"])(
  "after %s no snapshot is left, and the finders of a commit go on in the next one",
  async (how, context) => {
    needsBash(context);
    const scene = await onBranch((request) => {
      const { role } = jobIn(request);
      return role === "finder" ? ([LOOKS, HANG, LOOKS][request.step] ?? member(request)) : member(request);
    });
    git(scene.workspace, "switch", "main");
    await scene.command("/ultracode-run review --commit feature");
    await until("the finders' second requests", () => scene.by("finder", 1).length === 2);

    if (how === "Stop") await scene.command("/ultracode-run stop");
    else await stage.dsh.restart("SIGKILL");
    await until("the snapshot to be removed", () => copies().length === 0);
    await scene.idle();
    await scene.command("/ultracode-run resume");
    await until("the root's answer", () => scene.roots.length > 0);
    await scene.idle();

    expect(scene.by("finder", 3).map(({ results }) => results)).toEqual([SEEN, SEEN]);
    expect(scene.by("finder", 0)).toHaveLength(2);
    expect(await stage.dsh.view(scene.session, RUN_KEY)).toMatchObject({ complete: true });
    expect(copies()).toEqual([]);
  },
);
