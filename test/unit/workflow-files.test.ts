import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { REVIEW } from "../../src/host/review/index.ts";
import { definitionsIn } from "../../src/host/workflow/definitions.ts";
import { takeFingerprint, workspaceOf } from "../../src/host/workflow/fingerprint.ts";
import { reusableIn, keyOf, lastIncomplete } from "../../src/host/workflow/history.ts";
import { Journals } from "../../src/host/workflow/journal.ts";
import { findWorkflow, listWorkflows, saveWorkflow } from "../../src/host/workflow/library.ts";
import { Resumption } from "../../src/host/workflow/resume.ts";
import { readScript } from "../../src/host/workflow/script.ts";
import { play } from "../support/workflow.ts";
import { needsPosixFiles } from "../support/windows.ts";

/** A project and a DSH home. Paths are from their common folder. */
function disk(files: Record<string, string> = {}) {
  const top = mkdtempSync(join(tmpdir(), "workflow-"));
  onTestFinished(() => rmSync(top, { recursive: true }));
  const at = (path: string) => join(top, path);
  const write = (path: string, text: string) => {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), text);
  };
  for (const [path, text] of Object.entries({ "project/a.txt": "a", ...files })) write(path, text);
  const places = { project: at("project"), home: at("home"), builtIns: [REVIEW] };
  return { at, write, places, workspace: workspaceOf(places, at("project/runs")) };
}
const declared = (name: string) =>
  `export const meta = { name: "${name}", description: "About ${name}." }\nreturn "${name}"`;
const FALLBACK = { name: "typed", description: "Typed in." };

describe("the library", () => {
  test("a built-in is listed first, and no file takes its name", async () => {
    const { places } = disk({ "project/.dsh/workflows/Review.js": declared("review") });

    expect((await findWorkflow(" REVIEW.js", places)).builtIn).toBe(REVIEW);
    expect(await listWorkflows(places)).toMatchObject([
      { builtIn: REVIEW },
      { name: "Review", shadowed: true },
    ]);
    expect(await saveWorkflow("Review", await readScript("return 1", FALLBACK), places)).toEqual({
      refused: "builtIn",
    });
  });

  test("a name is looked up in .dsh, then .claude, then DSH's home, in any letter case", async () => {
    const { places } = disk({
      "project/.dsh/workflows/a.js": declared("first"),
      "project/.claude/workflows/a.js": declared("second"),
      "project/.claude/workflows/B.js": declared("third"),
      "home/workflows/b.js": declared("fourth"),
      "home/workflows/c.js": declared("fifth"),
    });
    const found = await Promise.all(
      [" A ", "b.js", "ｃ", "fifth", "second", "../a"].map((name) => findWorkflow(name, places)),
    );

    expect(found.map((entry) => entry?.script.meta.name)).toEqual([
      "first",
      "third",
      "fifth",
      "fifth",
      undefined,
      undefined,
    ]);
  });

  test("a file runs as editors save it", async () => {
    const text =
      "\uFEFF// Mine.\r\n/* export const meta = 1 */\r\nexport const meta = {\r\n  name: 'x', // why\r\n  'description': `a ` + \"b\",\r\n  phases: [{ title: 'One' }],\r\n};\r\nreturn `${meta.name}\r\n`\r\n";
    const { script } = await findWorkflow("x", disk({ "home/workflows/x.js": text }).places);

    expect(script.meta).toEqual({ name: "x", description: "a b", phases: [{ title: "One" }] });
    expect((await play(script.source)).value).toBe("x\n");
  });

  test("a broken file is listed with its line and cause, and hides no other", async (context) => {
    needsPosixFiles(context);
    const { places, at } = disk({
      "home/workflows/a.js": "// one\r\n// two\r\nconst = 1",
      "home/workflows/b.js": "\nexport const meta = { name: pick() }",
      "home/workflows/c.js": "import fs from 'node:fs'",
      "home/workflows/d.js": " ".repeat(2 ** 20 + 1),
      "home/workflows/f.js": declared("f"),
    });
    symlinkSync(at("nowhere"), at("home/workflows/e.js"));
    const entries = (await listWorkflows(places)).filter(({ builtIn }) => !builtIn);

    expect(entries.map(({ problem, script }) => problem ?? script.meta.name)).toEqual([
      { line: 3, cause: "Unexpected token" },
      { line: 2, cause: expect.stringContaining("plain literal") },
      { line: 1, cause: expect.stringContaining("no Node.js") },
      { cause: expect.stringContaining("the limit is 1048576") },
      { cause: expect.stringContaining("ENOENT") },
      "f",
    ]);
  });

  test.for(["return 1", "const meta = 1\nreturn meta", "let a,\n  meta = 1\nreturn meta"])(
    "the saved script %j runs again, and is never overwritten",
    async (source) => {
      const { places, at } = disk();
      const script = await readScript(source, FALLBACK);
      const path = at("project/.dsh/workflows/mine.js");

      expect(await saveWorkflow("Mine", script, places)).toEqual({ path });
      expect(await saveWorkflow("mine", await readScript("return 2", FALLBACK), places)).toEqual({
        refused: "exists",
        path,
      });
      expect(await saveWorkflow("../mine", script, places)).toEqual({ refused: "name" });
      expect((await findWorkflow("mine", places)).script.meta).toEqual(FALLBACK);
      expect((await play(readFileSync(path, "utf8"))).value).toBe(1);
    },
  );

  test.for([
    ["return args.files ?? args", ["a.js"]],
    ['export const meta = { name: "m", description: "d" } // Note\nreturn args.files ?? args', ["a.js"]],
    ["const args = globalThis.args ?? 'own'\nreturn args", { files: ["a.js"] }],
  ])("the saved script %j keeps its arguments until it is given others", async ([source, usual]) => {
    const script = await readScript(source, FALLBACK);
    const { path } = await saveWorkflow("mine", script, disk().places, { files: ["a.js"] });
    const saved = readFileSync(path, "utf8");

    expect(saved).toMatch(/^export const meta/);
    expect((await play(saved)).value).toEqual(usual);
    expect((await play(saved, { args: "words" })).value).toBe("words");
  });
});

