import * as fs from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import {
  bash,
  failure,
  followup,
  HANG,
  play,
  spawn,
  taskFor,
  wait,
  workflow,
  write,
} from "../../scripts/support/cast.ts";
import { Dsh } from "../../scripts/support/dsh.ts";
import { startModel } from "../../scripts/support/model.ts";
import { commitFiles, git, writeFiles } from "../../scripts/support/repository.ts";
import { until } from "../../scripts/support/until.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { sharedStage } from "../support/e2e/stage.ts";
import { needsBash } from "../support/windows.ts";

const APPLY = "/ultracode-run apply";
const LIST = "one\ntwo\nthree\nfour\n";
const read = (...path) => fs.readFileSync(join(...path), "utf8");
const copy = (name) => spawn(name, { access: "copy" });
const copies = (...labels) =>
  workflow(
    "return parallel(args.calls.map(([task, label]) => () => agent(task, { label, access: 'copy' })))",
    {
      calls: labels.map((label) => [taskFor(label), label]),
    },
  );
/** Each member makes its calls in its first step. */
const doing = (calls) => (request) => (request.step === 0 ? calls[request.who] : undefined);
const addAfter = (line, text) =>
  bash(`awk '1; /^${line}$/ { print "${text}" }' list.txt > new && mv new list.txt`);

beforeEach(needsBash);

describe("with a page", () => {
  const stage = sharedStage({ outsideTemp: true });
  let cases = 0;
  /** A scene whose workspace is a subfolder of a repository, with an untracked list. */
  async function start(script) {
    const top = join((await stage()).dsh.workspace, `it's case ${(cases += 1)}`);
    commitFiles(top, { "app/a.txt": "a\n" });
    const workspace = join(top, "app");
    writeFiles(workspace, { "list.txt": LIST });
    const scene = await stage(script, { workspace });
    const run = async () => (await scene.dsh.view(scene.session, RUN_KEY)).run;
    const states = async () =>
      Object.fromEntries((await run()).patches.rows.map((row) => [row.name, row.state]));
    const send = (line) => scene.dsh.command(scene.session, line);
    return { scene, top, workspace, run, states, send };
  }

  test("apply merges the patches of the agents that are done at no request, and the root hears of it once", async () => {
    const calls = { a: [addAfter("one", "a")], b: [addAfter("two", "b")], c: [addAfter("three", "c")] };
    const { scene, top, workspace, run, states, send } = await start(
      play([[copies("a", "b", "c", "half")]], (request) =>
        request.who === "half" ? [[write("half.txt")], failure(400)][request.step] : doing(calls)(request),
      ),
    );
    await scene.command("/ultracode high");
    await scene.say();
    const [index, requests] = [fs.readFileSync(join(top, ".git", "index")), scene.requests.length];
    expect(await scene.command("/ultracode-run status")).toMatch(
      /Patches not in the checkout: a, b, c, half\.\nThe patches of a, b, c overlap in app\/list\.txt\.[^]*apply applies a, b, c\. To apply another/,
    );

    expect(await scene.command(APPLY)).toMatch(
      /^Applied a: app\/list.txt.\nApplied b.*\nApplied c.*\nOnly working/,
    );
    expect(await scene.command("/ultracode-run Apply the patches.")).toMatch(
      /^(\w is in the checkout already.\n?){3}$/,
    );

    expect(read(workspace, "list.txt")).toBe("one\na\ntwo\nb\nthree\nc\nfour\n");
    expect(await states()).toEqual({ a: "present", b: "present", c: "present", half: "pending" });
    const { folder } = await run();
    expect(read(folder, "report.md")).toContain("Patches in the checkout: a, b, c.");
    expect(JSON.parse(read(folder, "report.json"))).toMatchObject({
      patches: [{ name: "a", state: "present" }, {}, {}, { name: "half", state: "pending" }],
      overlaps: [],
    });
    expect(await send(`${APPLY} nobody`)).toMatchObject({
      kind: "error",
      text: expect.stringContaining("a, b, c, half"),
    });
    expect(await scene.command("/ultracode-run 应用　“HALF”")).toContain("Applied half: app/half.txt.");
    expect([fs.readFileSync(join(top, ".git", "index")), scene.requests.length]).toEqual([index, requests]);

    expect((await scene.say()).news.join()).toMatch(
      /do not apply them again:\n- "a" changed "app\/list.txt"[^]*"half"/,
    );
    expect((await scene.say()).news.join()).not.toContain("do not apply");
  });

  test("the root is told which patches overlap and follows the way out, and the account keeps up with git apply", async () => {
    const names = ["a", "b", "c"];
    const calls = Object.fromEntries(
      names.map((name) => [name, [bash(`echo ${name} >> list.txt`), write(`${name}.md`)]]),
    );
    const wayOut = ({ text }) => [
      ...names.map((name) => bash([...text.matchAll(new RegExp(`^- "${name}": (git .*)$`, "gm"))].at(-1)[1])),
      ["read", { file_path: "list.txt" }],
      ["edit", { file_path: "list.txt", old_string: "four\n", new_string: "four\na\nb\nc\n" }],
    ];
    const { scene, top, workspace, run, states } = await start(
      play([[copies(...names)], wayOut], doing(calls)),
    );
    await scene.command("/ultracode high");
    await scene.say();

    expect(scene.roots[1].text).toContain('The patches of "a", "b", "c" overlap in "app/list.txt".');
    expect(fs.readdirSync(workspace).toSorted()).toEqual(["a.md", "a.txt", "b.md", "c.md", "list.txt"]);
    expect(await states()).toEqual({ a: "present", b: "present", c: "present" });

    // The person takes it all back, and applies one patch in a terminal.
    git(top, "clean", "--force");
    writeFiles(workspace, { "list.txt": LIST });
    const { folder, patches } = await run();
    git(top, "apply", join(folder, patches.rows[1].file));
    const account = /Patches in the checkout: b\.\s+Patches in conflict with the checkout: a, c\./;
    expect(await scene.command("/ultracode status")).toMatch(account);
    expect(read(folder, "report.md")).toMatch(account);
  });

  test("a child's patch in conflict changes nothing, and the root gets the way to merge it", async () => {
    const calls = { a: [bash("echo a >> list.txt")], b: [bash("echo b >> list.txt"), write("b.md")] };
    const { scene, workspace, send } = await start(play([[copy("a"), copy("b"), wait()]], doing(calls)));
    expect((await scene.ultra()).text).toContain('The patches of "a", "b" overlap');

    expect(await send(APPLY)).toMatchObject({
      kind: "error",
      text: expect.stringMatching(
        /^b was not applied, because it conflicts .* in app\/list.txt.\nApplied a[^]*Ask the main/,
      ),
    });
    expect([read(workspace, "list.txt"), fs.existsSync(join(workspace, "b.md"))]).toEqual([
      `${LIST}a\n`,
      false,
    ]);

    scene.next(({ news }) => [
      bash(/^- "b": (git .*)$/m.exec(news.join("\n"))[1]),
      bash("echo b >> list.txt"),
    ]);
    await scene.say();
    expect(await scene.command("/ultra status")).toContain("Patches in the checkout: a, b.");
  });

  test("apply is refused at work, in plan mode and when read-only, and after a resume takes the earlier patches too", async () => {
    const { scene, workspace, send } = await start(
      play(
        [[copy("a"), copy("b"), wait()]],
        ({ who, step }) => [[write(`${who}.md`)], who === "b" && HANG][step] || undefined,
      ),
    );
    const refusal = async () => {
      const { kind, text } = await send(APPLY);
      return kind === "error" && !fs.existsSync(join(workspace, "a.md")) && text;
    };
    expect(await refusal()).toContain("no run");
    await scene.begin();
    await scene.reaches({ a: "done" });
    await until("the second request", () => scene.of("b").length === 2);
    expect(await refusal()).toContain("a run is at work");
    await scene.command("/ultracode-run stop");
    await scene.idle();
    scene.next([followup("b"), wait()]);
    await scene.say();

    await scene.command("/plan");
    expect(await refusal()).toContain("plan mode is on");
    await scene.command("/plan off");
    await scene.command("/permission read-only");
    expect(await refusal()).toContain("read-only");
    await scene.command("/permission workspace-write");
    expect(await scene.command(APPLY)).toMatch(/^Applied a: app\/a.md.\nApplied b: app\/b.md./);
  });
});

