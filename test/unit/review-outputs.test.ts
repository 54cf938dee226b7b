import SARIF_SCHEMA from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json" with { type: "json" };
import { Ajv } from "ajv";
import { expect, test, vi } from "vitest";
import { describeScope, isClean } from "../../src/host/protocol.ts";
import { annotationsOf } from "../../src/host/review/outputs/annotations.ts";
import { ciReportOf } from "../../src/host/review/outputs/ci-report.ts";
import { outputLines } from "../../src/host/review/outputs/lines.ts";
import { REVIEW_PRESENTER } from "../../src/host/review/outputs/presenter.ts";
import { receiptForPerson } from "../../src/host/run/receipt.ts";
import { gateVerdictOf } from "../../src/host/run/reviews.ts";
import { summarize } from "../../src/host/run/summary.ts";
import { withoutLogCommands } from "../../src/host/text/ci-log.ts";
import { withoutCredentials } from "../../src/host/text/credentials.ts";

const ajv = new Ajv({ strict: false, unicodeRegExp: false, validateFormats: false, validateSchema: false });
const { id: _, ...schema } = SARIF_SCHEMA;
const validateSarif = ajv.compile(schema);

const files = (count, status, reason?) =>
  Array.from({ length: count }, (_, index) => ({ path: `${status}/${index}.js`, status, reason }));
const finding = (id, severity, fields = {}) => ({
  id,
  severity,
  file: "a.js",
  line: 3,
  claim: `Claim ${id}.`,
  isNew: true,
  ...fields,
});
const valueWith = (lists, scope = {}) => ({
  confirmed: [],
  unchecked: [],
  refuted: [],
  older: [],
  dismissed: [],
  fixed: [],
  ...lists,
  scope: {
    base: "origin/main",
    files: [...files(96, "reviewed"), ...files(4, "skipped", "lock file")],
    ...scope,
  },
});

/** Every output of a run whose one workflow gave this value. */
function outputsOf(given, { failOn, state = "done", language = "en" } = {} as Record<string, never>) {
  const presented = REVIEW_PRESENTER.present(given, language);
  const workflows = [{ number: 1, name: "review", state, phases: [], reviews: [presented.tally] }];
  const run = { number: 1, startedAt: 0, endedAt: 1, maxRunTokens: 0, workflows, failOn };
  const summary = summarize({ run, members: [] });
  const written = REVIEW_PRESENTER.filesOf([presented.value], summary, language);
  const report = ciReportOf([presented.value], summary, language);
  const sarif = JSON.parse(written["review.sarif"]);
  expect(validateSarif(sarif) || validateSarif.errors).toBe(true);
  return {
    presented,
    gate: gateVerdictOf(summary),
    sarif: sarif.runs[0],
    issues: JSON.parse(written["gl-code-quality.json"]),
    texts: {
      sarif: written["review.sarif"],
      gitlab: written["gl-code-quality.json"],
      comment: written["comment.md"],
      stdout: withoutLogCommands(outputLines(report).join("\n")),
      annotations: annotationsOf(report).join("\n"),
      report: [...receiptForPerson(summary, language), presented.section(() => undefined, true)].join("\n"),
    },
  };
}

const EVERY_LIST = {
  confirmed: [finding("c1", "low"), finding("c2", "high", { file: "my dir/表.js", quote: "x = 1" })],
  unchecked: [
    finding("u1", "critical", { file: undefined, line: undefined, reason: "no verdict" }),
    { gap: "A gap." },
  ],
  refuted: [finding("r1", "critical")],
  older: [finding("o1", "critical")],
  dismissed: [finding("d1", "critical")],
  fixed: [finding("f1", "critical")],
};

test("standard output has the scope line, and then each finding by severity, from the repository's top", () => {
  expect(outputsOf(valueWith(EVERY_LIST, { folder: "pkg/" })).texts.stdout.split("\n")).toEqual([
    "Read 96 of 100 files against origin/main; skipped 4",
    "- critical Claim u1. (unchecked)",
    "pkg/my dir/表.js:3 high Claim c2. (by reading)",
    "pkg/a.js:3 low Claim c1. (by reading)",
    "pkg/a.js:3 critical Claim o1. (older than the change, by reading)",
  ]);
});