describe("agent definitions", () => {
  const read = (text: string, type = "x") =>
    definitionsIn(disk({ "project/.claude/agents/x.md": text }).places)(type);

  test("front matter gives the tools and the model, even beside a description that is not YAML", async () => {
    const text =
      "\uFEFF---\r\nname: Checker\r\ndescription: Use when: a: [b\r\nContext: more\r\ntools: Read, Grep, WebFetch\r\nmodel: haiku\r\n---\r\n\r\nYou check.\r\n---\r\nAll.\r\n";
    const expected = {
      role: "You check.\n---\nAll.",
      model: "haiku",
      tools: ["read", "read_image", "grep", "web_fetch"],
    };

    expect(await read(text)).toMatchObject(expected);
    expect(await read(text, "checker")).toMatchObject(expected);
  });

  test.for([
    ["tools:\n  - Glob\n  - Edit", ["glob", "edit"]],
    ["tools: [Write]", ["write"]],
    ["tools: []", []],
    ["tools: *", undefined],
    ["model: inherit", undefined],
  ] as const)("%j", async ([fields, tools]) => {
    expect(await read(`---\n${fields}\n---\nRole`)).toMatchObject({ role: "Role", tools, model: undefined });
  });

  test("a list of tools that cannot be read is an error, not an agent with every tool", async () => {
    await expect(read("---\ntools: [Read\n---\nRole")).rejects.toThrow(/x\.md cannot be used/);
  });

  test("three types need no file", async () => {
    const types = ["Explore", "Plan", "general-purpose", "other"];

    expect(await Promise.all(types.map((type) => read("", type)))).toEqual([
      { onlyReads: true },
      { onlyReads: true },
      {},
      undefined,
    ]);
  });
});

describe("the fingerprint", () => {
  const git = (cwd: string, ...args: string[]) =>
    execFileSync(
      "git",
      ["-c", "user.name=t", "-c", "user.email=t@example.invalid", "-c", "commit.gpgSign=false", ...args],
      { cwd, stdio: "pipe" },
    );

  test.for([true, false])("sees every change of a file, and nothing else (Git: %s)", async (hasGit) => {
    const { at, write, workspace } = disk({
      "project/.gitignore": ".env",
      "project/.env": "1",
      "project/sub/b.txt": "b",
    });
    if (hasGit) for (const folder of ["project", "project/sub"]) git(at(folder), "init");
    let last = (await takeFingerprint(workspace)).hash;
    const changes = async (act: () => unknown) => {
      act();
      return last !== (last = (await takeFingerprint(workspace)).hash);
    };
    const { atime, mtime } = statSync(at("project/a.txt"));

    expect(
      await changes(() => [write("project/runs/1/x", "x"), write("project/.dsh/workflows/w.js", "")]),
    ).toBe(false);
    expect(await changes(() => [write("project/tmp", "x"), rmSync(at("project/tmp"))])).toBe(false);
    expect(
      await changes(() => [write("project/a.txt", "z"), utimesSync(at("project/a.txt"), atime, mtime)]),
    ).toBe(true);
    expect(await changes(() => write("project/.env", "2"))).toBe(true);
    expect(await changes(() => rmSync(at("project/sub/b.txt")))).toBe(true);
    expect(await changes(() => hasGit && git(at("project"), "status"))).toBe(false);
    expect(await changes(() => hasGit && git(at("project"), "commit", "--allow-empty", "-m", "m"))).toBe(
      hasGit,
    );
  });

  test("follows links to folders, also in a circle, and covers a working directory outside the workspace", async () => {
    const { at, write, workspace } = disk({ "lib/index.js": "1", "other/x": "1", "home/log": "1" });
    symlinkSync(at("lib"), at("project/lib"), "junction");
    symlinkSync(at("project"), at("lib/back"), "junction");
    symlinkSync(at("home"), at("project/home"), "junction");
    const take = () => takeFingerprint({ ...workspace, current: at("other") });

    const hashes = [];
    for (const path of ["home/log", "home/log", "lib/index.js", "other/x"]) {
      write(path, "changed");
      hashes.push((await take()).hash);
    }

    expect(hashes.map((hash) => hashes.indexOf(hash))).toEqual([0, 0, 2, 3]);
  });

  test("of a workspace that is gone is unknown", async () => {
    expect(await takeFingerprint({ root: disk().at("gone"), skip: [] })).toEqual({
      unknown: expect.stringContaining("ENOENT"),
    });
  });
});

