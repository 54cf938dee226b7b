/** What the page is told of a review: by the session's log, and when it asks. */
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gate, play, workflow } from "../../scripts/support/cast.ts";
import { sourceFile } from "../../scripts/support/repository.ts";
import { reviewer } from "../../scripts/support/reviewer.ts";
import { lineOf, readRequest } from "../../src/host/review/request.ts";
import { onBranch } from "../support/scenario/branch.ts";
import { boot, until } from "../support/scenario/dsh.ts";

/** DSH's connection, as far as the plugin uses it. `before` is for `boot`. */
function channel() {
  let call;
  const connection = { rpc: { handle: (_, handler) => (call = handler) } };
  return {
    before: (ctx) => ctx.provide("connection", connection),
    ask: async (chat, method, params = {}) =>
      JSON.parse(JSON.stringify((await call(method, { sessionId: chat.root.id, run: 1, ...params })).value)),
  };
}

async function scripted(...calls) {
  const { before, ask } = channel();
  const dsh = await boot(play(calls.map((call) => [call])), { before });
  await dsh.command("/ultracode high");
  await dsh.say("go");
  return Object.assign(dsh, { ask: (...question) => ask(dsh, ...question) });
}

const returning = (lists) => workflow("return args", { confirmed: [], refuted: [], unchecked: [], ...lists });
const many = (count) =>
  workflow(
    `return { refuted: [], unchecked: [], confirmed: Array.from({ length: args }, (_, n) =>
      ({ claim: "Claim " + n, severity: "high", file: "a.js", line: n + 1, evidence: "See it. ".repeat(50) })) }`,
    count,
  );
const sizeOf = (sent) => Buffer.byteLength(JSON.stringify(sent));
const recordsIn = ({ root }) =>
  JSON.stringify(root.session.events).split('\\"type\\":\\"findings\\"').length - 1;

test("2,000 findings send a page no more than twice the bytes of 50, and each can be fetched", async () => {
  async function bytesOf(count) {
    await using dsh = await scripted(many(count));
    const first = await dsh.ask("findings");
    const { rows } = await dsh.ask("findings", { from: count - 1 });
    const body = await dsh.ask("finding", { key: rows[0].key });
    expect([first.counts.open, first.rows.length, body.claim]).toEqual([count, 50, `Claim ${count - 1}`]);
    expect(JSON.stringify(first)).not.toContain("See it.");
    return [dsh.root.session.events, dsh.view("ultracodeRun"), [first, body]].map(sizeOf);
  }
  const few = await bytesOf(50);
  for (const [index, bytes] of (await bytesOf(2000)).entries()) expect(bytes).toBeLessThan(2 * few[index]);
});

test("the built-in review's view and answers are as small with 2,000 findings and their checkers", async () => {
  async function bytesOf(count) {
    const { before, ask } = channel();
    const code = Array.from(
      { length: 2000 },
      (_, n) => `${n % (2000 / count) === 0 ? "BUG" : "run"}(${n});\n`,
    ).join("");
    await using branch = await onBranch({ "a.js": code }, { before, config: { maxWorkflowAgents: 500 } });
    branch.cast.judge = undefined;
    const { view, jobs } = await branch.run("review");
    await branch.crash();

    const first = await ask(branch.dsh, "findings");
    const [last] = (await ask(branch.dsh, "findings", { from: count - 1 })).rows;
    const body = await ask(branch.dsh, "finding", { key: last.key });
    const members = await ask(branch.dsh, "members");
    expect([first.counts.confirmed, view.totals.counts.done]).toEqual([count, jobs.length]);
    expect(new Set(members.map(({ id }) => id))).toEqual(
      new Set(jobs.map(({ request }) => request.sessionId)),
    );
    expect(await ask(branch.dsh, "members", { id: body.check.agent })).toMatchObject([{ phase: "Check" }]);
    expect(await ask(branch.dsh, "members", { run: 2 })).toBe(null);
    // Until the run ends, its view has no findings.
    return [view, { ...view, findings: undefined }, [first, body]].map(sizeOf);
  }
  const few = await bytesOf(50);
  for (const [index, bytes] of (await bytesOf(2000)).entries()) expect(bytes).toBeLessThan(2 * few[index]);
}, 180_000);

test("an unchecked critical claim comes before 55 low findings, and a failed angle is no finding", async () => {
  const confirmed = Array.from({ length: 55 }, (_, n) => ({ claim: `Typo ${n}`, severity: "low" }));
  const unchecked = [
    { angle: "security", reason: "agent failed" },
    { id: "1 --test x", claim: "It leaks.", severity: "critical" },
  ];
  await using dsh = await scripted(
    returning({ confirmed, unchecked }),
    returning({ confirmed: [{ claim: "Odd." }] }),
  );

  const { counts, rows } = await dsh.ask("findings");
  expect(counts).toMatchObject({ open: 2, low: 55, gaps: 1, confirmed: 56, unchecked: 1 });
  expect(rows.map(({ claim, id }) => [claim, id])).toEqual([
    ["It leaks.", undefined],
    ["Odd.", undefined],
  ]);
  expect((await dsh.ask("findings", { group: "gaps", language: "zh" })).gaps).toEqual([
    "未查完的角度：security（负责的 Agent 失败了）",
  ]);
  expect(dsh.view("ultracodeRun").findings.items[0].claim).toBe("It leaks.");
});

