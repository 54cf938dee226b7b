import * as fs from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import {
  bash,
  followup,
  gate,
  HANG,
  play,
  spawn,
  structured,
  taskFor,
  wait,
  workflow,
  write,
} from "../../scripts/support/cast.ts";
import { until } from "../../scripts/support/until.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { flushed } from "../support/e2e/disk.ts";
import { openStage, sharedStage } from "../support/e2e/stage.ts";
import { commitFiles, git, writeFiles } from "../../scripts/support/repository.ts";
import { needsBash } from "../support/windows.ts";

const FULL_ACCESS = "/permission danger-full-access";
const DENIED = /denied|read-only/i;
const RUN_TESTS = bash(`"${process.execPath}" --test --test-reporter=tap`);
const copy = (name) => spawn(name, { access: "copy" });
const read = (...path) => fs.readFileSync(join(...path), "utf8");

/** A repository with uncommitted work, an ignored `node_modules`, and a workspace package that its tests import. */
function project(top) {
  commitFiles(top, {
    ".gitignore": "node_modules/\n",
    "notes.txt": "committed\n",
    "packages/math/add.js": "module.exports = (a, b) => a - b;\n",
    "packages/math/double.js": "module.exports = (a) => a;\n",
    "math.test.js": `const { test } = require("node:test");
      const check = require("check");
      test("add", () => check(require("@shop/math/add")(2, 3), require("./five")));
      test("double", () => check(require("@shop/math/double")(2), 4));`,
  });
  writeFiles(top, {
    "notes.txt": "committed\nuncommitted\n",
    "five.js": "module.exports = 5;\n",
    "node_modules/check/index.js": "module.exports = require('node:assert').equal;",
  });
  fs.mkdirSync(join(top, "node_modules/@shop"));
  fs.symlinkSync("../../packages/math", join(top, "node_modules/@shop/math"));
}

const FIXES = {
  add: bash("echo 'module.exports = (a, b) => a + b;' > packages/math/add.js"),
  double: bash("echo 'module.exports = (a) => 2 * a;' > packages/math/double.js && git commit -qam Fix"),
};
const stateOf = (top) =>
  git(top, "status", "--short", "--branch") + git(top, "for-each-ref") + git(top, "diff");

function copiesOf({ dsh }) {
  const folder = join(dsh.home, "copies-ultracode");
  return fs.existsSync(folder) ? fs.readdirSync(folder) : [];
}

/** The absolute path of a member's patch, once the page has been told of it. */
function patchOf(scene, name) {
  return until(`the patch of ${name}`, async () => {
    const { run, members } = await scene.dsh.view(scene.session, RUN_KEY);
    const patch = members.find((row) => row.name.endsWith(name))?.patch;
    return patch && join(run.folder, patch);
  });
}

beforeEach(needsBash);