test("in headless, apply takes the patches of the session that is named, and its exit code says whether all are in", async ({
  skip,
}) => {
  const calls = { a: [bash("echo a >> list.txt")], b: [bash("echo b >> list.txt")] };
  await using model = await startModel(play([[copy("a"), copy("b"), wait()]], doing(calls)));
  await using dsh = await Dsh.create({
    model,
    profile: "headless",
    outsideTemp: true,
    config: { language: "en" },
  });
  skip(dsh.version.startsWith("0.1."), "DSH 0.1.0 has no --session-id.");
  commitFiles(dsh.workspace, { "list.txt": LIST });
  expect((await dsh.headless("/ultra add lines")).stderr).toContain("Patches not in the checkout: a, b.");
  const again = (line) => dsh.headless(line, "--session-id", model.roots[0].sessionId);
  const requests = model.requests.length;

  expect(await again(`${APPLY} b`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Applied b: list.txt."),
  });
  expect(await again(APPLY)).toMatchObject({ code: 1, stderr: expect.stringContaining("a was not applied") });

  expect([read(dsh.workspace, "list.txt"), model.requests.length]).toEqual([`${LIST}b\n`, requests]);
  await again("What now?");
  expect(model.roots.at(-1).news.join()).toMatch(/b: done.*Its patch is in the checkout/);
  expect(model.roots.at(-1).news.join()).toMatch(/"b" changed "list.txt"[^]*conflict[^]*"a": git/);
});

test("an apply that a kill has cut short is finished when DSH next starts", async () => {
  const calls = { a: [bash("echo a >> one.txt; echo a >> two.txt")] };
  await using model = await startModel(play([[copy("a"), wait()]], doing(calls)));
  await using dsh = await Dsh.create({
    model,
    outsideTemp: true,
    preload: join(import.meta.dirname, "../../scripts/support/halt-at-rename.cjs"),
    config: { language: "en" },
    env: { HALT_AT: "3" },
  });
  commitFiles(dsh.workspace, { "one.txt": LIST, "two.txt": LIST });
  await dsh.start();
  const session = await dsh.newSession();
  await dsh.command(session, "/ultra add lines");
  await until("the patch", async () => {
    const { run } = (await dsh.view(session, RUN_KEY)) ?? {};
    return run?.endedAt && run.patches;
  });

  await expect(dsh.command(session, APPLY)).rejects.toThrow();
  await dsh.exited();
  expect(git(dsh.workspace, "status", "--short")).toMatch(/M one.txt\s+D two.txt/);
  await dsh.start();

  await until("the recovery", () => dsh.log.includes("has been finished"));
  expect(fs.readdirSync(dsh.workspace).toSorted()).toEqual([".git", "one.txt", "two.txt"]);
  expect(["one.txt", "two.txt"].map((name) => read(dsh.workspace, name))).toEqual(
    Array(2).fill(`${LIST}a\n`),
  );
});
