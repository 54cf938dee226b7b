import { mkdtempSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bash, names, play, read } from "../../scripts/support/cast.ts";
import { commitBranch, git, writeFiles } from "../../scripts/support/repository.ts";
import { findLines, jobIn, reviewer } from "../../scripts/support/reviewer.ts";
import { until } from "../../scripts/support/until.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { openStage } from "../support/e2e/stage.ts";
import { needsBash } from "../support/windows.ts";

const CODE = 'console.log(require("lib") + 2); // BUG\n';
const LOOKS = [
  read("src/sum.js"),
  read("lib/held.js"),
  read("src/draft.js"),
  ["glob", { pattern: "*.{pem,new}" }],
];
const member = reviewer({ find: findLines(/BUG/) });

let stage;
beforeAll(async () => {
  const preload = join(import.meta.dirname, "../../scripts/support/hold-copying.cjs");
  stage = await openStage({ outsideTemp: true, preload });
});
afterAll(() => stage?.[Symbol.asyncDispose]());

const copies = () => readdirSync(join(stage.dsh.home, "copies-ultracode"));

/** Starts the review of a large checkout, and returns when both finders have asked. The snapshot is not whole then. */
async function begun() {
  const workspace = mkdtempSync(`${stage.dsh.workspace}-`);
  const filler = Object.fromEntries(names(1_000).map((name) => [`lib/${name}.js`, "0;\n"]));
  const base = { ".gitignore": "node_modules\ngo*\n", "AGENTS.md": "Be brief.\n", "lib/held.js": "HELD\n" };
  commitBranch(workspace, { ...base, ...filler }, { "src/sum.js": CODE });
  writeFiles(workspace, {
    "node_modules/lib/index.js": "module.exports = 40;\n",
    "src/draft.js": "DRAFT\n",
    "src/key.pem": "secret\n",
  });
  const script = play([], (request) => {
    const looks = { finder: LOOKS, checker: [...LOOKS, bash("node src/sum.js")] }[jobIn(request).role];
    return (request.step === 0 && looks) || member(request);
  });
  const scene = await stage.scene(script, { workspace });
  const by = (role, step) => scene.members.filter((one) => jobIn(one).role === role && one.step === step);
  await scene.command("/ultracode-run review");
  await until("the finders' first requests", () => by("finder", 0).length === 2);
  return Object.assign(scene, {
    workspace,
    by,
    release(how = "") {
      writeFiles(workspace, { "lib/go.part": how });
      renameSync(join(workspace, "lib/go.part"), join(workspace, "lib/go"));
    },
    async ended(turns = 1) {
      await stage.dsh.turnsEnded(scene.session, turns);
      await scene.idle();
      return stage.dsh.view(scene.session, RUN_KEY);
    },
  });
}

const FILES = ["BUG", "HELD", "DRAFT"].map((text) => expect.stringContaining(text));
const SEEN = [...FILES, expect.not.stringMatching(/key\.pem|later\.new/)];

test("in a large checkout the finders start before the snapshot is whole, and still read the code as it was", async (context) => {
  needsBash(context);
  const scene = await begun();
  expect(scene.by("finder", 0)[0].text).toMatch(/Be brief\.[^]*snapshot[^]*BUG/);

  git(scene.workspace, "switch", "main");
  writeFiles(scene.workspace, { "lib/held.js": "edited\n", "src/draft.js": "edited\n", "lib/later.new": "" });
  expect(scene.by("finder", 1)).toEqual([]);
  scene.release();
  const view = await scene.ended();

  expect([...scene.by("finder", 1), ...scene.by("checker", 1)].map(({ results }) => results)).toEqual([
    SEEN,
    SEEN,
    [...SEEN, expect.stringMatching(/^42/)],
  ]);
  expect(view).toMatchObject({ complete: true, findings: { counts: { confirmed: 1 } } });
  expect(copies()).toEqual([]);
  expect(git(scene.workspace, "status", "--short", "--untracked-files=all")).toBe(
    " M lib/held.js\n?? lib/later.new\n?? src/draft.js\n?? src/key.pem\n",
  );
});

test("if that snapshot cannot be finished, no tool runs in it, and the review reads the checkout itself", async () => {
  const scene = await begun();

  scene.release("full");
  const view = await scene.ended();

  expect(view).toMatchObject({ complete: true, findings: { counts: { confirmed: 1 } } });
  expect(view.account.notes.join()).toMatch(/No snapshot .* the disk is full/);
  expect(
    scene.by("finder", 1).map(({ text, results }) => [text.includes("a snapshot"), results.slice(0, 3)]),
  ).toEqual([
    [false, FILES],
    [false, FILES],
  ]);
  expect(copies()).toEqual([]);
});

test("a Stop before it is whole leaves nothing, and a resume finishes the review", async (context) => {
  needsBash(context);
  const scene = await begun();

  await scene.command("/ultracode-run stop");
  scene.release();
  expect(await scene.ended()).toMatchObject({
    complete: false,
    totals: { counts: { stopped: 2, failed: 0 } },
  });
  expect(copies()).toEqual([]);

  await scene.command("/ultracode-run resume");
  expect(await scene.ended(2)).toMatchObject({ complete: true, findings: { counts: { confirmed: 1 } } });

  const paid = scene.members.length;
  await scene.command("/ultracode-run review");
  expect(await scene.ended(3)).toMatchObject({ complete: true, findings: { counts: { confirmed: 1 } } });
  expect(scene.members).toHaveLength(paid);
});
