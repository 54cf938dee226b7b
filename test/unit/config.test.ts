import { expect, test } from "vitest";
import { resolveConfig, resolveLanguage } from "../../src/host/config.ts";
import { configSchema, settingsSchema } from "../../src/host/schema.ts";

const DEFAULTS = {
  workflowToolName: "workflow",
  language: "",
  spawnProvider: "spawn",
  forkProvider: "fork",
  childModel: "",
  maxConcurrentSubagents: 3,
  maxDepth: 3,
  maxTotalSubagents: 12,
  maxWaitMs: 300_000,
  maxBarrierSteps: 8,
  barrierDrainMs: 10_000,
  eventHistory: 512,
  maxWorkflowAgents: 100,
  maxAgentSteps: 100,
  maxRunTokens: 5_000_000,
  singleWriter: true,
  allowWorkflow: false,
  slashCommand: true,
  childDenyTools: [],
  childAllowTools: [],
};

test("the resolver and both schemas have the documented defaults", () => {
  expect(resolveConfig(undefined)).toEqual(DEFAULTS);
  expect(configSchema({})).toEqual(DEFAULTS);
  expect(DEFAULTS).toMatchObject(settingsSchema({}));
});

test("an empty YAML value is unset, and stray spaces are dropped", () => {
  expect(resolveConfig({ maxDepth: null, childModel: "\u3000cheap\n", childAllowTools: [" bash "] })).toEqual(
    {
      ...DEFAULTS,
      childModel: "cheap",
      childAllowTools: ["bash"],
    },
  );
});

test.each([
  [{ maxDepth: 0 }, "maxDepth must be a whole number from 1 to 16, not 0"],
  [{ maxDepth: "3" }, 'maxDepth must be a whole number from 1 to 16, not "3"'],
  [{ maxRunTokens: 1.5 }, "maxRunTokens must be a whole number from 0 to"],
  [{ singleWriter: "no" }, 'singleWriter must be true or false, not "no"'],
  [{ workflowToolName: "  " }, "workflowToolName must be text of 1 to 200 characters"],
  [{ childDenyTools: "bash" }, "childDenyTools must be a list of tool names"],
  [{ maxdepth: 2, eventHistory: 0 }, /eventHistory must be.*unknown key maxdepth \(the keys are .*maxDepth/],
  [{ toString: 1 }, "unknown key toString"],
  [[], "config must be a mapping"],
])("the loader's validation refuses %j by name", (row, message) => {
  expect(() => configSchema["~standard"].validate(row)).toThrow(message);
});

test.each([
  ["", "zh-Hant-TW", "zh"],
  ["", "ZH_CN", "zh"],
  ["", "de-DE", "en"],
  ["en", "zh", "en"],
  ["EN-gb", "zh", "en"],
  ["en_US", "zh", "en"],
  ["zh", "en", "zh"],
  ["fr", "en", "zh"],
])("language %j with the locale %j is %s", (language, locale, expected) => {
  expect(resolveLanguage(language, locale)).toBe(expected);
});
