import { appendFileSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { CASES, idOf } from "../../scripts/eval/cases.ts";
import { Journal } from "../../scripts/eval/journal.ts";
import { Meter } from "../../scripts/eval/meter.ts";
import { asProject, commitChange } from "../../scripts/eval/releases.ts";
import { comparison } from "../../scripts/eval/report.ts";
import { findingsIn } from "../../scripts/eval/routes.ts";
import { scoreOf } from "../../scripts/eval/score.ts";
import { runTrials } from "../../scripts/eval/trials.ts";
import { failure, gate } from "../../scripts/support/cast.ts";
import { startModel } from "../../scripts/support/model.ts";
import { git } from "../../scripts/support/repository.ts";
import { until } from "../../scripts/support/until.ts";

function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), "evaluation-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("there are twelve bugs and four clean changes", () => {
  expect([CASES.filter(({ bug }) => bug).length, CASES.filter(({ bug }) => !bug).length]).toEqual([12, 4]);
});

test("the agents' repository has the two releases, without what tells of the change", () => {
  const release = (version, more) =>
    asProject({ "package.json": JSON.stringify({ version }), "index.js": version, ...more });
  const telling = { "HISTORY.md": "", "CHANGELOG.md": "", "dist/all.js": "", "test/a.js": "", "test.js": "" };
  const folder = newFolder();
  commitChange(folder, {
    before: release("1", { "gone.js": "", ...telling }),
    after: release("2", telling),
    mended: release("3", { "later.js": "" }),
  });
  expect(readdirSync(folder).sort()).toEqual([".git", ".gitignore", "index.js", "package.json"]);
  expect(git(folder, "diff", "--name-status", "main")).toBe("D\tgone.js\nM\tindex.js\nM\tpackage.json\n");
  expect(git(folder, "log", "--all", "--format=%s")).toBe("Change\nStart\n");
});

describe("scoring", () => {
  const bug = { places: [{ file: "a.js", from: 10, to: 12 }], test: "" };
  const releases = { after: { "a.js": "bad" }, mended: { "a.js": "good" } };
  /** A command's exit codes with the bug and without it. Any other command tells the two apart. */
  const CODES = { fails: [1, 1], passes: [0, 0], hangs: [null, 0] };
  const codeOf = ({ command, files }) => (CODES[command] ?? [1, 0])[Number(files["a.js"] === "good")];
  const run = async (jobs) => jobs.map((job) => ({ exitCode: codeOf(job) }));
  const score = (attempt) => scoreOf(bug, releases, attempt, run);
  const finding = (command, line = 10) => ({ file: "a.js", line, proof: { command, files: {} } });

  test.for([
    ["a.js", 6, false],
    ["a.js", 7, true],
    ["a.js", 15, true],
    ["a.js", 16, false],
    ["a.js", undefined, false],
    ["b.js", 10, false],
  ])("a finding at %s:%s finds the bug: %s", async ([file, line, found]) => {
    expect(await score({ findings: [{ file, line }] })).toEqual({ found, reproduced: false, fixed: false });
  });

  test("a proof counts only at the bug's place, and if it fails with the bug and passes without it", async () => {
    const wrong = [finding("fails"), finding("passes"), finding("hangs"), finding("tells", 99)];
    expect((await score({ findings: wrong })).reproduced).toBe(false);
    expect((await score({ findings: [...wrong, finding("tells")] })).reproduced).toBe(true);
  });

  test("a fix counts only if the hidden test passes on it", async () => {
    expect((await score({ fixed: { "a.js": "good" } })).fixed).toBe(true);
    expect((await score({ fixed: { "a.js": "other" }, findings: [finding("tells")] })).fixed).toBe(false);
  });

  test("on a clean change, critical and high findings count", async () => {
    const findings = ["critical", "high", "medium", "low"].map((severity) => ({ severity }));
    expect(await scoreOf(undefined, releases, { findings })).toEqual({ serious: 2 });
  });

  test("an agent's list is read in the forms that models write, and an unreadable one is no empty one", () => {
    const list = [
      { file: "C:\\work\\lib\\a.js", line: "10-12", severity: " High" },
      { file: "./a.js" },
      null,
    ];
    expect(findingsIn(`\uFEFF${JSON.stringify({ findings: list })}`, "C:\\work", {})).toMatchObject([
      { file: "lib/a.js", line: 10, severity: "high" },
      { file: "a.js" },
    ]);
    expect(["[]", "No bugs.", "{}"].map((text) => findingsIn(text, "/", {}))).toEqual([
      [],
      undefined,
      undefined,
    ]);
  });

  test("the totals leave out a case that one route has not finished", () => {
    const result = (id, route, score) => ({
      case: id,
      route,
      score,
      dollars: 0.25,
      seconds: 2,
      findings: [],
    });
    const results = [
      result("a", "plain", { found: true, reproduced: true, fixed: false }),
      result("a", "review", { found: false, reproduced: false, fixed: true }),
      result("clean", "plain", { serious: 2 }),
      result("clean", "review", { serious: 0 }),
      result("b", "plain", { found: true, reproduced: true, fixed: true }),
    ];
    expect(comparison(results, ["plain", "review"]).split("\n").slice(2, 4)).toEqual([
      "| One plain agent | 1 of 1 | 1 of 1 | 0 of 1 | 2 in 1 | $0.500 | 4 s | 0 | 0 |",
      "| `review` and `fix` | 0 of 1 | 0 of 1 | 1 of 1 | 0 in 1 | $0.500 | 4 s | 0 | 0 |",
    ]);
  });
});

