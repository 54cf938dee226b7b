import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { bash, HANG, names, read, resultOf, taskFor, workflow } from "../../scripts/support/cast.ts";
import { git } from "../../scripts/support/repository.ts";
import { needsBash } from "../support/windows.ts";
import { append, inCheckout } from "../support/scenario/checkout.ts";
import { until } from "../support/scenario/dsh.ts";

beforeEach(needsBash);

const inTurn = (agents) =>
  workflow(
    `const all = []; for (const [label, task] of args) all.push(await agent(task, { label })); return all;`,
    agents.map((name) => [name, taskFor(name)]),
  );

/**
 * Runs the agents of `calls` one after another, each making its call, until `last` hangs.
 * `again` has the model run the same script, and says who made a request.
 */
async function brokenOff(calls, options = {}) {
  const call = inTurn([...Object.keys(calls).filter((name) => name !== "last"), "last"]);
  const state = { isBroken: true, isDue: true };
  const session = await inCheckout(({ who, step }) => {
    if (who === "root") return state.isDue ? ((state.isDue = false), [call]) : "done";
    if (step === 0 && calls[who] && (who !== "last" || state.isBroken)) return [calls[who]];
    return who === "last" && state.isBroken ? HANG : resultOf(who);
  }, options);
  session.dsh.queue("go");
  await until(() => session.dsh.model.of("last").length > 0);
  return Object.assign(session, {
    async again() {
      Object.assign(state, { isBroken: false, isDue: true });
      const { model } = session.dsh;
      const before = model.members.length;
      await session.dsh.say("go on");
      const ran = [...new Set(model.members.slice(before).map(({ who }) => who))];
      return { ran, told: model.roots.at(-1).last };
    },
  });
}

const FOUR_APPEND = Object.fromEntries(names(4).map((name) => [name, bash(`echo ${name} >> notes.txt`)]));
const LONG_COMMAND = bash("echo x > cache.bin; exec sleep 60");

test.for([true, false])(
  "what a command wrote before a kill cut it short is the workflow's own (Git: %s)",
  async (hasGit) => {
    await using session = await brokenOff({ ...FOUR_APPEND, last: LONG_COMMAND }, { hasGit });
    await until(() => existsSync(join(session.cwd, "cache.bin")));

    await session.kill();

    expect((await session.again()).ran).toEqual(["last"]);
    expect(session.read("notes.txt")).toBe("c1\nc2\nc3\nc4\n");
  },
);

test("an edit after the kill is not that command's", async () => {
  await using session = await brokenOff({ reader: bash("cat a.js"), last: LONG_COMMAND });
  await until(() => existsSync(join(session.cwd, "cache.bin")));

  await session.kill();
  session.write({ "a.js": "new" });

  expect(await session.again()).toEqual({
    ran: ["reader", "last"],
    told: expect.stringContaining("since (a.js)"),
  });
});

test("what a command wrote before a Stop cut it short is the workflow's own", async () => {
  await using session = await brokenOff({ ...FOUR_APPEND, last: LONG_COMMAND });
  await until(() => existsSync(join(session.cwd, "cache.bin")));

  await session.stop();

  expect((await session.again()).ran).toEqual(["last"]);
});

test("ignored files, a stash that is popped and a file that is saved unchanged are no change", async () => {
  await using session = await brokenOff({ writer: append("a.js", "more") });
  await session.stop();

  session.write({ "dev.log": "started", ".a.js.swp": "swap", ".gitignore": session.read(".gitignore") });
  for (const args of [["stash"], ["stash", "pop"], ["status"], ["gc", "--quiet"]]) git(session.cwd, ...args);

  expect((await session.again()).ran).toEqual(["last"]);
});

test.for([
  [".git/index", ["add", "b.js"]],
  [".git/refs/remotes/origin/main", ["update-ref", "refs/remotes/origin/main", "HEAD"]],
  [".git/HEAD, .git/refs/heads/other", ["switch", "--quiet", "--create", "other"]],
] as const)("a change of %s outdates the results", async ([shown, args]) => {
  await using session = await brokenOff({ writer: append("b.js", "new") });
  await session.stop();

  git(session.cwd, ...args);

  const { ran, told } = await session.again();
  expect(ran).toEqual(["writer", "last"]);
  expect(told.replaceAll("\\", "/")).toContain(`since (${shown})`);
});

test("a commit by one of the workflow's agents is its own", async () => {
  const commit = "echo b > b.js; git add .; git -c user.name=t -c user.email=t@example.invalid commit -qm b";
  await using session = await brokenOff({ reader: read("a.js"), committer: bash(commit) });
  await session.stop();

  expect(git(session.cwd, "log", "--format=%s")).toBe("b\nStart\n");
  expect((await session.again()).ran).toEqual(["last"]);
});

test("what an agent's edit of .gitignore brings into view is its own", async () => {
  const calls = { reader: read("a.js"), writer: append(".gitignore", "!dev.log") };
  await using session = await brokenOff(calls, { files: { "dev.log": "started" } });
  await session.stop();

  expect((await session.again()).ran).toEqual(["last"]);
});

test("an ignored file that was missing when a command named it counts", async () => {
  await using session = await brokenOff({ namer: bash("cat .env") });
  await session.stop();

  session.write({ ".env": "1" });

  expect((await session.again()).ran).toEqual(["namer", "last"]);
});

test("the person's edit while the workflow runs is not the workflow's, though an agent has run a command", async () => {
  await using session = await brokenOff({ reader: bash("cat a.js") });

  session.write({ "a.js": "new" });
  await session.stop();

  expect((await session.again()).ran).toEqual(["reader", "last"]);
  expect(session.dsh.model.of("reader").at(-1).last).toBe("new");
});

test("an edit that has been undone is no change", async () => {
  await using session = await brokenOff({ reader: bash("cat a.js") });

  session.write({ "a.js": "new" });
  await session.stop();
  session.write({ "a.js": "old" });

  expect((await session.again()).ran).toEqual(["last"]);
});

test.for([
  ["a command", bash("cat ./.env | head")],
  ["a read", read(".env")],
])("an ignored file counts only for the agent that named it in %s", async ([, call]) => {
  await using session = await brokenOff({ other: bash("cat a.js"), namer: call }, { files: { ".env": "1" } });
  await session.stop();

  session.write({ ".env": "2" });

  expect(await session.again()).toEqual({
    ran: ["namer", "last"],
    told: expect.stringContaining("since (.env)"),
  });
});

test("outside Git every file counts", async () => {
  await using session = await brokenOff({ reader: read("a.js") }, { hasGit: false });
  await session.stop();

  session.write({ "dev.log": "started" });

  expect((await session.again()).ran).toEqual(["reader", "last"]);
});

test("the results of another model are not reused", async () => {
  await using session = await brokenOff({ reader: read("a.js") });
  await session.stop();

  session.dsh.selection.current = { provider: "scripted", model: "large" };

  const { ran, told } = await session.again();
  expect(ran).toEqual(["reader", "last"]);
  expect(told).toContain("they came from small, and the model is now large");
});

test("a workflow that is killed at once has a report", async () => {
  await using session = await brokenOff({});

  await session.kill();

  expect(existsSync(join(session.dsh.view("ultracodeRun").run.folder, "report.json"))).toBe(true);
});
