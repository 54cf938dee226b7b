import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { once } from "node:events";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { bash, play, spawnAndWait, taskFor, workflow } from "../../scripts/support/cast.ts";
import { commitFiles, git, writeFiles } from "../../scripts/support/repository.ts";
import { until } from "../../scripts/support/until.ts";
import { openStage } from "../support/e2e/stage.ts";
import { setLevel, valueIn } from "../support/e2e/workflows.ts";
import { needsBash } from "../support/windows.ts";

let stage;
beforeAll(async () => {
  stage = await openStage({ outsideTemp: true });
});
afterAll(() => stage?.[Symbol.asyncDispose]());
beforeEach(needsBash);

const copiesFolder = () => join(stage.dsh.home, "copies-ultracode");
const copies = () => (existsSync(copiesFolder()) ? readdirSync(copiesFolder()) : []);
/** Each agent runs the shell line that has its name, and then answers. */
const running = (lines) => (request) => (request.step === 0 ? [bash(lines[request.who](request))] : "done");

async function inProject(files = { "a.txt": "one\ntwo\nthree\n" }, member?) {
  const workspace = mkdtempSync(`${stage.dsh.workspace}-`);
  commitFiles(workspace, files);
  const scene = await stage.scene(play([], member), { workspace });
  await setLevel(scene);
  return Object.assign(scene, {
    workspace,
    async run(script, args?) {
      scene.next([workflow(script, args)]);
      await scene.say();
      return valueIn(scene.last);
    },
  });
}

