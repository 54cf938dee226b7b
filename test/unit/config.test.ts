import { homedir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { resolveConfig } from "../../src/host/config.ts";
import { describeSettingProblems, resolveLanguage, SETTINGS } from "../../src/host/protocol.ts";

const usd = (amount) => ({ amount, currency: "USD" });
const cny = (amount) => ({ amount, currency: "CNY" });
const complaint = (saved, language = "en") =>
  describeSettingProblems(resolveConfig(saved).problems, language);

test("with nothing saved, every setting has its documented default", () => {
  expect(resolveConfig(undefined, { home: "/dsh" })).toEqual({
    home: "/dsh",
    maxRunCost: usd(5),
    maxRunTokens: 5_000_000,
    maxAgentSteps: 100,
    maxWorkflowAgents: 100,
    maxConcurrentWorkflowAgents: 16,
    maxConcurrentSubagents: 3,
    maxTotalSubagents: 12,
    maxDepth: 3,
    maxWaitMs: 300_000,
    maxWaitMsIsSet: false,
    maxBarrierSteps: 8,
    barrierDrainMs: 10_000,
    eventHistory: 512,
    prices: {},
    childModel: "",
    singleWriter: true,
    childAllowTools: [],
    childDenyTools: [],
    allowWorkflow: false,
    spawnProvider: "spawn",
    forkProvider: "fork",
    language: "en",
    runsDir: "/dsh/ultracode",
    workflowToolName: "workflow",
    workflowToolNameIsSet: false,
    slashCommand: true,
    problems: [],
  });
});

test("the default cost limit is in the person's currency, and a bare number is dollars in any language", () => {
  expect(resolveConfig({}, { locale: "zh-CN" }).maxRunCost).toEqual(cny(35));
  expect(resolveConfig({ language: "zh" }).maxRunCost).toEqual(cny(35));
  expect(resolveConfig({ language: "zh", maxRunCost: 2 }).maxRunCost).toEqual(usd(2));
});

test.each([
  ["maxConcurrentSubagents", ["6", " 6\u00a0", "６", "+6", "6.0", "06"], 6],
  [
    "maxRunTokens",
    ["500_000", "500,000", "500 000", "500'000", "５００，０００", "5e5", "500K", "0.5m", "50万"],
    5e5,
  ],
  ["maxRunTokens", ["1,000,000", "1\u202f000\u202f000"], 1e6],
  ["maxRunTokens", ["1.1k"], 1100],
  ["maxWaitMs", [120_000, "120000 ms", "120s", "2m", "2 min", "2分钟"], 120_000],
  ["singleWriter", ["false", "False", "NO", " off", 0], false],
  ["allowWorkflow", ["TRUE", "yes", "On"], true],
  ["childDenyTools", ["bash", " bash\n", [" bash "]], ["bash"]],
  [
    "childDenyTools",
    ["bash, pwsh", "bash pwsh", "bash，pwsh", "bash、pwsh", ["bash，pwsh"]],
    ["bash", "pwsh"],
  ],
  ["childModel", ["\u3000cheap\n"], "cheap"],
  ["maxRunCost", [2.5, "2.5", "$2.50", "＄2.5", "US$ 2.5", "2.5 usd", "2.5$", "2.5美元"], usd(2.5)],
  ["maxRunCost", ["¥1,200", "￥1200", "1200元", "CNY 1200", "1200 RMB"], cny(1200)],
  ["maxRunCost", [0, "$0"], usd(0)],
  ["runsDir", ["~/runs", `${homedir()}/runs/`], join(homedir(), "runs")],
  [
    "prices",
    [
      { mine: { cached: 0, fresh: "2", output: 8, currency: "cny" } },
      { "mine ": { cached: "¥0", fresh: "¥2", output: "8元" } },
    ],
    { mine: { cached: 0, fresh: 2, output: 8, currency: "CNY" } },
  ],
])("%s takes %j", (key, spellings, meant) => {
  for (const value of spellings) {
    const config = resolveConfig({ [key]: value });
    expect([value, config[key], config.problems]).toEqual([value, meant, []]);
  }
});

test.each([
  ["maxDepth", [0, 17, "three", true, [3], -1], "a whole number from 1 to 16"],
  [
    "maxRunTokens",
    [1.5, "1,5", "1.000", "0,500", "1 0", "0x10", "Infinity", Infinity, NaN, "5 apples", "k"],
    "a whole number from 0 to 1,000,000,000,000",
  ],
  ["maxWaitMs", ["5k", "2 days", 5], "a whole number from 10 to 86,400,000, in milliseconds"],
  ["maxRunCost", ["€5", "5 euros", "$5元", "-1", "0,5", "$", "none", false], "an amount such as $5 or ¥35"],
  ["singleWriter", ["maybe", 2], "true or false"],
  ["childDenyTools", [5, [["bash"]], { bash: true }, "[bash", "“bash”"], "a tool's name, or a list of them"],
  ["childModel", ["m".repeat(201), ["a"]], "text of at most 200 characters"],
  [
    "prices",
    [
      5,
      { mine: 1 },
      { mine: { fresh: 1, output: 2 } },
      { mine: { cached: 1, fresh: 1, output: 2, input: 1 } },
      { mine: { cached: "$1", fresh: "¥1", output: 2 } },
      { mine: { cached: "$1", fresh: "$1", output: "$2", currency: "CNY" } },
    ],
    "a mapping from each model",
  ],
])("%s refuses %j, and says what it allows", (key, values, allows) => {
  for (const value of values) expect(complaint({ [key]: value })).toContain(`${key} must be ${allows}`);
});

test("a bad key or value is named, and the good values beside it still hold", () => {
  const saved = { maxRunTokens: 50_000, max_depth: 2, eventHistory: 0, toString: 1 };
  expect(resolveConfig(saved).maxRunTokens).toBe(50_000);
  expect(complaint(saved)).toMatch(
    /^No run starts.* "max_depth" is not a setting\. Write it as maxDepth\. eventHistory must be .*, not 0\. "toString" is not a setting\. The settings are maxRunCost, /,
  );
  expect(complaint({ maxDepth: 0 }, "zh")).toContain("maxDepth 应为 1 到 16 之间的整数，现在是 0。");
  expect(complaint("maxDepth：2")).toContain('must be lines of the form "key: value", not "maxDepth：2"');
});

test("a complaint stays short however much is wrong", () => {
  const keys = Array.from({ length: 1000 }, (_, at) => [`${at}${"😀".repeat(1000)}`, 1]);
  const text = complaint(Object.fromEntries(keys));
  expect([text.length < 4000, text.isWellFormed()]).toEqual([true, true]);
  expect(text).toContain("Further problems: 995.");
});

test("the card's settings override the row's, and a blank one leaves the row's in force", () => {
  const row = {
    maxDepth: 5,
    maxRunTokens: 50_000,
    maxAgentSteps: 9,
    childModel: "cheap",
    maxWaitMs: 300_000,
  };
  const saved = { maxDepth: 2, maxRunTokens: null, maxAgentSteps: " ", childModel: "" };
  expect(resolveConfig(saved, { row })).toMatchObject({
    maxDepth: 2,
    maxRunTokens: 50_000,
    maxAgentSteps: 9,
    childModel: "",
    maxWaitMsIsSet: true,
    problems: [],
  });
});

test("any saved value is either taken or named, and none throws", async () => {
  const keys = fc.constantFrom(...Object.keys(SETTINGS));
  const check = fc.property(keys, fc.jsonValue(), (key, value) => {
    const config = resolveConfig({ [key]: value });
    expect(config[key]).toBeDefined();
    if (config.problems.length > 0) expect(complaint({ [key]: value })).toContain(`${key} must be`);
  });
  await fc.assert(check, { seed: 1, numRuns: 500 });
});

test.each([
  ["", "zh-Hant-TW", "zh"],
  ["", "ZH_CN", "zh"],
  ["", "de-DE", "en"],
  ["en", "zh", "en"],
  ["EN-gb", "zh", "en"],
  ["en_US", "zh", "en"],
  ["English", "zh", "en"],
  ["zh", "en", "zh"],
  ["fr", "en", "zh"],
])("language %j with the locale %j is %s", (language, locale, expected) => {
  expect(resolveLanguage(language, locale)).toBe(expected);
});