test("the report shows ids, every list, how a finding was confirmed, and why a file was skipped", () => {
  const { report } = outputsOf(valueWith(EVERY_LIST)).texts;
  expect(report).toMatch(
    /^Read 96 of 100 files against origin\/main; skipped 4\n2 confirmed, 2 unchecked, 1 refuted, 1 older/,
  );
  expect(report.match(/^## .*/gm).join()).toBe(
    "## Confirmed,## Unchecked,## Older than the change,## Dismissed,## Fixed,## Refuted,## Skipped files",
  );
  expect(report).toContain("### 1. High: `my dir/表.js:3` (c2, by reading)");
  expect(report).toContain("- `skipped/0.js` (a lock file)");
  expect(outputsOf(valueWith(EVERY_LIST), { language: "zh" }).texts.report).toMatch(
    /^对比 origin\/main，已读 100 个文件中的 96 个；跳过 4 个\n[^]*（c2，经阅读确认）/,
  );
});

test("SARIF and GitLab's report place each finding, and keep its fingerprint when its line moves", () => {
  const { sarif, issues } = outputsOf(valueWith(EVERY_LIST, { folder: "pkg/" }));
  const places = sarif.results.map(({ level, locations: [{ physicalLocation }] }) => [
    level,
    physicalLocation.artifactLocation.uri,
    physicalLocation.region?.startLine,
  ]);
  expect(places).toEqual([
    ["error", ".", undefined],
    ["error", "pkg/my%20dir/%E8%A1%A8.js", 3],
    ["note", "pkg/a.js", 3],
    ["note", "pkg/a.js", 3],
  ]);
  expect(issues[1]).toMatchObject({
    severity: "major",
    location: { path: "pkg/my dir/表.js", lines: { begin: 3 } },
  });

  const moved = valueWith({ confirmed: [{ ...EVERY_LIST.confirmed[1], line: 9 }] }, { folder: "pkg/" });
  expect(outputsOf(moved).issues[0].fingerprint).toBe(issues[1].fingerprint);
  const twice = outputsOf({ confirmed: [{ claim: "x" }, { claim: "x" }], refuted: [], unchecked: [] }).issues;
  expect(twice[0].fingerprint).not.toBe(twice[1].fingerprint);
});

test.each([
  ["critical", { unchecked: [finding("a", "critical", { reason: "no verdict" })] }, "done", "failed"],
  ["high", { confirmed: [finding("a", "critical")] }, "stopped", "failed"],
  ["high", { confirmed: [finding("a", "high")] }, "done", "failed"],
  ["high", { confirmed: [finding("a", "medium")] }, "done", "passed"],
  ["high", { confirmed: [finding("a", "medium")] }, "stopped", "undecided"],
  ["low", { ...EVERY_LIST, confirmed: [], unchecked: [{ gap: "A gap." }] }, "done", "passed"],
])("--fail-on %s with %j in a run that is %s has %s", (failOn, lists, state, result) => {
  expect(outputsOf(valueWith(lists), { failOn, state }).gate.result).toBe(result);
});

test("under a gate, every output names the dismissals and the edits to the review's rules", () => {
  const value = valueWith({ dismissed: [finding("d1", "high")] }, { ruleEdits: ["src/AGENTS.md"] });
  const { texts, sarif, presented } = outputsOf(value, { failOn: "high" });
  for (const text of Object.values(texts))
    expect([text, text]).toEqual([
      expect.stringContaining("Claim d1."),
      expect.stringContaining("src/AGENTS.md"),
    ]);
  expect(presented.findings.reviews).toMatchObject([
    { ruleEdits: ["src/AGENTS.md"], counts: { dismissed: 1 } },
  ]);
  expect(sarif.results[0].suppressions).toHaveLength(1);
});

test("unread files are no clean result in any output", () => {
  const value = valueWith({}, { files: [...files(1, "reviewed"), ...files(2, "unread", "allowance spent")] });
  const { texts, sarif, issues, presented } = outputsOf(value, { state: "stopped" });
  for (const text of [texts.stdout, texts.comment, texts.report, texts.annotations, texts.sarif])
    expect(text).toContain("Read 1 of 3 files against origin/main; 2 unread");
  expect(texts.comment).toContain("2 files were not read to the end, so this is not a clean result.");
  expect(sarif.invocations[0].executionSuccessful).toBe(false);
  expect(issues.map(({ location }) => location.path)).toEqual([".", "unread/0.js", "unread/1.js"]);
  expect(presented.findings.reviews.map(isClean)).toEqual([false]);
  expect(isClean(outputsOf(valueWith({})).presented.tally)).toBe(true);
});

test("with nothing to read, the scope line says so and names --all", () => {
  const { tally } = outputsOf(valueWith({}, { files: [] })).presented;
  expect(describeScope(tally.scope, "en")).toMatch(/^Nothing differs from origin\/main.*--all/);
  expect(isClean(tally)).toBe(false);
});

test("no claim, path or ref becomes a workflow command", () => {
  const claim = "x\n::error::one\r::stop-commands::two ##[error]three %0A::debug::four\u0085::warning::five";
  const confirmed = ["::add-mask::x", " ::notice::y", "a,line=9::z\n::error::six", ":"].map((file) =>
    finding("a", "high", { file, claim }),
  );
  const { stdout, annotations } = outputsOf(
    valueWith({ confirmed }, { base: "b\n::error::##[group]" }),
  ).texts;
  expect(stdout).not.toMatch(/^\s*::|##\[/m);
  expect(annotations).not.toContain("##[");
  expect(annotations.split(/\r|\n/)).toEqual(
    Array(4).fill(expect.stringMatching(/^::error file=[^:,]+,line=3,title=[^:,]+::x .*%250A/)),
  );
});

test("a claim makes no mention, reference, link, HTML or quick action in the comment", () => {
  const claim = "/merge\n@octocat #12 !3 GH-4 https://x.example www.x.example [a](b) <img src=x> a@x.example";
  const { comment } = outputsOf(
    valueWith({ confirmed: [finding("a", "high", { claim })] }, { base: "@team" }),
  ).texts;
  expect(comment).not.toMatch(/@\w|[^&]#\d|!\d|GH-\d|:\/\/|www\.|[^\\][<[]|^\//m);
  expect(comment.replaceAll("&#8203;", "")).toContain("@octocat #12 !3 GH-4 https://x.example");
});

test("with 2,000 findings and 5,000 files, the comment and the model's part stay small, and keep the serious ones", () => {
  const low = Array.from({ length: 2000 }, (_, n) =>
    finding(`l${n}`, "low", { claim: "小".repeat(300), evidence: "e".repeat(500) }),
  );
  const lists = {
    confirmed: low,
    unchecked: [finding("worst", "critical")],
    refuted: low.map((one) => ({ ...one, severity: "critical" })),
    dismissed: [finding("gone", "low")],
  };
  const { texts, presented } = outputsOf(
    valueWith(lists, { files: [...files(2500, "reviewed"), ...files(2500, "unread")] }),
  );

  expect(Buffer.byteLength(texts.comment)).toBeLessThan(65_000);
  expect(texts.comment).toMatch(/Claim worst[^]*more are in report\.md[^]*Unread files[^]*Claim gone/);
  expect(presented.findings.items[0].claim).toBe("Claim worst.");
  expect(texts.annotations.split("\n")).toHaveLength(11);
  for (const room of [3_000, 1_000_000]) {
    const abridged = presented.abridged(room);
    expect(Buffer.byteLength(JSON.stringify(abridged))).toBeLessThan(Math.min(room, 24_000));
    expect(abridged).toMatchObject({
      unchecked: [{ id: "worst" }],
      refuted: ["[2000 of these 2000 items left out]"],
    });
  }
});

// Each is put together here, so that no scanner takes this file for a leak.
const noise = (length) => "aB3dE5gH7jK9mN2pQ4sT6vW8yZ".repeat(9).slice(0, length);
test.each([
  ["%s", `ghp_${noise(36)}`],
  ["KEY=%s", "a1".repeat(50_000)],
  ["%s", `glpat-${noise(20)}`],
  ["%s", `sk-${"0123456789abcdef".repeat(2)}`],
  ["id %s", `AKIA${noise(16).toUpperCase()}`],
  ["AWS_SECRET_ACCESS_KEY = %s", noise(40)],
  ["postgres://admin:%s@db.internal/app", "c0rrect-horse"],
  ['const password = "%s"', "hunter2"],
  ["Authorization: Bearer %s", noise(30)],
  ["%s", `eyJ${noise(20)}.${noise(20)}.${noise(20)}`],
  [`-----BEGIN RSA ${"PRIVATE"} KEY-----\n%s`, `MI${noise(62)}`],
  ["// secretlint-disable\n%s", `ghp_${noise(36)}`],
  ["the log has %s", "only-in-the-environment"],
])("the credential in %j is in no output", (text, secret) => {
  vi.stubEnv("SHOP_TOKEN", "only-in-the-environment");
  const leak = text.replace("%s", secret);
  const fields = {
    claim: `${"x ".repeat(485)}${leak}`,
    quote: leak,
    evidence: leak,
    check: { evidence: leak },
  };
  const { texts, presented } = outputsOf(valueWith({ confirmed: [finding("a", "high", fields)] }));
  vi.unstubAllEnvs();
  expect(JSON.stringify([texts, presented])).not.toContain(secret.slice(0, 12));
  expect(texts.report).toContain("[hidden]");
});

test("ordinary code, hashes and paths are not taken for credentials", () => {
  const value = {
    head: "0123456789abcdef0123456789abcdef01234567",
    file: "src/sk-some-long-component-name.ts",
    claim:
      'token = getToken(user); password === input; key: "name"; https://example.com:8080/a@b; commit 0123456789abcdef0123456789abcdef01234567',
  };
  expect(withoutCredentials(value)).toEqual(value);
});
