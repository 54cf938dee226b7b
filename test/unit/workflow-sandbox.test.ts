import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { runInNewContext } from "node:vm";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { HandedBack, play } from "../support/workflow.ts";

describe("the dialect", () => {
  test("parallel and pipeline give null for a failed agent and for a throw, and say what was thrown", async () => {
    const { value, notes } = await play(
      `const all = await parallel([() => agent("a"), () => agent("bad"), () => { throw new Error("boom") }]);
       const piped = await pipeline(["x", "bad"], (item) => agent(item), (text, item, index) => [text.length, item, index]);
       return { all, piped };`,
      { agent: ({ prompt }) => (prompt === "bad" ? null : `re: ${prompt}`) },
    );

    expect(value).toEqual({ all: ["re: a", null, null], piped: [[5, "x", 0], null] });
    expect(notes).toEqual(["Error: boom (script, line 1)", expect.stringMatching(/^TypeError.*line 2\)$/)]);
  });

  test("pipeline has no barrier between its stages", async () => {
    const second = Promise.withResolvers<string>();
    const { value } = await play(
      `return pipeline(["slow", "fast"], (x) => agent(x), (_, x) => agent(x + "2"))`,
      {
        agent({ prompt }) {
          if (prompt === "fast2") second.resolve("late");
          return prompt === "slow" ? second.promise : prompt;
        },
      },
    );

    expect(value).toEqual(["slow2", "fast2"]);
  });

  test("an agent is in the present phase unless it names another, and log takes any value", async () => {
    const { calls, logs, phases } = await play(
      `phase("One"); await agent("a"); await agent("b", { phase: "Two", label: 7 });
       log({ a: 1 }); log(3); log(undefined); console.log("x", [1]);`,
    );

    expect(calls.map(({ options }) => options)).toEqual([{ phase: "One" }, { phase: "Two", label: "7" }]);
    expect(phases).toEqual(["One"]);
    expect(logs).toEqual(['{"a":1}', "3", "undefined", "x [1]"]);
  });

  test.for([["text"], [[1, 2]], [{ a: null }], [0], [undefined]])("args may be %j", async ([args]) => {
    expect((await play("return { args, kind: typeof args }", { args })).value).toEqual({
      args,
      kind: typeof args,
    });
  });

  test("undefined and Infinity are treated as JSON treats them", async () => {
    const { value, calls } = await play(
      `await agent("a", { model: undefined, label: null, effort: Infinity });
       return { a: undefined, b: Infinity, c: [undefined] };`,
    );

    expect(calls[0].options).toEqual({});
    expect(value).toEqual({ b: null, c: [null] });
    expect((await play("")).value).toBeNull();
  });

  test("text keeps every character on its way in and out", async () => {
    const text = "a\u0000b \u2028 😀 汉 \ud83d";
    const { value, calls } = await play("return [args, await agent(args)]", {
      args: text,
      agent: () => text,
    });

    expect([value, calls[0].prompt]).toEqual([[text, text], text]);
  });

  test("a script may declare the dialect's names again, and read its own meta", async () => {
    const source = `export const meta = { name: "n", description: "d" }
      const args = 1, budget = 2; let phase = 3; function workflow() {}
      return [meta.name, args, budget, phase]`;

    expect((await play(source)).value).toEqual(["n", 1, 2, 3]);
  });

  test("budget follows the run, and counts the agents that were just asked for", async () => {
    let spent = 100;
    const { value } = await play(
      `const before = [budget.total, budget.spent(), budget.remaining(), String(budget.cost.remaining())];
       const asked = [agent("a"), agent("b")];
       const left = budget.agents.remaining();
       await Promise.all(asked);
       return [before, left, budget.remaining(), budget.agents.remaining(), workflow.level];`,
      {
        allowance: () => ({ tokens: { total: 1000, spent }, agents: { total: 10, spent: 1 } }),
        agent: () => `${(spent += 50)}`,
      },
    );

    expect(value).toEqual([[1000, 100, 900, "Infinity"], 7, 800, 7, "high"]);
  });

  test("agent.settled tells how an agent ended", async () => {
    const { value } = await play(`return agent.settled("a")`, { agent: () => null });

    expect(value).toEqual({ outcome: "failed", value: null, text: "", cause: "it failed", id: "agent-1" });
    expect(
      (await play(`return agent.settled("a")`, { agent: () => new HandedBack("half") })).value,
    ).toMatchObject({ outcome: "cut", value: "half" });
  });

  test("workflow() runs a saved script with its own args, one level deep", async () => {
    const project = await mkdtemp(join(tmpdir(), "workflow-"));
    onTestFinished(() => rm(project, { recursive: true }));
    await mkdir(join(project, "workflows"));
    await writeFile(join(project, "workflows/inner.js"), `phase("Inner"); return agent("inner " + args)`);
    await writeFile(join(project, "workflows/deep.js"), `\nreturn workflow("inner")`);

    const { value, calls } = await play(
      `phase("Outer"); return [await workflow("inner", "x"), await agent("outer " + args)]`,
      { project, args: "y" },
    );

    expect(value).toEqual(["re: inner x", "re: outer y"]);
    expect(calls.map(({ options }) => options.phase)).toEqual(["Inner", "Outer"]);
    expect((await play(`return workflow("deep")`, { project })).error).toMatch(
      /one level deep.*\(deep, line 2\)/,
    );
  });

  test("a nested script's globalThis has its own args, and shares every other name", async () => {
    const project = await mkdtemp(join(tmpdir(), "workflow-"));
    onTestFinished(() => rm(project, { recursive: true }));
    await mkdir(join(project, "workflows"));
    await writeFile(
      join(project, "workflows/inner.js"),
      `args ??= "default"; await agent("wait"); return [globalThis.args, this.args, shared]`,
    );

    const { value } = await play(
      `globalThis.shared = 1;
       return [...await Promise.all([workflow("inner", "x"), workflow("inner")]), globalThis.args]`,
      { project, args: "outer" },
    );

    expect(value).toEqual([["x", "x", 1], ["default", "default", 1], "outer"]);
  });

  test("timers fire in order, can be cleared, and do not outlast the script", async () => {
    const { value } = await play(
      `const heard = [], began = Date.now();
       setTimeout((word) => heard.push(word), 1, "first");
       clearTimeout(setTimeout(() => heard.push("cleared"), 1));
       await new Promise((resolve) => setTimeout(resolve, 200));
       const late = new Promise((resolve) => setTimeout(resolve, 1e12, "late"));
       return [heard, Date.now() - began >= 190, await Promise.race([agent("a"), late])]`,
    );

    expect(value).toEqual([["first"], true, "re: a"]);
  });

  test.for([
    ["agent()", "needs a prompt"],
    ["agent('a', { shema: {} })", 'no option "shema"'],
    ["agent('a', { model: {} })", '"model" of agent() must be a string'],
    ["agent('a', { schema: { type: 'array' } })", "root must be"],
    ["agent('a', { schema: { properties: { a: { type: 'text' } } } })", "cannot be used"],
    ["agent('a', { stallMs: 'soon' })", '"stallMs" of agent() must be a number'],
    ["parallel([1])", "item 0 is not a function"],
    ["pipeline([1])", "at least one stage"],
    ["pipeline(Array(4097).fill(0), (x) => x)", "4096 at most"],
    ["phase('')", "needs a title"],
    ["workflow('missing')", "no workflow"],
  ])("%s ends the script, also from inside parallel", async ([code, message]) => {
    const { error, calls } = await play(`\nreturn parallel([() => ${code}])`);

    expect(error).toContain(message);
    expect(error).toContain("line 2");
    expect(calls).toEqual([]);
  });

  test("the language and its library answer as in V8", async () => {
    const code = `[
      ["b", "A", "a10", "a9", "é"].sort((a, b) => a.localeCompare(b, undefined, { numeric: true })),
      ["b", "a", "C"].sort(new Intl.Collator("en").compare),
      (1234567.891).toLocaleString("en-US"), new Intl.NumberFormat("de", { style: "percent" }).format(0.5),
      new Date(0).toLocaleDateString("en-GB", { timeZone: "UTC" }), new Intl.ListFormat("en").format(["a", "b"]),
      Intl.DateTimeFormat("en", { timeZone: "UTC" }).format(new Date(0)),
      [...new Intl.Segmenter().segment("a😀")].map((part) => part.segment),
      Object.groupBy([1, 2, 3], (n) => n % 2), [...new Set([1, 2]).union(new Set([3]))], [3, 1].toSorted(),
      [1, 2].values().map((n) => n * 2).toArray(), "a-b".replaceAll("-", "+"), /(?<x>\\p{L})/u.exec("1é").groups.x,
      typeof Date.now(), typeof Math.random(), typeof Promise.withResolvers, typeof process, typeof require,
      await Array.fromAsync([Promise.resolve(1)]), typeof Error.captureStackTrace, typeof console.table,
      ((url) => [url, url.hostname, url.pathname, url.searchParams.get("q")])(new URL("../b?q=1", "https://A.example/x/y")),
      ((all) => [structuredClone(all), structuredClone(all).list === all.list])({ list: [{ at: new Date(0) }] }),
    ]`;
    const expected = await runInNewContext(`(async () => JSON.stringify(${code}))()`, {
      URL,
      structuredClone,
    });

    expect(await play(`return ${code}`)).toMatchObject({ error: undefined, value: JSON.parse(expected) });
  });
});