describe("with the root at full access", () => {
  const stage = sharedStage({ outsideTemp: true, config: { maxConcurrentSubagents: 6 } });
  let cases = 0;
  /** A scene in a project of its own. `script` is made from the project's folder. */
  async function start(script, options = {}) {
    const top = join((await stage()).dsh.workspace, `shop-${(cases += 1)}`);
    project(top);
    const scene = await stage(script(top), { workspace: top, ...options });
    await scene.command(FULL_ACCESS);
    return { scene, top, before: stateOf(top) };
  }

  test("a shell child runs git diff and cannot write, and a child with no access has no shell", async () => {
    const calls = [bash("git diff"), bash("touch a.txt"), bash("git switch -c other"), write("b.txt")];
    const { scene, top, before } = await start(() =>
      play([[spawn("shell", { access: "shell" }), spawn("plain"), wait()]], ({ step }) =>
        step ? undefined : calls,
      ),
    );
    await scene.ultra();

    const [diff, ...writes] = scene.of("shell")[1].results;
    expect(diff).toContain("+uncommitted");
    expect(writes).toEqual(Array(3).fill(expect.stringMatching(DENIED)));
    expect(writes.join()).not.toContain("escalation");
    expect(scene.of("plain")[1].results).toEqual(
      Array(4).fill(expect.stringContaining("read-only and may not call")),
    );
    expect(stateOf(top)).toBe(before);
    expect(scene.of("shell")[0].text).toContain("You may run bash in the foreground");
    expect(scene.of("plain")[0].text).toContain("You cannot run commands");
    expect(scene.roots[0].text).toMatch(/- read \(default\).*\n- shell.*\n- copy.*\nYou cannot give shared/);
  });

  test("two copy children edit and run the tests side by side, cannot write to the checkout, and both patches apply", async () => {
    const both = gate();
    const { scene, top, before } = await start((top) =>
      play([[copy("add"), copy("double"), wait()]], ({ who, step }) => {
        if (step === 0) return both.after([FIXES[who], RUN_TESTS]);
        const outside = [
          bash(`touch ${top}/a.txt`),
          write(join(top, "b.txt")),
          bash("touch node_modules/check/c"),
        ];
        return step === 1 ? [...outside, write(`${who}.md`)] : undefined;
      }),
    );
    const turn = scene.ultra();
    await scene.asked("add", "double");
    both.open();
    const { text } = await turn;

    expect(scene.of("add")[1].results[1]).toMatch(/^ok 1 - add[^]*^not ok 2 - double/m);
    expect(scene.of("double")[1].results[1]).toMatch(/^not ok 1 - add[^]*^ok 2 - double/m);
    expect(scene.of("add")[2].results.slice(-4, -1)).toEqual(Array(3).fill(expect.stringMatching(DENIED)));
    expect([stateOf(top), copiesOf(scene)]).toEqual([before, []]);
    for (const name of ["add", "double"]) {
      const patch = await patchOf(scene, name);
      expect(text).toContain(`"${name}.md", "packages/math/${name}.js"`);
      expect(text).toContain(patch);
      git(top, "apply", patch);
    }
    scene.next([RUN_TESTS]);
    expect((await scene.say()).results.at(-1)).toContain("# pass 2");
  });

  test("the children of a copy child read its copy, and get no copy of their own", async () => {
    const { scene } = await start(() =>
      play([[copy("a"), wait()]], ({ who, step }) => {
        if (who === "a")
          return [[write("mine.txt", "from a"), copy("no"), spawn("x", { access: "shell" }), wait()]][step];
        return step ? undefined : [bash("cat mine.txt"), bash("touch theirs.txt")];
      }),
    );
    await scene.ultra();
    expect(scene.of("a")[1].results[1]).toContain("only read that copy");
    expect(scene.of("a/x")[1].results).toEqual([
      expect.stringContaining("from a"),
      expect.stringMatching(DENIED),
    ]);
  });

  test("a patch applies through the checkout's filter, which ran in the sandbox", async () => {
    const { scene, top } = await start(() =>
      play([[copy("a"), wait()]], ({ step }) => (step ? undefined : [bash("echo more >> secret.txt")])),
    );
    const mark = join(top, ".git", "filter-ran");
    // DSH 0.2.1 runs the filter too, for its own record of a turn. The variable tells the plugin's Git from that.
    const leaveMark = `test "$GIT_ALLOW_PROTOCOL" = none && touch '${mark}'`;
    for (const way of ["clean", "smudge"])
      git(top, "config", `filter.rot.${way}`, `${leaveMark}; tr a-z n-za-m`);
    commitFiles(top, { ".gitattributes": "secret.txt filter=rot\n", "secret.txt": "secret\n" });
    await scene.ultra();

    const patch = await patchOf(scene, "a");
    expect(fs.existsSync(mark)).toBe(false);
    git(top, "apply", patch);
    expect(read(top, "secret.txt")).toBe("secret\nmore\n");
  });

  test("copy is not offered in a workspace that its repository ignores", async () => {
    const top = join((await stage()).dsh.workspace, "outer");
    commitFiles(top, { ".gitignore": "scratch/\n" });
    writeFiles(top, { "scratch/a.txt": "a\n" });
    const scene = await stage(play([[copy("a")]]), { workspace: join(top, "scratch") });
    await scene.ultra();

    expect(scene.roots[0].text).toMatch(/You cannot give copy, because .* ignores the workspace/);
    expect(scene.roots[1].results).toEqual([expect.stringMatching(/refused.*ignores the workspace/)]);
  });

  test("a child whose patch cannot be made has failed, names none, and goes on with its changes", async () => {
    const blocked = gate();
    const { scene } = await start(() =>
      play(
        [[copy("add"), wait()]],
        ({ step }) => [[FIXES.add], blocked.after("Fixed."), [FIXES.double]][step],
      ),
    );
    const turn = scene.ultra();
    await until("the second request", () => scene.members.length === 2);
    const { folder } = (await scene.dsh.view(scene.session, RUN_KEY)).run;
    writeFiles(folder, { patches: "a file where the folder should be" });
    blocked.open();
    await turn;

    const report = () => JSON.parse(read(folder, "report.json"));
    await until(
      "the report",
      () => fs.existsSync(join(folder, "report.json")) && report().agents[0].cause?.includes("kept"),
    );
    const { complete, agents } = report();
    expect([complete, agents[0].outcome, agents[0].patch]).toEqual([false, "failed", undefined]);
    expect(scene.roots.at(-1).text).toContain("the copy is kept in");
    expect(read(folder, "report.md")).not.toContain(".patch");

    fs.rmSync(join(folder, "patches"));
    scene.next([followup("add"), wait()]);
    await scene.say();
    expect(read(await patchOf(scene, "add"))).toMatch(/a \+ b[^]*2 \* a/);
    expect(copiesOf(scene)).toEqual([]);
  });

  test("after Stop the changes are there as a patch and no copy is left, and the child goes on with them", async () => {
    const { scene, top, before } = await start(() =>
      play([[copy("add"), wait()]], ({ step }) => [[FIXES.add], HANG, [FIXES.double, RUN_TESTS]][step]),
    );
    await scene.begin();
    await until("the second request", () => scene.of("add").length === 2);
    await scene.dsh.cancel(scene.session);

    const first = await patchOf(scene, "add");
    expect(read(first)).toContain("a + b");
    expect([stateOf(top), copiesOf(scene)]).toEqual([before, []]);

    scene.next([followup("add"), wait()]);
    const { text } = await scene.say();
    expect(text).toContain(first);
    expect(scene.of("add")[3].results.at(-1)).toContain("# pass 2");
    expect(read(await patchOf(scene, "add"))).toMatch(/a \+ b[^]*2 \* a/);
  });

  test("a failed copy child's patch is named, and a person's question to it is answered in a copy", async () => {
    const { scene, top, before } = await start((top) =>
      play(
        [[copy("add"), wait()]],
        ({ step }) =>
          [
            [FIXES.add],
            { status: 400, text: "bad" },
            [bash("cat packages/math/add.js"), bash(`touch ${top}/a.txt`)],
          ][step],
      ),
    );
    const { text } = await scene.ultra();
    expect(text).toMatch(/add: failed[^]*git apply/);

    await scene.dsh.promptChild(scene.session, scene.of("add")[0].sessionId, "What did you change?");
    await until("the answer", () => scene.of("add").length === 4);
    expect(scene.of("add")[3].results.slice(-2)).toEqual([
      expect.stringContaining("a + b"),
      expect.stringMatching(DENIED),
    ]);
    await until("the copy to be gone", () => copiesOf(scene).length === 0);
    expect(stateOf(top)).toBe(before);
  });

  test("a command that outlasts its timeout ends with its copy child, and no copy is left", async () => {
    const loop = bash("while true; do mkdir -p $PWD/out; date > $PWD/out/time; sleep 0.01; done", {
      timeoutMs: 1000,
    });
    const { scene } = await start(() => play([[copy("a"), wait()]], ({ step }) => [[loop]][step]));
    expect((await scene.ultra()).text).toContain('It changed "out/time"');
    await scene.say();
    expect(copiesOf(scene)).toEqual([]);
  });

  test("six copy children get four copies at once, and all finish", async () => {
    const held = gate();
    const names = ["a", "b", "c", "d", "e", "f"];
    const { scene } = await start(() => play([[...names.map(copy), wait()]], () => held.after()));
    const turn = scene.ultra();
    await scene.asked("a", "b", "c", "d");
    await scene.reaches({ e: "queued", f: "queued" });
    expect(copiesOf(scene).filter((name) => !name.includes("@"))).toHaveLength(4);
    held.open();
    expect((await turn).text).toContain("6 done");
  });

  test("a child that was stopped while it waited for a copy can be continued", async () => {
    const names = ["a", "b", "c", "d", "e"];
    const { scene } = await start(() =>
      play([[...names.map(copy), wait()]], ({ who, step }) => (who === "e" ? [[FIXES.add]][step] : HANG)),
    );
    await scene.begin();
    await scene.asked("a", "b", "c", "d");
    await scene.dsh.cancel(scene.session);
    await until("the copies to be gone", () => copiesOf(scene).length === 0);
    expect(scene.of("e")).toEqual([]);

    scene.next([followup("e"), wait()]);
    expect((await scene.say()).text).toContain(await patchOf(scene, "e"));
    expect(scene.of("e")[0].text).toContain("look at e");
  });

  test("under a read-only root and in plan mode, shell is the most", async () => {
    const { scene } = await start(() => play());
    const attempt = async (name) => {
      scene.next([copy("no"), spawn(name, { access: "shell" }), wait()]);
      return (await scene.ultra()).results.slice(-3, -1);
    };
    await scene.command("/permission read-only");
    expect(await attempt("a")).toEqual([
      expect.stringContaining("session is read-only"),
      expect.stringContaining("/root/a"),
    ]);
    await scene.command(FULL_ACCESS);
    await scene.command("/plan");
    expect(await attempt("b")).toEqual([
      expect.stringContaining("plan mode is on"),
      expect.stringContaining("/root/b"),
    ]);
  });

  test("a workflow agent is sent only the tools of its access, and one with a worktree leaves a patch", async () => {
    const script = `return parallel([
      () => agent(${JSON.stringify(taskFor("reader"))}, { access: "read", schema: { type: "object" } }),
      () => agent(${JSON.stringify(taskFor("runner"))}, { access: "shell" }),
      () => agent(${JSON.stringify(taskFor("editor"))}, { isolation: "worktree", label: "editor" }),
      async () => workflow.access,
    ]);`;
    const lines = {
      reader: [structured({})],
      runner: [bash("git diff"), bash("touch a.txt")],
      editor: [FIXES.add],
    };
    const { scene, top, before } = await start(() =>
      play([[workflow(script)]], ({ who, step }) => (step ? undefined : lines[who])),
    );
    await scene.command("/ultracode high");
    const { results } = await scene.say();

    const [reader, runner] = [scene.of("reader")[0], scene.of("runner")[0]];
    const writers = ({ tools }) =>
      tools.filter((name) => /bash|write$|edit|subagent|workflow|ask_user/.test(name));
    expect([writers(reader), writers(runner)]).toEqual([[], ["bash"]]);
    expect(JSON.stringify(runner.schemas.find(({ name }) => name === "bash"))).not.toMatch(
      /"run_in_background|run_in_background: true|sandbox_permissions/,
    );
    expect(reader.tools).toEqual(expect.arrayContaining(["read", "grep", "glob", "structured_output"]));
    expect(reader.system).not.toMatch(/bash|subagent|workflow|goal|job/);
    expect(scene.of("runner")[1].results).toEqual([
      expect.stringContaining("+uncommitted"),
      expect.stringMatching(DENIED),
    ]);
    expect(results[0]).toMatch(/"read",\s*"shell",\s*"copy",\s*"shared"/);
    expect(results[0]).toContain(await patchOf(scene, "editor"));
    expect([stateOf(top), copiesOf(scene)]).toEqual([before, []]);
  });

  test("a member's question to the person is refused at once", async () => {
    const question = ["ask_user_question", { questions: [{ id: "a", question: "Which one?" }] }];
    const { scene } = await start(() =>
      play([[workflow(`return agent(${JSON.stringify(taskFor("asker"))})`)]], ({ step }) =>
        step ? undefined : [question],
      ),
    );
    await scene.command("/ultracode high");
    await scene.say();
    expect(scene.of("asker")[1].results).toEqual([expect.stringContaining("cannot ask the user")]);
  });
});

