/** Later versions of DSH, as the real 0.2.1 with a plugin that imitates their changes. `npm run compat` runs these. */
import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  bash,
  failure,
  followup,
  LOOK,
  names,
  play,
  resultsIn,
  spawn,
  spawnAndWait,
  taskFor,
  wait,
  workflow,
  write,
} from "../../scripts/support/cast.ts";
import { CURRENT_DSH, findDsh, lastingFolder } from "../../scripts/support/hosts.ts";
import { commitFiles, git, writeFiles } from "../../scripts/support/repository.ts";
import { jobIn, reviewScript } from "../../scripts/support/reviewer.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { CHANGES } from "../support/e2e/later-host.ts";
import { asProgram } from "../support/e2e/requests.ts";
import { openStage } from "../support/e2e/stage.ts";

const IMITATOR = new URL("../support/e2e/later-host.ts", import.meta.url).href;
const DENIED = expect.stringMatching(/denied|read-only/i);
const copy = (name) => spawn(name, { access: "copy" });
const fork = (name) => spawn(name, { fork_turns: "all" });
const agentWith = (name, options) =>
  workflow(`return agent(${JSON.stringify(taskFor(name))}, ${JSON.stringify(options)})`);
const statusOf = ({ workspace }) => git(workspace, "status", "--short");

/** DSH 0.2.1 with these changes, in a repository that has one uncommitted change. */
async function hostWith(changes, config = {}) {
  const stage = await openStage({
    bin: process.env.DSH_BIN || (await findDsh(CURRENT_DSH)),
    outsideTemp: true,
    config,
    patch: [{ insert: [{ id: "later-host", name: IMITATOR, config: { changes } }] }],
  });
  commitFiles(stage.dsh.workspace, { "sum.js": "console.log(1 + 1);\n" });
  writeFiles(stage.dsh.workspace, { "sum.js": "console.log(40 + 2);\n" });
  return stage;
}

async function rowOf({ dsh, session }, name) {
  const { run, members } = await dsh.view(session, RUN_KEY);
  const row = members.find((member) => member.name.endsWith(name));
  return { ...row, patch: row.patch && readFileSync(join(run.folder, row.patch), "utf8") };
}

/** A child that writes in its copy and tries the checkout, and does both again when it is continued. */
async function expectCopyChildWorks(stage) {
  const { dsh } = stage;
  const scene = await stage.scene(
    play(
      [
        [copy("a"), wait()],
        [followup("a"), wait()],
      ],
      ({ step }) =>
        step % 2 ? undefined : [write(`${step}.txt`), bash("ls"), bash(`touch ${dsh.workspace}/out.txt`)],
    ),
  );
  await scene.ultra();

  expect(await scene.states()).toEqual({ a: "done" });
  expect(scene.of("a")).toHaveLength(4);
  expect(scene.of("a")[3].results.slice(1)).toEqual([expect.stringMatching(/0\.txt\s+2\.txt/), DENIED]);
  expect((await rowOf(scene, "a")).patch).toMatch(/0\.txt[^]*2\.txt/);
  expect(statusOf(dsh).trim()).toBe("M sum.js");
  return scene;
}

async function expectForkContinues(stage) {
  const scene = await stage.scene(play(["The word is heron.", [fork("b"), wait()]]));
  await scene.say();
  await scene.ultra();
  await stage.dsh.restart();
  scene.next([followup("b"), wait()]);
  await scene.say();

  expect(scene.of("b").map(({ text }) => text.includes("heron"))).toEqual([true, true]);
  expect(await scene.states()).toEqual({ b: "done" });
}

