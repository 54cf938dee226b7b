import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { REVIEW } from "../../src/host/review/index.ts";
import { definitionsIn } from "../../src/host/workflow/definitions.ts";
import { findWorkflow, listWorkflows, saveWorkflow } from "../../src/host/workflow/library.ts";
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
  return { at, write, places };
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