describe("schemas", () => {
  const attempt = async (schema: object, result: unknown) =>
    (await play(`return agent.settled("a", { schema: args })`, { args: schema, agent: () => result })).value;
  const object = (field: object, rest = {}) => ({ type: "object", properties: { a: field }, ...rest });

  test.for([
    ["a bare enum", object({ enum: ["x", 1] }), 1, "y"],
    ["bounds", object({ type: "number", minimum: 1, maximum: 5 }), 5, 6],
    ["a list of types", object({ type: ["string", "null"] }), null, 3],
    ["a reference", object({ $ref: "#/$defs/n" }, { $defs: { n: { type: "integer" } } }), 1, 1.5],
    ["a pattern that is not Unicode-safe", object({ pattern: "^a\\_b$" }), "a_b", "ab"],
    ["a draft 2020 tuple", object({ prefixItems: [{ type: "string" }] }), ["a"], [1]],
    [
      "a draft 7 tuple",
      object({ items: [{ type: "string" }] }, { $schema: "http://json-schema.org/draft-07/schema#" }),
      ["a"],
      [1],
    ],
    ["a draft 4 bound", object({ minimum: 1, exclusiveMinimum: true }), 2, 1],
    ["a format and an unknown keyword", object({ type: "string", format: "uri", hint: 1 }), "a", 1],
    ["a decimal step", object({ multipleOf: 0.1 }), 0.3, 0.35],
  ] as const)("%s is checked", async ([, schema, good, bad]) => {
    expect(await attempt(schema, { a: good })).toMatchObject({ value: { a: good } });
    expect(await attempt(schema, { a: bad })).toMatchObject({
      value: null,
      cause: expect.stringMatching(/^\/a/),
    });
  });

  const finding = {
    type: "object",
    properties: { verdict: { enum: ["confirmed", "refuted"] }, evidence: { type: "string" } },
    required: ["verdict"],
  };
  const list = object(
    { type: "array", items: { $ref: "#/$defs/finding" } },
    { required: ["a"], $defs: { finding } },
  );
  const meant = { a: [{ verdict: "confirmed" }] };

  test.for([
    ["a list as JSON text", { a: JSON.stringify(meant.a) }],
    ["an object as JSON text", { a: [JSON.stringify(meant.a[0])] }],
    ["the whole as JSON text", JSON.stringify(meant)],
    ["a wrapper key", { arguments: meant }],
    ["a field that wraps the whole", { a: meant }],
    ["null for an optional field", { a: [{ verdict: "confirmed", evidence: null }] }],
    ["another letter case", { a: [{ verdict: "Confirmed" }] }],
    ["all at once", { input: JSON.stringify({ a: '[{"verdict":"CONFIRMED","evidence":null}]' }) }],
  ])("%s is taken", async ([, given]) => {
    expect((await attempt(list, given)).value).toEqual(meant);
  });

  test.for([
    ["null for a required list", list, { a: null }],
    ["null in a list", list, { a: [null] }],
    ["one item for a list", list, { a: JSON.stringify(meant.a[0]) }],
    ["broken JSON", list, { a: '[{"verdict":"confirmed"}' }],
    ["another word", list, { a: [{ verdict: "confirm" }] }],
    ["a wrapper beside another key", list, { result: meant, error: "I could not finish" }],
    ["two wrappers", list, { result: { result: meant } }],
    ["a word that fits two", object({ enum: ["mb", "MB"] }), { a: "Mb" }],
    ["a number as text", object({ type: "number" }), { a: "1" }],
    ["a wrong field that holds an object", object({ type: "string" }), { a: { b: 1 } }],
  ])("%s is refused", async ([, schema, given]) => {
    expect(await attempt(schema, given)).toMatchObject({ outcome: "failed", value: null });
  });

  test("what is valid as it came is not changed, also beside a field that is mended", async () => {
    const branch = (kind, note) => ({ properties: { kind: { const: kind }, note: { type: note } } });
    const union = object({ anyOf: [branch("x", "string"), branch("y", "null")] });

    for (const given of [{ a: "[1]" }, { a: null }, { arguments: { a: [1] } }])
      expect((await attempt(object({ type: ["array", "string", "null"] }), given)).value).toEqual(given);
    expect((await attempt(union, { a: { kind: "Y", note: null } })).value).toEqual({
      a: { kind: "y", note: null },
    });
  });

  test("a pattern that would run for years fails that result alone", async () => {
    const result = await attempt(object({ pattern: "^(a+)+$" }), { a: `${"a".repeat(80)}!` });

    expect(result).toMatchObject({
      outcome: "failed",
      cause: expect.stringContaining("took over 3 seconds"),
    });
  });
});