/** A command that starts a job in the background. The job keeps a connection open for as long as it lives. */
async function watchedJob() {
  const jobs = [];
  const server = createServer((socket) => jobs.push(socket.on("error", () => {}).resume()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return {
    command: `exec 7<>/dev/tcp/127.0.0.1/${server.address().port}; (trap '' TERM; sleep 300) & echo started`,
    started: (count) => until("the jobs to start", () => jobs.length === count),
    ended: (count) =>
      until("the jobs to end", () => jobs.length === count && jobs.every(({ closed }) => closed)),
  };
}

test("a command runs in a fresh, confined copy, with no key and no request", async () => {
  const scene = await inProject();
  writeFiles(scene.workspace, { "new.txt": "uncommitted\n" });
  const commands = [
    `cat new.txt; echo "it's" >&2; echo $PWD/a.txt; echo x > a.txt; exit 3`,
    `cat a.txt; echo "key: $DEEPSEEK_API_KEY"; echo x > '${scene.workspace}/a.txt' || echo denied`,
    "echo first; seq 400000; printf '\\033[31mlast\\033[0m'",
    "no-such-program",
  ];

  const [first, second, long, unknown] = await scene.run(
    "const all = []; for (const one of args.commands) all.push(await workflow.exec(one)); const { output } = all[2]; all[2] = [output.length, output.slice(0, 7), output.slice(-11)]; return all",
    { commands },
  );

  expect(first).toEqual({ exitCode: 3, output: "uncommitted\nit's\na.txt\n", timedOut: false });
  expect(second.output).toMatch(/^one\ntwo\nthree\nkey: \n[^]*denied\n$/);
  expect(long).toEqual([expect.closeTo(30_050, -2), "first\n1", "400000\nlast"]);
  expect(unknown).toMatchObject({ exitCode: 127, output: expect.stringContaining("no-such-program") });
  expect([scene.members, copies(), git(scene.workspace, "diff")]).toEqual([[], [], ""]);
});

test("its own end, its time limit, the script's end and Stop each end all that a command started", async () => {
  const job = await watchedJob();
  const scene = await inProject(undefined, async () => job.started(3).then(() => "done"));
  const args = { job: job.command, task: taskFor("a") };

  const results = await scene.run(
    `const results = [await workflow.exec(args.job), await workflow.exec(args.job + "; sleep 300", { timeoutMs: 4000 })];
     workflow.exec(args.job + "; sleep 300");
     await agent(args.task);
     return results`,
    args,
  );

  expect(results).toEqual([
    { exitCode: 0, output: "started\n", timedOut: false },
    { exitCode: null, output: "started\n", timedOut: true },
  ]);
  await job.ended(3);
  expect(copies()).toEqual([]);

  scene.next([
    workflow(
      'await parallel([1, 2, 3, 4, 5, 6].map(() => () => workflow.exec(args.job + "; sleep 300")))',
      args,
    ),
  ]);
  await stage.dsh.prompt(scene.session, "again");
  await job.started(7);
  await scene.command("/ultracode-run stop");
  await job.ended(7);
  await until("the copies to go", () => copies().length === 0);
});

const patchTo = (line) =>
  `diff --git a/a.txt b/a.txt\n--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-one\n+${line}\n`;
const WITH_PATCHES = `
  const edit = async (name, patches) => (await agent.settled("<<" + name + ">>", { access: "copy", patches })).patch;
  const show = async (patches) => (await workflow.exec("cat *.txt", { patches })).output;`;

test("agents and commands start from patches, and an agent's patch includes them", async () => {
  const edits = {
    first: () => "echo 1 > a.txt",
    second: () => "cat a.txt > b.txt; echo 2 > a.txt",
    third: () => "echo 3 > a.txt",
  };
  const scene = await inProject(undefined, running(edits));

  const { output, third } = await scene.run(`${WITH_PATCHES}
    const first = await edit("first");
    const third = await edit("third", await edit("second", [first]));
    return { output: await show([first, third]), third }`);

  expect(output).toBe("3\n1\n");
  git(scene.workspace, "apply", third);
  expect(["a.txt", "b.txt"].map((name) => readFileSync(join(scene.workspace, name), "utf8"))).toEqual([
    "3\n",
    "1\n",
  ]);
});

test("commands get their turn among more agents than there are places for copies", async () => {
  const scene = await inProject(undefined, () => "done");

  const outputs = await scene.run(`${WITH_PATCHES}
    return parallel([1, 2, 3, 4, 5].map((name) => () => edit("c" + name).then(() => name > 2 || show())))`);

  expect(outputs).toEqual(["one\ntwo\nthree\n", "one\ntwo\nthree\n", true, true, true]);
});

test("nothing runs without a patch that it names", async () => {
  const scene = await inProject({ "a.txt": "other\n", "old.patch": patchTo("two") });

  const errors = await scene.run(
    `${WITH_PATCHES}
     const attempts = [
       () => show(["old.patch"]),
       () => show(["gone.patch"]),
       () => show([args.outside]),
       () => agent("x", { patches: ["old.patch"] }),
       async () => (await agent.settled("x", { access: "copy", patches: ["old.patch"] })).cause,
     ];
     return parallel(attempts.map((attempt) => () => attempt().catch((error) => error.message)))`,
    { outside: join(stage.dsh.home, "other.patch") },
  );

  expect(errors).toEqual([
    expect.stringMatching(/ran nothing, because the patch ".*" does not fit "a.txt"/),
    expect.stringMatching(/gone.patch" is missing/),
    expect.stringContaining("neither in a run's folder nor in the repository"),
    expect.stringContaining('needs access "copy"'),
    expect.stringContaining('does not fit "a.txt"'),
  ]);
  expect(scene.members).toEqual([]);
});

test("on resume a command runs again, and an agent is reused while its patches have the same content", async () => {
  const scene = await inProject({ "a.txt": "one\n", ".gitignore": "*.patch\n" }, () => "done");
  const script = `const patches = ["my fix's $(name).patch"];
    await agent("<<a>>", { access: "copy", patches });
    throw new Error((await workflow.exec("cat a.txt", { patches })).output)`;
  const attempt = async (line, source) => {
    if (line) writeFiles(scene.workspace, { "my fix's $(name).patch": patchTo(line) });
    scene.next([workflow(source)]);
    await scene.say();
    return [/failed: Error: (\w+)/.exec(scene.last.results[0])?.[1], scene.members.length];
  };

  expect(await attempt("two", script)).toEqual(["two", 1]);
  expect(await attempt(undefined, "return workflow({ resume: true })")).toEqual(["two", 1]);
  expect(await attempt("three", "return workflow({ resume: true })")).toEqual(["three", 2]);
});

test.each([
  ["/plan", "plan mode is on"],
  ["/permission read-only", "the session is read-only"],
])("after %s, a script that is under way can run no further command", async (line, reason) => {
  const scene = await inProject(undefined, async () => scene.command(line).then(() => "done"));

  const outputs = await scene.run(
    `const run = () => workflow.exec("echo ran").then(({ output }) => output, ({ message }) => message);
     return [await run(), await agent("<<a>>", { access: "read" }).then(run)]`,
  );

  expect(outputs).toEqual(["ran\n", `workflow.exec() ran nothing, because ${reason}.`]);
});

test("a command, and an agent that does as it is told, import the copy's code past `pip install -e`", async () => {
  const project = (name) => `[project]\nname = "${name}"\nversion = "1"\n`;
  const modules = ["src/shop/__init__.py", "libs/flat/flat/__init__.py", "libs/deep/src/deep/__init__.py"];
  const show = ".venv/bin/python tests/show.py";
  const edit = (word) => `for file in ${modules.join(" ")}; do echo 'WORD = "${word}"' > $file; done`;
  const told = ({ text }) => /`(export PYTHONPATH=.*?)`/.exec(text)[1];
  const scene = await inProject(
    {
      ".gitignore": ".venv\n*.egg-info\n",
      "pyproject.toml": project("shop"),
      "libs/flat/pyproject.toml": project("flat"),
      "libs/deep/pyproject.toml": project("deep"),
      "tests/show.py": "import shop, flat, deep\nprint(shop.WORD, flat.WORD, deep.WORD)\n",
      ...Object.fromEntries(modules.map((path) => [path, 'WORD = "old"\n'])),
    },
    running({ a: (request) => `${told(request)} ${edit("mid")}; ${show}; ${edit("new")}; ${show}` }),
  );
  const install =
    "python3 -m venv --without-pip .venv && python3 -m pip --python .venv install -q -e . -e libs/flat -e libs/deep";
  const { stdout: before } = await promisify(execFile)("bash", ["-c", `${install} && ${show}`], {
    cwd: scene.workspace,
  });

  const { output, changed } = await scene.run(
    `const { patch, changed } = await agent.settled("<<a>>", { access: "copy" });
     return { changed, ...(await workflow.exec(args.show, { patches: [patch] })) }`,
    { show },
  );

  expect([before, scene.members[1].results[0], output]).toEqual([
    "old old old\n",
    expect.stringMatching(/^mid mid mid\nnew new new/),
    "new new new\n",
  ]);
  expect(changed.files).toEqual(modules.toSorted());
}, 180_000);

test("an agent whose workflow waits for a command is not cut as silent", async () => {
  await using own = await openStage({
    outsideTemp: true,
    config: { maxWaitMs: 10_000, allowWorkflow: true, singleWriter: false, maxDepth: 2 },
  });
  commitFiles(own.dsh.workspace, { "a.txt": "one\n" });
  const script = 'return (await workflow.exec("sleep 12; cat a.txt")).output';
  const scene = await own.scene(
    play([spawnAndWait(["a"])], ({ step }) => (step === 0 ? [workflow(script)] : "done")),
  );

  await scene.ultra();

  expect([await scene.states(), valueIn(scene.of("a")[1])]).toEqual([{ a: "done" }, "one\n"]);
  expect(scene.roots[1].text).not.toContain("stalled");
});

test.each(["SIGTERM", "SIGKILL"])(
  "%s ends a command, and no copy is left after the next start",
  async (signal) => {
    const job = await watchedJob();
    const scene = await inProject();
    // Not every sandbox ends with a DSH that is killed. The command then lasts until its time limit.
    const options = signal === "SIGKILL" ? { timeoutMs: 5_000 } : {};
    scene.next([
      workflow('await workflow.exec(args.job + "; sleep 300", args.options)', { job: job.command, options }),
    ]);
    await stage.dsh.prompt(scene.session, "go");
    await job.started(1);

    await stage.dsh.restart(signal);

    await job.ended(1);
    await until("the copy to go", () => copies().length === 0);
  },
);
