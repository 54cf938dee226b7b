import {
  appendFileSync,
  chmodSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { commitFiles, git, writeFiles } from "../../scripts/support/repository.ts";
import { Scanner } from "../../src/host/workflow/fingerprint-scanner.ts";
import { workspaceOf } from "../../src/host/workflow/fingerprint.ts";
import { keyOf, lastIncomplete, reusableIn } from "../../src/host/workflow/history.ts";
import { Journals } from "../../src/host/workflow/journal.ts";
import { staleResults } from "../../src/host/workflow/resume-check.ts";
import { Resumption } from "../../src/host/workflow/resume.ts";
import { needsPosixFiles } from "../support/windows.ts";

/** A project and a DSH home. Paths are from their common folder. */
function disk(files = {}) {
  const top = realpathSync.native(mkdtempSync(join(tmpdir(), "resume-")));
  onTestFinished(() => rmSync(top, { recursive: true }));
  const at = (path) => join(top, path);
  const write = (path, text) => writeFiles(top, { [path]: text });
  writeFiles(top, { "project/a.txt": "a", ...files });
  const workspace = workspaceOf({ project: at("project"), home: at("home") }, at("project/runs"));
  /** Gives a function that does something, and names what a scan then finds changed. */
  async function watch(more = {}) {
    const scanner = new Scanner({ ...workspace, ...more });
    await scanner.start(undefined);
    return async (act) => {
      act();
      return (await scanner.scan()).map(({ path }) => relative(top, path).replaceAll("\\", "/")).sort();
    };
  }
  return { at, write, workspace, watch };
}

describe("a scan", () => {
  test.for([true, false])("sees every change of content, and nothing else (Git: %s)", async (hasGit) => {
    const { at, write, watch } = disk({ "project/.gitignore": ".env", "project/.env": "1" });
    if (hasGit) commitFiles(at("project"), {});
    commitFiles(at("project/sub"), { "b.txt": "b", ".gitignore": "*.log" });
    const changes = await watch();
    const { atime, mtime } = statSync(at("project/a.txt"));

    expect(
      await changes(() => [write("project/runs/1/x", "x"), write("project/.dsh/workflows/w.js", "")]),
    ).toEqual([]);
    expect(await changes(() => [write("project/a.txt", "a"), write("project/sub/dev.log", "")])).toEqual([]);
    expect(
      await changes(() => [write("project/a.txt", "z"), utimesSync(at("project/a.txt"), atime, mtime)]),
    ).toEqual(["project/a.txt"]);
    expect(await changes(() => write("project/.env", "2"))).toEqual(hasGit ? [] : ["project/.env"]);
    expect(await changes(() => rmSync(at("project/sub/b.txt")))).toEqual(["project/sub/b.txt"]);
    expect(await changes(() => git(at("project/sub"), "status"))).toEqual([]);
    expect(await changes(() => git(at("project/sub"), "add", "."))).toEqual(["project/sub/.git/index"]);
  });

  test("counts every file of a workspace that an outer repository ignores", async () => {
    const { at, write, watch } = disk();
    commitFiles(at(""), { ".gitignore": "project/" });

    expect(await (await watch())(() => write("project/a.txt", "b"))).toEqual(["project/a.txt"]);
  });

  test("follows links to folders, also in a circle, and covers a working directory outside the workspace", async () => {
    const { at, write, watch } = disk({ "lib/index.js": "1", "other/x": "1", "home/log": "1" });
    symlinkSync(at("lib"), at("project/lib"), "junction");
    symlinkSync(at("project"), at("lib/back"), "junction");
    symlinkSync(at("home"), at("project/home"), "junction");
    const changes = await watch({ current: at("other") });

    expect(
      await changes(() => ["home/log", "lib/index.js", "other/x"].map((path) => write(path, "2"))),
    ).toEqual(["lib/index.js", "other/x"]);
  });

  test("runs no program that the repository names, and writes nothing in it", async (context) => {
    needsPosixFiles(context);
    const { at, write, watch } = disk();
    commitFiles(at("project"), { ".gitattributes": "* filter=spy diff=spy" });
    write("spy", `#!/bin/sh\ntouch ${at("ran")}\ncat`);
    chmodSync(at("spy"), 0o755);
    for (const key of ["filter.spy.clean", "filter.spy.smudge", "diff.spy.textconv", "core.fsmonitor"])
      git(at("project"), "config", key, at("spy"));
    for (const hook of ["post-index-change", "reference-transaction"])
      cpSync(at("spy"), at(`project/.git/hooks/${hook}`));
    const times = () =>
      readdirSync(at("project/.git"), { recursive: true }).map((name) => [
        name,
        statSync(at(`project/.git/${name}`)).ctimeMs,
      ]);
    const before = times();

    expect(await (await watch())(() => write("project/a.txt", "b"))).toEqual(["project/a.txt"]);
    expect(existsSync(at("ran"))).toBe(false);
    expect(times()).toEqual(before);
  });

  test("sees a file whose name is not UTF-8, and one that is too large to read", async (context) => {
    context.skip(process.platform !== "linux", "Only Linux allows such a name.");
    const { at, write, watch } = disk({ "project/large": Buffer.alloc(33 * 2 ** 20) });
    git(at("project"), "init");
    const name = Buffer.concat([Buffer.from(at("project/")), Buffer.from([0xff])]);
    const changes = await watch();

    expect(await changes(() => writeFileSync(name, "1"))).toEqual(["project/\uFFFD"]);
    expect(await changes(() => write("project/large", Buffer.alloc(33 * 2 ** 20, 1)))).toEqual([
      "project/large",
    ]);
    rmSync(name);
  });
});

describe("resume", () => {
  const done = (value) => ({ outcome: "done", value, text: value, id: `session of ${value}` });
  const tokens = { fresh: 1_000_000, cached: 0, output: 0 };
  const callOf = (key) => ({ key, model: "deepseek-flash" });
  const signal = new AbortController().signal;

  /** Each workflow reads the journals afresh, as after a restart. */
  function session() {
    const files = disk();
    const history = (folder = "session") => new Journals(files.at(folder)).history();
    let number = 0;
    async function begin({ body = "return 1", ...options } = {}) {
      const earlier = await history();
      const run = { number: ++number, folder: files.at(`session/${number}`) };
      const journal = new Journals(files.at("none")).open(run, 1, (error) =>
        expect.unreachable(String(error)),
      );
      journal.add({ type: "script", invocation: { script: { body } } });
      const resumption = new Resumption({
        history: earlier,
        journal,
        workspace: files.workspace,
        ...options,
      });
      await resumption.ready();
      return {
        resumption,
        end: (isComplete = false) => resumption.end(isComplete),
        take: (key) => resumption.take(callOf(key)),
        value: async (key) => (await resumption.take(callOf(key)))?.result.value,
        /** An agent makes one call, in which `act` changes `writes`, and ends with the result. */
        async work(key, result = done(key), { writes = false, act = () => {}, earlier, ...more } = {}) {
          const attempt = resumption.begin(callOf(key), { earlier });
          attempt.started(result.id);
          await attempt.during({ named: [], writes }, signal, async () => act());
          attempt.ended(result, { tokens, ...more });
        },
      };
    }
    const check = async (model) =>
      staleResults({
        history: await history(),
        workspace: files.workspace,
        config: { maxRunCost: { currency: "USD" } },
        model,
      });
    /** A session whose first workflow has finished these agents and was then stopped. */
    async function stoppedAfter(keys, options) {
      const first = await begin(options);
      for (const key of keys) await first.work(key);
      await first.end();
    }
    return { ...files, begin, check, stoppedAfter };
  }

  test("identical calls stay distinct, and a result serves until a workflow that reused it completes", async () => {
    const { begin, at } = session();
    const first = await begin();
    for (const value of ["one", "two"]) await first.work("same", done(value));
    await first.end();
    appendFileSync(at("session/1/resume/1.jsonl"), '{"type":"res');

    for (const isComplete of [false, true]) {
      const later = await begin();
      expect(await Promise.all([1, 2, 3].map(() => later.value("same")))).toEqual(["one", "two", undefined]);
      expect(await later.end(isComplete)).toEqual({ reused: 2 });
    }
    const last = await begin();
    expect(await last.take("same")).toBeUndefined();
    expect(await last.end()).toEqual({ reused: 0 });
  });

  test.for([undefined, "keep"])(
    "the workflow's own writes do not spoil its results, and the next workflow's do (%s)",
    async (reuse) => {
      const { begin, write } = session();
      const first = await begin();
      for (const key of ["a", "b"])
        await first.work(key, done(key), { writes: true, act: () => write("project/a.txt", key + key) });
      await first.end();

      const second = await begin({ reuse });
      expect(await second.take("a")).toMatchObject({
        result: { value: "a", reused: true },
        model: "deepseek-flash",
        tokens,
      });
      await second.work("c", done("c"), { writes: true, act: () => write("project/new.txt", "c") });

      expect(await second.take("b")).toBeUndefined();
      expect(await second.end()).toEqual({ reused: 1, notReused: { code: "changed", paths: ["new.txt"] } });
    },
  );

  test("an edit owns only the file that it names, and does not hide someone's earlier edit of it", async () => {
    const { begin, write, at, check } = session();
    const first = await begin();
    await first.work("reader");
    write("project/a.txt", "by the person");
    const act = () => ["a.txt", "other.txt"].map((name) => write(`project/${name}`, "later"));
    await first.work("editor", done("editor"), { writes: at("project/a.txt"), act });
    await first.work("creator", done("creator"), {
      writes: at("project/new.txt"),
      act: () => write("project/new.txt", ""),
    });
    await first.end();

    expect(await check()).toMatchObject({ paths: ["a.txt", "other.txt"] });
  });

  test("an unfinished agent is handed out for as long as its work holds, with all that it has used", async () => {
    const { begin, write } = session();
    const cut = { ...done("a"), outcome: "cut" };
    const first = await begin();
    await first.work("a", cut);
    await first.end();

    const second = await begin();
    const earlier = await second.take("a");
    expect(earlier).toMatchObject({ type: "unfinished", session: "session of a" });
    await second.work("a", cut, { earlier, writes: true, act: () => write("project/a.txt", "own") });
    await second.end();

    const third = await begin();
    expect([await third.take("a"), await third.take("a")]).toMatchObject([
      { tokens: { fresh: 2_000_000 } },
      undefined,
    ]);
    await third.end();

    write("project/a.txt", "by the person");
    const fourth = await begin();
    expect(await fourth.take("a")).toBeUndefined();
    await fourth.end();
  });

  test("a result that was done again is reused, with no word of the outdated one", async () => {
    const { begin, write } = session();
    for (const text of ["old", "new"]) {
      write("project/a.txt", text);
      const earlier = await begin();
      await earlier.work("a", done(text));
      await earlier.end();
    }

    const last = await begin();
    expect(await last.value("a")).toBe("new");
    expect(await last.end(true)).toEqual({ reused: 1 });
  });

  test("a result whose patch has been deleted is not reused", async () => {
    const { begin, at, write } = session();
    write("kept.patch", "");
    const first = await begin();
    for (const key of ["kept", "gone"]) await first.work(key, { ...done(key), patch: at(`${key}.patch`) });
    await first.end();

    const second = await begin();
    expect([await second.value("kept"), await second.take("gone")]).toEqual(["kept", undefined]);
    expect(await second.end(true)).toEqual({ reused: 1, notReused: { code: "noPatch" } });
  });

  test("a result whose patch was still being made gets the patch that was recovered", async () => {
    const { begin, at, write } = session();
    write("late.patch", "");
    const first = await begin();
    for (const key of ["late", "lost"]) await first.work(key, done(key), { awaitsPatch: true });
    await first.end();

    const second = await begin({
      patchOf: async (id) => (id === "session of late" ? { patch: at("late.patch") } : undefined),
    });
    expect([(await second.take("late")).result.patch, await second.take("lost")]).toEqual([
      at("late.patch"),
      undefined,
    ]);
    await second.end();
  });

  test("nothing is reused in a workspace that cannot be scanned", async () => {
    const { begin, at, stoppedAfter } = session();
    await stoppedAfter(["a"]);
    rmSync(at("project"), { recursive: true });

    const second = await begin();
    expect(await second.take("a")).toBeUndefined();
    expect((await second.end()).notReused).toEqual({
      code: "unknown",
      detail: expect.stringContaining("ENOENT"),
    });
  });

  test("the check also asks if an unfinished agent would make its edits again", async () => {
    const { begin, check, write } = session();
    const first = await begin();
    await first.work("looker", { ...done("looker"), outcome: "stopped" }, { writes: true });
    await first.work(
      "writer",
      { ...done("writer"), outcome: "stopped" },
      { writes: true, act: () => write("project/b.txt", "") },
    );
    await first.end();
    expect(await check()).toBeUndefined();

    write("project/a.txt", "changed");

    expect(await check()).toMatchObject({ count: 0, writers: 1, paths: ["a.txt"] });
  });

  test("the check names the changed files and the cost, and keep and fresh settle the question", async () => {
    const { begin, check, write, stoppedAfter } = session();
    await stoppedAfter(["a", "b"]);
    expect(await check("deepseek-flash")).toBeUndefined();
    expect(await check("deepseek-v4-pro")).toMatchObject({ count: 2, paths: [], reason: { code: "model" } });
    write("project/a.txt", "changed");
    expect(await check()).toMatchObject({
      count: 2,
      paths: ["a.txt"],
      cost: { amount: 0.6, currency: "USD" },
    });

    const kept = await begin({ reuse: "keep" });
    expect([await kept.value("a"), await kept.value("b")]).toEqual(["a", "b"]);
    await kept.end();
    expect(await check()).toBeUndefined();

    const fresh = await begin({ reuse: "fresh" });
    expect(await fresh.take("a")).toBeUndefined();
    expect(await fresh.end()).toEqual({ reused: 0, notReused: { code: "fresh" } });
  });

  test("no settled result is offered, and no finished script is resumed, in any history", async () => {
    const workflow = fc.record({
      body: fc.constantFrom("a", "b"),
      results: fc.subarray(["1", "2", "3"]),
      completes: fc.boolean(),
    });
    await fc.assert(
      fc.property(fc.array(workflow, { maxLength: 8 }), (workflows) => {
        const history = workflows.map(({ body, results, completes }, run) => ({
          run,
          entries: [
            { type: "script", invocation: { script: { body } } },
            ...(completes
              ? [{ type: "completed", settled: results }]
              : results.map((id) => ({ type: "result", kept: { id, result: {} } }))),
          ],
        }));
        const ids = (completes: boolean) =>
          new Set(workflows.filter((each) => each.completes === completes).flatMap(({ results }) => results));
        const resumed = lastIncomplete(history);

        expect(new Set(reusableIn(history).map(({ kept }) => kept.id))).toEqual(
          ids(false).difference(ids(true)),
        );
        if (resumed)
          expect(
            workflows
              .slice(resumed.run)
              .filter(({ body, completes }) => completes && body === resumed.script.body),
          ).toEqual([]);
      }),
      { seed: 13 },
    );
  });

  test("the order of an object's keys is no part of a call's key", () => {
    expect(keyOf({ a: 1, b: { c: 1, d: [1, 2] } })).toBe(keyOf({ b: { d: [1, 2], c: 1 }, a: 1 }));
    expect(keyOf({ d: [1, 2] })).not.toBe(keyOf({ d: [2, 1] }));
  });
});