describe("where only the workingDirectory service moves an agent", () => {
  test("a copy child works in its copy, at no further request, and DSH's sandbox is not overridden", async () => {
    await using stage = await hostWith(["workingDirectory", "sealedSandbox"]);
    const scene = await expectCopyChildWorks(stage);
    expect(scene.of("a")[3].text).not.toContain("working directory changed");
  });

  test("the same holds when the path to the copies has a symbolic link", async () => {
    const folder = mkdtempSync(join(await lastingFolder(), "copies-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    await using stage = await hostWith(["workingDirectory", "sealedSandbox"]);
    symlinkSync(folder, join(stage.dsh.home, "copies-ultracode"), "junction");
    await expectCopyChildWorks(stage);
  });
});

test("a copy child cannot write in the session's further writable folders, and the root can", async () => {
  await using stage = await hostWith(["workingDirectory", "writableRoots"]);
  const inGit = (name) => join(stage.dsh.workspace, ".git", name);
  const scene = await stage.scene(
    play([[write(inGit("root")), copy("a"), wait()]], ({ step }) =>
      step ? undefined : [write(inGit("child")), write("own.txt")],
    ),
  );
  await scene.ultra();

  expect([existsSync(inGit("root")), existsSync(inGit("child"))]).toEqual([true, false]);
  expect((await rowOf(scene, "a")).patch).toContain("own.txt");
});

test("where the assembly has no tools, a workflow agent is still sent only those of its access", async () => {
  await using stage = await hostWith(["toollessAssembly"]);
  const stock = ["subagent", { description: "x", prompt: taskFor("stock") }];
  const scene = await stage.scene(
    play([[agentWith("reader", { access: "read" })]], ({ step }) => (step ? undefined : [stock])),
  );
  await scene.command("/ultracode high");
  await scene.say();

  const [first, second] = scene.of("reader");
  // `subagent` is in the agent's own scope, which `restrict` does not reach.
  expect(first.tools).toEqual([
    "glob",
    "grep",
    "read",
    "read_image",
    "skill",
    "subagent",
    "web_fetch",
    "web_search",
  ]);
  expect(first.system).not.toMatch(/bash|subagent|workflow|goal|job/);
  expect(second.results).toEqual([expect.stringContaining("subagent is not available")]);
});

test("there Ultra's root is told that subagent, which stays listed, is refused", async () => {
  await using stage = await hostWith(["toollessAssembly"]);
  const { tools, text } = await (await stage.scene()).ultra();

  expect(tools.filter((name) => /^(subagent|workflow)/.test(name))).toEqual(["subagent"]);
  expect(text).toContain("calls to subagent are now refused");
});

test("apply_patch edits a copy, and nothing outside it", async () => {
  await using stage = await hostWith(["applyPatch"]);
  const patch = (file_path) => ["apply_patch", { file_path, content: "text" }];
  const scene = await stage.scene(
    play([[copy("a"), spawn("reader"), wait()]], ({ step }) =>
      step ? undefined : [patch("own.txt"), patch(join(stage.dsh.workspace, "out.txt"))],
    ),
  );
  await scene.ultra();

  expect((await rowOf(scene, "a")).patch).toContain("own.txt");
  expect(scene.of("reader")[1].results).toEqual([DENIED, DENIED]);
  expect(statusOf(stage.dsh).trim()).toBe("M sum.js");
});

describe("where getAll lists the tools", () => {
  test("an agentType gets the tools that it names", async () => {
    await using stage = await hostWith(["toolRegistry", "toollessAssembly"]);
    writeFiles(stage.dsh.workspace, { ".claude/agents/checker.md": "---\ntools: Read, Glob\n---\nCheck.\n" });
    const scene = await stage.scene(play([[agentWith("role", { agentType: "checker" })]]));
    await scene.command("/ultracode high");

    expect(resultsIn(await scene.say())).toEqual(["role"]);
    expect(scene.of("role")[0].tools).toEqual(["glob", "read", "read_image", "subagent"]);
  });

  test.for([[["toolRegistry"]], [["toolRegistry", "toolDefinitions"]]])(
    "in Code mode, with %j, children get a shell and a copy, and stay confined",
    async ([changes]) => {
      await using stage = await hostWith(changes);
      const calls = [[bash("git diff")], [bash("touch new.txt")]];
      const scene = await stage.scene(
        play([asProgram([spawn("shell", { access: "shell" }), copy("a"), wait()])], ({ step }) =>
          step < 2 ? asProgram(calls[step]) : undefined,
        ),
        { preset: "code" },
      );
      await scene.ultra();

      expect(await scene.states()).toEqual({ shell: "done", a: "done" });
      expect(scene.roots[0].system).not.toContain("subagent_fork: ");
      expect(scene.of("shell")[1].results[0]).toContain("40 + 2");
      expect((await rowOf(scene, "a")).patch).toContain("new.txt");
      expect(statusOf(stage.dsh).trim()).toBe("M sum.js");
    },
  );
});

test("where the store shares a fork's seed with its parent, a fork can be continued", async () => {
  await using stage = await hostWith(["sharedSeed"]);
  await expectForkContinues(stage);
});

test("the name under which DSH lists a child works in each tool that takes a name", async () => {
  await using stage = await hostWith(["childNames"]);
  let name;
  const scene = await stage.scene(
    play([
      [spawn("审计"), wait(), ["list_agents", {}]],
      ({ results }) => [followup((name = results.at(-1)), "first"), wait({ agent_ids: [name] })],
      () => [["send_message", { agent_id: name, message: "second" }], wait()],
      [followup("nobody-123abc")],
    ]),
  );
  const last = await scene.ultra();

  expect(scene.roots[2].results[1]).toContain("all_done");
  expect(scene.members.slice(1).map((request) => request.last)).toEqual([
    expect.stringContaining("first"),
    expect.stringContaining("second"),
  ]);
  expect(last.results[0]).toContain("You have no agent");
});

test("a child of any name gets one that DSH accepts", async () => {
  await using stage = await hostWith(["childNames"]);
  const children = ["lead", "审计", "2fa_Check", "x".repeat(40)];
  const scene = await stage.scene(play([spawnAndWait(children)]));
  await scene.ultra();
  expect(Object.values(await scene.states())).toEqual(children.map(() => "done"));
});

describe("where agent/request-finish replaces agent/request-error", () => {
  test("a request that got a 429 is sent again", async () => {
    await using stage = await hostWith(["requestFinish"]);
    const scene = await stage.scene(
      play([spawnAndWait(["a"])], ({ step }) => (step ? undefined : { status: 429, retryAfterMs: 100 })),
    );
    expect(resultsIn(await scene.ultra())).toEqual(["a"]);
    expect(scene.of("a").map(({ status }) => status)).toEqual([429, 200]);
  });

  test.for([402, 403])("a %i halts the run", async (status) => {
    await using stage = await hostWith(["requestFinish"], { maxConcurrentSubagents: 1 });
    const scene = await stage.scene(play([spawnAndWait(names(3))], () => failure(status)));
    await scene.ultra();

    expect(scene.members).toHaveLength(1);
    expect(await scene.command("/ultra status")).toContain(String(status));
  });
});

test("where a session does not tell of its last request, children run and their results arrive", async () => {
  await using stage = await hostWith(["noRequestHeader"]);
  const scene = await stage.scene(play([spawnAndWait(["a"])]));
  expect(resultsIn(await scene.ultra())).toEqual(["a"]);
});

test("with all of these changes at once, a review, a copy child and a fork's follow-up finish", async () => {
  await using stage = await hostWith(Object.keys(CHANGES));
  const { dsh } = stage;
  const find = () => [{ file: "sum.js", line: 1, claim: "The sum is wrong" }];
  const scene = await stage.scene(
    reviewScript({ find }, (request) =>
      request.step || jobIn(request).role === "warm" ? undefined : [bash("git diff; echo x > sum.js")],
    ),
  );
  await scene.command("/ultracode high Review this branch.");
  await dsh.turnsEnded(scene.session, 1, 120_000);
  const { members, findings } = await dsh.view(scene.session, RUN_KEY);

  expect(findings.counts).toMatchObject({ confirmed: 1, refuted: 0, unchecked: 0 });
  expect(new Set(members.map(({ state }) => state))).toEqual(new Set(["done"]));
  expect(new Set(members.map(({ access }) => access))).toContain("copy");
  expect(readFileSync(join(dsh.workspace, "sum.js"), "utf8")).toContain("40 + 2");
  await expectCopyChildWorks(stage);
  await expectForkContinues(stage);
});

describe("on a host that does what no version is known to do", () => {
  test("without session.header, both modes refuse and say why, and a turn goes on", async () => {
    await using stage = await hostWith(["noSessionHeader"]);
    const scene = await stage.scene(play([LOOK]));

    for (const line of ["/ultra audit", "/ultracode high"]) {
      await expect(scene.command(line)).rejects.toThrow("this DSH lacks session.header");
    }
    expect((await scene.say()).results[0]).toContain("sum.js");
  });

  test.for([
    [["sealedSandbox"], "no copy of the workspace"],
    [["workingDirectory", "writableRoots", "sealedSandbox"], "no copy of the workspace"],
    [["fixedFolder"], "cannot confine an agent"],
    [["fixedSandboxMode"], "ignores a change of an agent's sandbox"],
  ])("with %j, a copy child makes no request, and the root is told why", async ([changes, why]) => {
    await using stage = await hostWith(changes);
    const scene = await stage.scene(play([[copy("a"), wait()]]));

    expect((await scene.ultra()).text).toContain(why);
    expect(scene.members).toEqual([]);
  });

  test("a copy child that does not stay where it was moved runs no tool, and ends", async () => {
    await using stage = await hostWith(["workingDirectory", "restlessFolder"]);
    const scene = await stage.scene(
      play([[copy("a"), wait()]], ({ step }) => (step ? undefined : [write("out.txt")])),
    );
    await scene.ultra();

    expect(scene.of("a")[1].results).toEqual([expect.stringContaining("cannot confine you")]);
    expect(statusOf(stage.dsh).trim()).toBe("M sum.js");
  });
});