test("after kill -9 the changes are there as a patch and no copy is left, and children stay confined", async () => {
  await using stage = await openStage({ outsideTemp: true });
  const { dsh } = stage;
  const top = dsh.workspace;
  project(top);
  const before = stateOf(top);
  const escape = [bash("cat packages/math/add.js"), bash(`touch ${top}/a.txt`), write(join(top, "b.txt"))];
  const scene = await stage.scene(
    play(
      [[copy("add"), spawn("shell", { access: "shell" }), wait()]],
      ({ step }) => [[FIXES.add], HANG, escape][step],
    ),
  );
  await scene.command(FULL_ACCESS);
  await scene.begin();
  await until("both second requests", () => scene.members.length === 4);
  await flushed(dsh, scene.session);

  await dsh.stop("SIGKILL");
  expect(copiesOf(scene)).not.toEqual([]);
  await dsh.start();
  await until("the copy to be gone, with no session open", () => copiesOf(scene).length === 0);

  scene.next([followup("add"), followup("shell"), wait()]);
  await scene.say();
  const [patch] = fs.globSync(join(dsh.home, "ultracode", "*", "1", "patches", "*"));
  expect(read(patch)).toContain("a + b");
  expect(scene.roots[1].text).toContain(patch);
  const refused = Array(2).fill(expect.stringMatching(DENIED));
  expect(scene.of("add")[3].results.slice(-3)).toEqual([expect.stringContaining("a + b"), ...refused]);
  expect(scene.of("shell")[3].results.slice(-3)).toEqual([expect.stringContaining("a - b"), ...refused]);
  expect([stateOf(top), copiesOf(scene)]).toEqual([before, []]);
});
