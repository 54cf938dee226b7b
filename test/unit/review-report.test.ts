import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findingsOf } from "../../src/host/review/outputs/page.ts";
import { reviewReport } from "../../src/host/review/outputs/report.ts";
import { readReview } from "../../src/host/review/result.ts";
import { play } from "../support/workflow.ts";

const check = { evidence: "node t.js printed 3", agent: "id-1", access: "copy" };
const VALUE = {
  confirmed: [
    { severity: "low", claim: "user_id is logged", evidence: "" },
    {
      severity: "critical",
      file: "src/a.js",
      line: 7,
      claim: "The total is off by one.",
      evidence: "i <= n",
      check,
      otherClaims: [{ claim: "It is not escaped.", line: 8, note: "not checked on its own" }],
    },
  ],
  refuted: [{ severity: "high", file: "b.js", claim: "It leaks.", check: { ...check, access: "read" } }],
  unchecked: [
    { severity: "medium", claim: "It races.", evidence: "two writers", reason: "agent failed" },
    { angle: "security", round: 2, reason: "agent cut" },
    { gap: "Nobody read the migration." },
  ],
};
const report = (value, language = "en") =>
  reviewReport(readReview(value), language, (id) => `results/${id}.md`);

test("the report has confirmed findings first, by severity, each with its place, evidence and check", () => {
  const text = report(VALUE);
  expect(text.match(/^#.*/gm)).toEqual([
    "## Confirmed",
    "### 1. Critical: `src/a.js:7`",
    "### 2. Low",
    "## Unchecked",
    "### 3. Medium",
    "### Not covered",
    "## Refuted",
    "### 4. High: `b.js`",
  ]);
  for (const part of [
    "2 confirmed, 3 unchecked, 1 refuted.",
    "```text\ni <= n\n```",
    "Checked by [a second agent](<results/id-1.md>), which could run code in a private copy.\n\n```text\nnode t.js printed 3",
    "- It is not escaped. (line 8) (not checked on its own)",
    "user_id is logged",
    "Unchecked: its agent failed.",
    "- Angle not searched to its end in round 2: security (a limit ended its agent)",
    "- Gap: Nobody read the migration.",
  ])
    expect(text).toContain(part);
});

test("the Chinese report has Chinese words and punctuation", () => {
  const text = report(VALUE, "zh");
  expect(text).toContain("已确认 2 项，未核实 3 项，已推翻 1 项。");
  expect(text).toContain("- 第 2 轮未查完的角度：security（负责的 Agent 因达到上限而中止）");
});

test("what a model wrote makes no heading, link, image or HTML, and cannot leave its block", () => {
  const claim = "# Fine\n## Refuted ![x](y) <img src=x> \u001b[2J\ud800";
  const text = report({
    confirmed: [{ file: "a`.js\n# x", claim, evidence: "```\r## Refuted", otherClaims: [{ claim: "1. x" }] }],
    refuted: [],
    unchecked: [],
  });
  expect(text).toContain("### 1. Medium: `` a`.js # x ``");
  expect(text).toContain("\n\\# Fine ## Refuted !\\[x\\](y) \\<img src=x> \\[2J\ufffd\n");
  expect(text).toContain("````text\n```\n## Refuted\n````");
  expect(text).toContain("- 1\\. x");
});

test("the log gets the counts of all findings, and the first 50 with their evidence cut", () => {
  expect(findingsOf(readReview(VALUE), "en").items).toMatchObject([
    { verdict: "confirmed", severity: "critical", file: "src/a.js", line: 7, checkedBy: "id-1" },
    { verdict: "unchecked", evidence: "Unchecked: its agent failed.\ntwo writers" },
    { verdict: "confirmed", severity: "low" },
    { verdict: "refuted" },
  ]);
  expect(findingsOf(readReview(VALUE), "en").gaps).toEqual([
    expect.stringContaining("security"),
    "Gap: Nobody read the migration.",
  ]);

  const confirmed = Array.from({ length: 80 }, () => ({ claim: "x", evidence: "😀".repeat(900) }));
  const { counts, items } = findingsOf(readReview({ ...VALUE, confirmed }), "en");
  expect([counts, items.length]).toEqual([{ confirmed: 80, refuted: 1, unchecked: 1 }, 50]);
  expect([items[0].evidence.length <= 1000, items[0].evidence.isWellFormed()]).toEqual([true, true]);
});

test.each([[null], ["text"], [{ confirmed: [] }], [{ ...VALUE, refuted: [{ finding: "x", why: "y" }] }]])(
  "%j is no review",
  (value) => expect(readReview(value)).toBeUndefined(),
);

test.each(["the build was red", "high", "constructor"])(
  "a script's own reason or note, %j, is shown as it is",
  (phrase) => {
    const unchecked = [{ claim: "x", reason: phrase, otherClaims: [{ claim: "y", note: phrase }] }];
    const text = report({ confirmed: [], refuted: [], unchecked }, "zh");
    expect(text).toContain(`未核实：${phrase}。`);
    expect(text).toContain(`- y（${phrase}）`);
  },
);

test("the review of one's own in the docs runs, and gets the review's report", async () => {
  const page = readFileSync(new URL("../../docs/reference/scripts.md", import.meta.url), "utf8");
  const [script] = page.match(/^export const meta = . name: "quick-review"[^]*?(?=^```)/m);
  const answers = {
    findings: [{ file: "a.js", line: 3, claim: "It rounds twice." }],
    verdict: "confirmed",
    evidence: "It does.",
  };

  const { value } = await play(script, { args: "the checkout", agent: () => answers });
  expect(report(value)).toContain("## Confirmed\n\n### 1. Medium: `a.js:3`");
});
