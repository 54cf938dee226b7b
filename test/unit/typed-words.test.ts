import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseRunRequest, parseTypedCommand } from "../../src/host/commands/parse.ts";
import {
  controlOf,
  controlUnlessGoal,
  misspeltControlOf,
  runWordNear,
} from "../../src/host/commands/control-words.ts";
import { parseLevelRequest } from "../../src/host/commands/level-request.ts";

test.each(
  Object.entries({
    stop: `stop.|STOP!!!|"stop"|ｓｔｏｐ。|stop all|please stop now|stop the agents|cancel|abort the run|kill them all|stoppp
      |never mind|stop what you're doing|--stop|/stop|sto\u200bp|停止|停|取消。|请马上停止所有任务|别跑了！|停止所有 agent|算了吧
      |别再跑了|不要再继续了|别弄了|don't continue|stop spending|stop right there|stop for now`,
    off: "off.|turn it off|turn off ultra mode|disable|exit|stop and turn off|关闭|退出 Ultra 模式",
    help: "help|--help|-h|?|？|...|帮助|help me",
    status: "status?|show status|what's the status|progress|状态|查看进度",
    high: "high|code high|高阶",
    on: "on|turn it on|开启",
  }).flatMap(([control, lines]) => lines.split("|").map((line) => [line, control])),
)("%j means %s", (line, control) => expect(controlOf(line)).toBe(control));

test.each([
  "stop the memory leak",
  "cancel orders that time out",
  "don't stop",
  "status page for the shop",
  "help me fix the login",
  "停止内存泄漏",
  "关闭连接池",
  "不要停",
  "continue",
  "run it",
  "review",
  "test",
  "constructor",
  "修复",
  "fix it",
  "apply the patch",
])("%j is a goal", (line) =>
  expect([controlOf(line), misspeltControlOf(line)]).toEqual([undefined, undefined]),
);

test.each([
  ["check the state of the code", undefined],
  ["check the status of the code", undefined],
  ["close all my tasks", undefined],
  ["list all my jobs", undefined],
  ["cancel all my tasks", "stop"],
  ["show the status of my tasks", "status"],
  ["close it", "off"],
  ["code high", "high"],
])("/ultra %j is the control %s", (line, control) => expect(controlUnlessGoal(line)).toBe(control));

test.each([
  ["stpo", "stop"],
  ["sotp all", "stop"],
  ["stopp", "stop"],
  ["cancle", "stop"],
  ["staus", "status"],
  ["of", "off"],
  ["hlep", "help"],
  ["hgih", "high"],
])("%j is a slip for %s", (line, control) => expect(misspeltControlOf(line)).toBe(control));

test.each([
  ["high, audit the login", { level: "high", task: "audit the login" }],
  ["HIGH: audit\n  in two lines ", { level: "high", task: "audit\n  in two lines" }],
  ["high - audit", { level: "high", task: "audit" }],
  ["high ./src --all", { level: "high", task: "./src --all" }],
  ["high\n- one\n- two", { level: "high", task: "- one\n- two" }],
  ["高阶，审计登录", { level: "high", task: "审计登录" }],
  ["极致审计登录", { level: "ultra", task: "审计登录" }],
  ["high check everything", { level: "high", task: "check everything" }],
  ["高阶 看看这个", { level: "high", task: "看看这个" }],
  ["ultra.", { level: "ultra", task: "" }],
  ["high mode please", { level: "high", task: "" }],
  ["turn it off", { level: "off", task: "" }],
  ["on", { level: "high", task: "" }],
  ["off just answer yourself", { level: "off", task: "just answer yourself" }],
  ["high status", { level: "high", task: "status", isUnclear: true }],
  ["close the stale issues", { level: "off", task: "the stale issues", isUnclear: true }],
])("/ultracode %j sets a level", (args, request) =>
  expect(parseLevelRequest(args, "off")).toEqual({ kind: "set", ...request }),
);

test.each([
  ["Audit the login flow", { kind: "unknown" }],
  ["high-level audit", { kind: "unknown" }],
  ["关闭连接池", { kind: "unknown" }],
  ["hgih audit it", { kind: "unknown", meant: "high" }],
  ["状态", { kind: "status", ignored: "" }],
  ["cancel", { kind: "control", control: "stop" }],
  ["?", { kind: "control", control: "help" }],
])("/ultracode %j sets none", (args, request) => expect(parseLevelRequest(args, "high")).toEqual(request));

test("every line that set a level in format 1 still reads as that level, and no status line sets one", async () => {
  const words = {
    off: "off",
    NONE: "off",
    close: "off",
    关闭: "off",
    High: "high",
    高阶: "high",
    ｕｌｔｒａ: "ultra",
  };
  const rest = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.constantFrom("off", "stop", "ultra", "status", "高阶"),
  );
  const space = fc.constantFrom(" ", "\n", "\u3000", "\ufeff");
  const entry = fc.constantFrom(...Object.entries({ ...words, 极致: "ultra", status: undefined }));
  const property = fc.property(space, entry, space, rest, (before, [word, level], after, text) => {
    expect(parseLevelRequest(before + word + after + text, "high").level).toBe(level);
  });
  await fc.assert(property, { seed: 20270101, numRuns: 500 });
});

test.each([
  ["/Ultracode-run stop", "ultracode-run", "stop"],
  ["/ultracode_run　list", "ultracode-run", "list"],
  ["\ufeff ／ULTRACODE high", "ultracode", "high"],
  ["/ultracode?", "ultracode", "help"],
  ["/ultra: stop", "ultra", "stop"],
  ["、ultra，停止", "ultra", "停止"],
  ["/ultra看看这张图", "ultra", "看看这张图"],
])("the message %j is a command", (message, name, args) =>
  expect(parseTypedCommand(message)).toEqual({ name, args }),
);

test.each(["see /ultra", "/ultrasound", "/ultra/path", "/ultra.js is slow", "/ultracode-runner"])(
  "the message %j is chat",
  (message) => expect(parseTypedCommand(message)).toBeUndefined(),
);

test.each([
  ["Review, the login flow", { name: "Review", words: "the login flow", isReserved: false }],
  ["check-status.js", { name: "check-status", isReserved: false }],
  ["cancel-orders now", { control: undefined, isReserved: false }],
  ["Cancel. auth", { control: "stop", words: "auth", isReserved: true }],
  ["please stop", { control: "stop", isReserved: false }],
  ["保存 nightly", { control: "save", words: "nightly" }],
  ["继续", { control: "resume" }],
  ["ＡＰＰＬＹ，auth", { control: "apply", words: "auth", isReserved: true }],
  ["应用补丁。", { control: "apply", words: "", isReserved: true }],
  ["apply-migrations", { control: undefined, isReserved: false }],
  ["修复 a1b2", { name: "fix", words: "a1b2" }],
  ["", { control: "help", isReserved: true }],
])("/ultracode-run %j", (args, request) => expect(parseRunRequest(args)).toMatchObject(request));

test.each([
  ["aply auth", "apply"],
  ["please apply", "apply"],
  ["fxi --test true", "fix"],
  ["修复登录问题", "fix"],
  ["nightly", undefined],
])("for the unknown workflow in %j, the hint is %s", (line, word) => expect(runWordNear(line)).toBe(word));