describe("resume", () => {
  const done = (value: string) => ({ outcome: "done", value, text: value }) as const;

  /** Each workflow reads the journals afresh, as after a restart. */
  function session() {
    const files = disk();
    let number = 0;
    async function begin(folder = "session") {
      const journals = new Journals(files.at(folder));
      const history = await journals.history();
      const journal = journals.open(
        { number: ++number, folder: files.at(`${folder}/${number}`) },
        1,
        (error) => expect.unreachable(String(error)),
      );
      const resumption = new Resumption(history, journal, files.workspace);
      await resumption.ready();
      return resumption;
    }
    return { ...files, begin };
  }

  test("identical calls stay distinct, and a result serves until a workflow that reused it completes", async () => {
    const { begin, at } = session();
    const first = await begin();
    for (const value of ["one", "two"]) first.keep("same", done(value), 0);
    await first.end(false);
    appendFileSync(at("session/1/resume/1.jsonl"), '{"type":"res');

    for (const isComplete of [false, true]) {
      const later = await begin();
      const taken = await Promise.all([1, 2, 3].map(() => later.take("same")));
      expect(taken.map((result) => result?.value)).toEqual(["one", "two", undefined]);
      expect(await later.end(isComplete)).toEqual({ reused: 2 });
    }
    const last = await begin();
    expect(await last.take("same")).toBeUndefined();
    expect(await last.end(false)).toEqual({ reused: 0 });
  });

  test("the workflow's own writes do not spoil its results, and the next workflow's do", async () => {
    const { begin, write } = session();
    const first = await begin();
    write("project/a.txt", "by an agent");
    for (const key of ["a", "b"]) first.keep(key, done(key), first.noteWrite());
    await first.end(false);

    const second = await begin();
    expect(await second.take("a")).toMatchObject({ value: "a", reused: true });
    write("project/new.txt", "by a later agent");
    second.noteWrite();

    expect(await second.take("b")).toBeUndefined();
    expect(await second.end(false)).toEqual({ reused: 1, notReused: { code: "changed", path: "new.txt" } });
  });

  test("a result that was done again is reused, with no word of the outdated one", async () => {
    const { begin, write } = session();
    for (const text of ["old", "new"]) {
      write("project/a.txt", text);
      const earlier = await begin();
      earlier.keep("a", done(text), 0);
      await earlier.end(false);
    }

    const last = await begin();
    expect(await last.take("a")).toMatchObject({ value: "new" });
    expect(await last.end(true)).toEqual({ reused: 1 });
  });

  test("a result whose patch has been deleted is not reused", async () => {
    const { begin, at, write } = session();
    write("kept.patch", "");
    const first = await begin();
    for (const key of ["kept", "gone"]) first.keep(key, { ...done(key), patch: at(`${key}.patch`) }, 0);
    await first.end(false);

    const second = await begin();
    expect([(await second.take("kept"))?.value, await second.take("gone")]).toEqual(["kept", undefined]);
    expect(await second.end(true)).toEqual({ reused: 1, notReused: { code: "noPatch" } });
  });

  test("after a kill, a result whose writes were not yet recorded is not reused", async () => {
    const { begin, at } = session();
    const first = await begin();
    first.keep("reader", done("r"), 0);
    await expect
      .poll(() => readFileSync(at("session/1/resume/1.jsonl"), "utf8"), { timeout: 20_000 })
      .toContain('"files"');
    first.keep("writer", done("w"), first.noteWrite());
    cpSync(at("session"), at("killed"), { recursive: true });
    await first.end(false);

    const second = await begin("killed");
    expect([(await second.take("reader"))?.value, await second.take("writer")]).toEqual(["r", undefined]);
    await second.end(false);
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
              : results.map((id) => ({ type: "result", kept: { id, writes: 0 } }))),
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