describe("limits", () => {
  test.concurrent.for([
    [
      "a loop that swallows every error",
      "for (;;) try { await null; log('x'); for (;;); } catch {}",
      "5 seconds",
    ],
    ["a wait for nothing", "await new Promise(() => {})", "can never finish"],
    ["one huge buffer", "await parallel([() => new ArrayBuffer(4e8)]); return 1", "out of memory"],
    [
      "memory that fills up",
      "const a = []; try { for (;;) a.push(new ArrayBuffer(1e7)) } catch {} return 1",
      "256 MB",
    ],
    ["a string that doubles", "let text = 'x'; for (;;) text += text", "out of memory"],
    ["endless recursion", "const f = () => f() + 1; f()", "stack overflow"],
    ["require", "require('node:fs')", "no Node.js"],
    ["import()", "await import('node:fs')", "no Node.js"],
    ["a way out through a constructor", "await agent.constructor('return process.pid')()", "no Node.js"],
    ["a built-in function that never returns", "[].includes.call({ length: 2 ** 53 }, 1)", "5 seconds"],
    ["an interval", "setInterval(() => {}, 1)", "no timer but setTimeout"],
    ["a timer that throws", "await new Promise(() => setTimeout(() => missing()))", "missing"],
    ["timers without end", "for (;;) setTimeout(() => {}, 1e6)", "10000 timers"],
    ["a circular result", "const a = {}; a.a = a; return a", "cannot be written as JSON"],
    ["a huge result", "return 'x'.repeat(16e6)", "limit is 16000000"],
  ])("%s ends the script with its cause", { timeout: 120_000 }, async ([, code, message], { expect }) => {
    const { error, calls } = await play(`await agent("first"); ${code}`);

    expect(error).toContain(message);
    expect(calls).toHaveLength(1);
  });

  test("a loop that keeps asking for agents past the run's limit fails", async () => {
    const { error, calls } = await play(`for (;;) await agent("again")`, {
      allowance: { agents: { total: 3, spent: 0 } },
    });

    expect(error).toContain("1000 more agents after the run had reached a limit");
    expect(calls).toHaveLength(3);
  });

  test("a loop that ignores every rejection fails too", async () => {
    const loop = `for (;;) await agent("again", { access: "copy" }).catch((error) => { if (!/access/.test(error)) throw error })`;

    expect((await play(loop, { access: ["read"] })).error).toContain(
      "1000 calls of this script have been rejected",
    );
  });

  test.for([
    ["a script", `const began = Date.now(); while (Date.now() - began < 1500); return "ok"`],
    [
      "a check",
      `await agent("a", { schema: { properties: { a: { not: { pattern: "^(a+)+$" } } } } }).then((r) => r.a); return "ok"`,
    ],
  ])("a sleep of the machine does not count against %s", { timeout: 120_000 }, async ([, code], context) => {
    if (process.platform === "win32") context.skip("Windows has no SIGSTOP");
    const program = `
      const { play } = await import(${JSON.stringify(new URL("../support/workflow.ts", import.meta.url))});
      const agent = () => (setTimeout(() => process.send("computing"), 30), { a: "a".repeat(24) + "!" });
      const first = ${JSON.stringify(code.includes("agent") ? "" : 'await agent("first");')};
      console.log(JSON.stringify(await play(first + ${JSON.stringify(code)}, { agent })));
      process.disconnect();`;
    const child = execa(process.execPath, ["--input-type=module", "--eval", program], { ipc: true });

    await child.getOneMessage();
    process.kill(child.pid, "SIGSTOP");
    await delay(6_000);
    process.kill(child.pid, "SIGCONT");

    expect(JSON.parse((await child).stdout)).toMatchObject({ type: "returned", value: "ok" });
  });

  test("a stop ends a script that is computing", async () => {
    const stop = new AbortController();
    const agent = () => (setTimeout(() => stop.abort(), 20), "ok");

    expect((await play(`await agent("a"); for (;;);`, { signal: stop.signal, agent })).type).toBe("stopped");
  });
});