describe("the meter", () => {
  const KEY = "sk-the-real-key";
  /** At Flash's price the longest reply costs $0.0768. */
  const LONGEST = { usage: { fresh: 0, cached: 0, output: 64_000 } };
  const ask = (meter, path = "/v1/messages") =>
    fetch(meter.url + path, {
      method: "POST",
      headers: { "x-deepseek-harness-session-id": "agent" },
      body: JSON.stringify({ model: "deepseek-flash", max_tokens: 256_000, messages: [] }),
    }).then(async (response) => ({ status: response.status, text: await response.text() }));
  const meterFor = ({ url }, limit, onSpend = () => {}) => Meter.start({ url, key: KEY }, limit, onSpend);

  async function provider(answer) {
    const server = createServer(answer);
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => server.close().closeAllConnections());
    return { url: `http://127.0.0.1:${server.address().port}` };
  }

  test.for(["/v1/messages", "/chat/completions"])("it counts what %s reports", async (path) => {
    await using model = await startModel(() => "Hi.", {
      usage: { fresh: 1000, cached: 50_000, output: 2000 },
    });
    await using meter = await meterFor(model, 1);
    expect((await ask(meter, path)).text).toContain("Hi.");
    await meter.settle();
    expect(meter.spent).toBeCloseTo(0.0003 + 0.0003 + 0.0024, 9);
    expect(model.requests[0].maxTokens).toBe(64_000);
  });

  test("the longest replies to many requests at once stay within the limit", async () => {
    await using model = await startModel(() => "Long.", LONGEST);
    await using meter = await meterFor(model, 0.25);
    const answers = await Promise.all(Array.from({ length: 8 }, () => ask(meter)));
    await meter.settle();
    expect(answers.filter(({ status }) => status === 402)).toHaveLength(5);
    expect([model.requests.length, meter.isCapped]).toEqual([3, true]);
    expect(meter.spent).toBeCloseTo(3 * 0.0768, 9);
  });

  test("a request is booked before it is sent, and one with no room waits for the others", async () => {
    const held = gate();
    let booked = 0;
    await using model = await startModel(() => held.after("Short."));
    await using meter = await meterFor(model, 0.1, (dollars) => (booked += dollars));
    const answers = Promise.all([ask(meter), ask(meter), ask(meter)]);
    await until("the first request", () => model.requests.length > 0);
    expect(booked).toBeGreaterThan(0.0768);
    held.open();
    expect((await answers).map(({ status }) => status)).toEqual([200, 200, 200]);
    await meter.settle();
    expect(booked).toBeLessThan(0.001);
  });

  test("a reply with no usage counts at the most that it could cost", async () => {
    await using meter = await meterFor(await provider((_, response) => response.end("data: {}\n\n")), 1);
    await ask(meter).catch(() => "The meter hangs up.");
    await expect(meter.settle()).rejects.toThrow("without its usage");
    expect(meter.spent).toBeGreaterThan(0.0768);
  });

  test("the provider gets the key, and an error that repeats it passes on without it", async () => {
    const echo = await provider(({ headers }, response) =>
      response.writeHead(401).end(`Bad ${headers["x-api-key"]}`),
    );
    await using meter = await meterFor(echo, 1);
    expect((await ask(meter)).text).toContain("Bad [hidden]");
    await expect(meter.settle()).rejects.toThrow("The provider failed: HTTP 401 Bad [hidden]");
    expect(meter.spent).toBe(0);
  });

  test("a failure that a retry has mended does not spoil the trial", async () => {
    await using model = await startModel(({ step }) => (step === 0 ? failure(503) : "Hi."));
    await using meter = await meterFor(model, 1);
    expect([(await ask(meter)).status, (await ask(meter)).status]).toEqual([503, 200]);
    await expect(meter.settle()).resolves.toBeUndefined();
  });
});

describe("continuing", () => {
  const trials = CASES.slice(0, 4).map((one) => ({ case: one, route: "plain" }));
  const ids = trials.map((trial) => idOf(trial.case));

  /** Each trial costs its whole limit of a dollar. */
  async function evaluate(folder, maxCost, interrupted) {
    await using journal = await Journal.open(folder, { model: "flash" });
    const ran = [];
    const left = await runTrials(trials, journal, { trialCost: 1, maxCost }, async (trial) => {
      journal.add({ dollars: 1 });
      if (idOf(trial.case) === interrupted) throw new Error("Interrupted.");
      ran.push(idOf(trial.case));
      return { case: idOf(trial.case), route: trial.route };
    });
    return { ran, left: left.length, spent: journal.spent };
  }

  test("finished trials are not run again, and what an interrupted one cost counts toward the cap", async () => {
    const folder = newFolder();
    await expect(evaluate(folder, 4.5, ids[2])).rejects.toThrow("Interrupted.");
    appendFileSync(join(folder, "journal.jsonl"), '{"resu');

    expect(await evaluate(folder, 4.5)).toEqual({ ran: [ids[2]], left: 1, spent: 4 });
    expect(await evaluate(folder, 5)).toEqual({ ran: [ids[3]], left: 0, spent: 5 });
    expect(await evaluate(folder, 99)).toEqual({ ran: [], left: 0, spent: 5 });
  });

  test("results of other settings are not continued", async () => {
    const folder = newFolder();
    await evaluate(folder, 1);
    await expect(Journal.open(folder, { model: "pro" })).rejects.toThrow("give --out another folder");
  });
});