test("a parameter names no file, and a folder that is gone or spoilt is said to be gone", async () => {
  await using dsh = await scripted(many(60));
  const { run, reviews } = dsh.view("ultracodeRun");
  const file = join(run.folder, reviews[0].file);
  for (const bad of [file, "../1", "__proto__", "length", -1, 0.5, {}, ["0/0"], null]) {
    expect(await dsh.ask("findings", { run: bad })).toBe("gone");
    expect(await dsh.ask("finding", { key: bad })).toBe("gone");
    expect(await dsh.ask("findings", { sessionId: bad })).toBe(null);
    expect((await dsh.ask("findings", { group: bad, from: bad, count: 1e6 })).rows).toHaveLength(50);
    expect(await dsh.ask("reviewLine", { review: bad })).toEqual({});
  }
  writeFileSync(file, "{");
  expect(await dsh.ask("findings")).toBe("gone");
  rmSync(run.folder, { recursive: true });
  expect(await dsh.ask("finding", { key: "0/0" })).toBe("gone");
});

test("a running review shows its parts and what is confirmed, and the log gets its findings once", async () => {
  const { before, ask } = channel();
  const files = Object.fromEntries(
    ["a", "b"].map((name) => [`${name}/x.js`, sourceFile(name, 1700, { 9: `BUG(${name});` })]),
  );
  await using branch = await onBranch(files, { before });
  const { dsh } = branch;
  const [finding, checking] = [gate(), gate()];
  branch.before = (job, request) => {
    const held =
      job.role === "finder" && job.files.includes("b/x.js") ? finding : job.role === "checker" && checking;
    return held ? held.after(reviewer(branch.cast)(request)) : undefined;
  };
  await dsh.command("/ultracode-run review");
  const review = () => dsh.view("ultracodeRun").reviews?.[0];
  await until(() => review()?.parts.read > 0);
  expect(review().parts.read).toBeLessThan(review().parts.total);
  finding.open();
  await until(() => review().parts.read === review().parts.total);
  expect([review().counts.unchecked, (await ask(dsh, "findings")).rows, recordsIn(dsh)]).toEqual([2, [], 0]);
  checking.open();
  await dsh.rest();
  expect([(await ask(dsh, "findings")).rows.length, recordsIn(dsh)]).toEqual([2, 1]);
});

test("a finding keeps its code as it was reviewed, with no credential, also after a restart", async () => {
  const secret = Array.from({ length: 6 }, (_, n) => `MIIEvQ${n}IBADANBgkqhkiG9w0BAQEFAASC`);
  const code = ["const key = `-----BEGIN PRIVATE KEY-----", ...secret, "`;", "BUG();", "done();", ""];
  const { before, ask } = channel();
  await using branch = await onBranch({ "a.js": code.join("\r\n"), "yarn.lock": "x\n" }, { before });
  const { confirmed, view } = await branch.run("review --base main");
  branch.write({ "a.js": "mended();\n" });
  await branch.crash();

  expect((await ask(branch.dsh, "finding", { key: confirmed[0].id })).code).toEqual({
    first: 6,
    lines: ["[hidden]", "[hidden]", "`;", "BUG();", "done();"],
  });
  expect(await ask(branch.dsh, "unreadFiles", { review: 0 })).toEqual([
    { path: "yarn.lock", status: "skipped", reason: "a lock file" },
  ]);
  expect(await ask(branch.dsh, "reviewLine")).toEqual({ line: "--base main --depth high" });
  expect(readFileSync(join(view.run.folder, "report.json"), "utf8")).not.toContain("done();");
});

test("each review of a script is shown, and a finding that two of them have is listed once", async () => {
  const { before, ask } = channel();
  const script = `await workflow("review", "--path a.js"); await workflow("review", "--path *.js"); return 1;`;
  await using branch = await onBranch({ "a.js": "BUG(1);\n", "b.js": "BUG(2);\n" }, { before });
  branch.write({
    ".dsh/workflows/both.js": `export const meta = { name: "both", description: "x" };\n${script}`,
  });
  const { view } = await branch.run("both");
  const { rows } = await ask(branch.dsh, "findings");
  expect([view.reviews.length, rows.map(({ file }) => file)]).toEqual([2, ["a.js", "b.js"]]);
  expect(await ask(branch.dsh, "reviewLine", { review: 0 })).toEqual({ line: "--path a.js --depth high" });

  await branch.dsh.command(`/ultracode-run dismiss ${rows[0].id}`);
  await until(() => branch.dsh.view("ultracodeRun").run.dismissedIds);
  expect(await ask(branch.dsh, "confirmedIds")).toEqual([rows[1].id]);
  expect((await ask(branch.dsh, "findings")).counts).toMatchObject({ open: 1, dismissed: 1 });
});

test.each([
  { task: '--all "x"\nand more' },
  { paths: ["my dir\\", 'a" --all "b', "--fresh"], angles: ["it's “odd”", "a=b"] },
  { commit: "HEAD~2..HEAD", fresh: true, depth: "ultra", failOn: "high", out: "C:\\my out\\" },
])("Review again asks for the same as %j", (args) => {
  const request = readRequest(args, { isTyped: true });
  expect(readRequest(lineOf(request), { isTyped: true, level: "ultra" })).toEqual(request);
});

test("a page is sent no run view for each of a review's agents", async () => {
  const views = [];
  const before = (ctx) =>
    ctx.on("agent/turn-stopping", ({ agent }) => {
      if (agent.session.header.parentSession)
        views.push(ctx.sessionProjections.snapshot(agent.session).values.ultracodeRun);
    });
  await using branch = await onBranch({ "a.js": "BUG\n" }, { before });

  const { view, jobs } = await branch.run("review");

  expect(view.complete).toBe(true);
  expect(views).toEqual(jobs.map(() => null));
});
