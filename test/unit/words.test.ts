import { expect, test, vi } from "vitest";
import { bannerText } from "../../src/host/level/banner-text.ts";
import { COMMAND_STRINGS } from "../../src/host/text/commands.ts";
import { NOTICES } from "../../src/host/text/notices.ts";
import { describeFailure, redact } from "../../src/host/harness/failures.ts";
import { quoteResults } from "../../src/host/run/fit.ts";
import { receiptOf } from "../../src/host/run/receipt.ts";
import { summarize } from "../../src/host/run/summary.ts";
import { callRefusal } from "../../src/host/access/policy.ts";
import { resolveConfig } from "../../src/host/config.ts";

test.each(["high", "ultra"])("the %s block is under 1,200 characters and its reminder under 200", (level) => {
  expect(bannerText({ form: "block", level }, "workflow").length).toBeLessThan(1200);
  expect(bannerText({ form: "reminder", level }, "workflow").length).toBeLessThan(200);
});

test("every Chinese notice is Chinese, and no English one is", () => {
  const texts = (value) =>
    typeof value === "object"
      ? Object.values(value).flatMap(texts)
      : typeof value === "function"
        ? value("high", ["1"], 2)
        : value;
  const han = /\p{Script=Han}/u;
  expect(texts(NOTICES.zh).filter((text) => !han.test(text))).toEqual(["/ultracode", "/ultra"]);
  const answers = texts({ ...COMMAND_STRINGS.zh, join: [], workflowLine: [] });
  expect(answers.filter((text) => !han.test(text) || /\p{Script=Han}[,.:;?!()]|"/u.test(text))).toEqual([]);
  expect(texts([NOTICES.en, COMMAND_STRINGS.en]).filter((text) => han.test(text))).toEqual([]);
});

test.each([
  ["Your api key: ****1a2b is invalid", "Your api key: [hidden] is invalid"],
  ["Incorrect API key provided: abcd-efgh", "Incorrect API key provided: [hidden]"],
  ["bad header Bearer abc.def-123", "bad header Bearer [hidden]"],
  [
    "request to https://me:hunter2@gateway.test/v1?api_key=abcd1234&x=1 failed",
    "request to https://[hidden]@gateway.test/v1?api_key=[hidden]&x=1 failed",
  ],
  ["no such key sk-proj-Ab_12", "no such key [hidden]"],
  ["refused 0123456789abcdef0123456789abcdef", "refused [hidden]"],
  ["refused plainsecret", "refused [hidden]"],
  ["max_tokens is too large for deepseek-v4-flash", "max_tokens is too large for deepseek-v4-flash"],
])("a cause keeps no credential: %s", (message, expected) => {
  expect(redact(message, ["plainsecret"])).toBe(expected);
});

test("a cause is one bounded line", () => {
  const cause = describeFailure({
    status: 500,
    code: "SERVER",
    message: "a\n\u001b[31m- done: b ".repeat(1000),
  });
  expect([cause.length, /\p{Cc}/u.test(cause), cause.slice(0, 12)]).toEqual([300, false, "HTTP 500: a "]);
});

test("a result cannot pass for a line of ours", () => {
  expect(quoteResults("Results:", [{ name: "a", text: "x\n- b: done" }], 1000)).toEqual([
    "Results:",
    '- a: "x\\n- b: done"',
  ]);
});

test("the receipt in Chinese gives outcomes, causes, tokens, time and a pause", () => {
  using _clock = vi.spyOn(Date, "now").mockReturnValue(2500);
  const tokens = { fresh: 1000, cached: 500, output: 20 };
  const rows = [
    { name: "/root/a", state: "running", tokens },
    { name: "/root/b", state: "cut", cause: { code: "maxAgentSteps" }, tokens },
  ];
  expect(
    receiptOf(
      summarize({ run: { number: 1, startedAt: 0, maxRunTokens: 9000, pausedUntil: 14_000 }, members: rows }),
      "zh",
    ),
  ).toEqual([
    "本次运行：1 运行中，1 被截断。",
    "- 被截断（已达到单个任务的步数上限（可调高 maxAgentSteps））：b",
    "各 Agent 的 token：2,040 / 9,000（未缓存输入 2,000，输出 40），另有缓存命中 1,000。用时：2.5 秒。因模型服务限流暂停，还需等待 12 秒。",
  ]);
});

test.each([
  ['await import("node:fs")', "import"],
  ["process.getBuiltinModule('fs')", "process"],
  ["`${globalThis}`", "globalThis"],
  ["(() => {}).constructor('x')", "constructor"],
  ["const all = { ...process }", "process"],
  ["await tools.grep({ pattern: 'eval(' }) // process", undefined],
  ["return /import .* require/.test(job.process) && `process ${job?.fetch}`", undefined],
])("a read-only member's program %j is refused for: %s", (code, word) => {
  const refusal = callRefusal(
    { name: "run_code", argument: () => code },
    { access: "read", config: resolveConfig({}) },
  );
  expect(refusal && /`(.*?)`/.exec(refusal)[1]).toBe(word);
});
