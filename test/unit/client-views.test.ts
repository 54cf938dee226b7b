import { describe, expect, test } from "vitest";
import { chipView } from "../../src/client/chip/view.ts";
import { DICTIONARIES, translator } from "../../src/client/locales.ts";
import { cacheShare, formatDuration, formatTokens } from "../../src/client/run/format.ts";
import { groupsOf } from "../../src/client/run/groups.ts";
import { countsOf, shownRun } from "../../src/client/run/model.ts";
import { troublesOf, whatIsKept } from "../../src/client/run/troubles.ts";
import { readFailure } from "../../src/client/service.ts";
import { sentenceOf } from "../../src/client/tools/sentence.ts";
import { LIMIT_ERROR, totalsOf, WAIT_REASONS } from "../../src/host/protocol.ts";
import { member, runView } from "../support/browser/views.ts";

const t = translator("en");

test("both languages fill the same placeholders", () => {
  const holes = (dictionary) =>
    Object.entries<string>(dictionary).map(([key, text]) => [key, text.match(/\{\w+\}/g)?.toSorted()]);
  expect(holes(DICTIONARIES.en)).toEqual(holes(DICTIONARIES.zh));
});

describe("the chip", () => {
  const view = (input) =>
    chipView({ level: "off", hidesWorkflow: false, busy: false, writable: true, ...input }, t);

  test.each([
    [undefined, "Connecting…", "high"],
    ["off", "Off", "high"],
    ["high", "High", "ultra"],
    ["ultra", "Ultra", "off"],
  ])("at %s reads %s, and a press asks for %s", (level, label, next) => {
    expect(view({ level })).toMatchObject({ label, next, pressable: true });
  });

  test("is suspended only when there is a level to suspend", () => {
    const states = [undefined, "off", "high", "ultra"].map(
      (level) => view({ level, hidesWorkflow: true }).state,
    );
    expect(states).toEqual(["connecting", "off", "suspended", "suspended"]);
  });

  test.each([
    [{ level: "high", hidesWorkflow: true }, undefined],
    [{ level: "ultra", hidesWorkflow: true }, undefined],
    [{ level: "high", obstacle: "No tool." }, "off"],
    [{ level: "off", obstacle: "No tool." }, undefined],
  ])("with %j, a press asks for %s", (input, next) => {
    expect(view(input).next).toBe(next);
  });

  test("says why it takes no press", () => {
    expect(view({ busy: true })).toMatchObject({
      pressable: false,
      description: "Ultracode: Off. Switching…",
    });
    expect(view({ writable: false })).toMatchObject({
      pressable: false,
      description: "Ultracode: Off. It cannot be changed from here.",
    });
  });
});

test.each([
  [{ ok: true, value: { result: { kind: "success", text: "Set." } } }, undefined],
  [{ ok: true, value: { result: { kind: "error", text: "No tool." } } }, "No tool."],
  [{ ok: true, value: { result: { kind: "error", text: " " } } }, t("error.failed")],
  [{ ok: true, value: {} }, t("error.failed")],
  [{ ok: true }, t("error.unknownCommand")],
  [{ ok: false, error: { code: "internal", message: "it threw" } }, "The command failed (it threw)."],
  [{ ok: false }, t("error.failed")],
  [null, t("error.failed")],
])("the reply %j is read as %s", (reply, failure) => {
  expect(readFailure(reply, t)).toBe(failure);
});

describe("the panel", () => {
  test("shows only this session's run, until it is dismissed", () => {
    const view = runView([member("a")]);
    expect(shownRun(view, "root")).toBe(view.run);
    expect(shownRun(view, "fork")).toBeUndefined();
    expect(shownRun({ ...view, run: null }, "root")).toBeUndefined();
    expect(shownRun(runView([member("a")], { endedAt: 1, dismissed: true }), "root")).toBeUndefined();
  });

  test("never hides a run that is at work", () => {
    expect(shownRun(runView([member("a")], { dismissed: true }), "root")).toBeDefined();
  });

  test("draws each member under its parent in spawn order, and an orphan with its whole path", () => {
    const rows = groupsOf(
      [
        member("a/y", { parent: "a", order: 5 }),
        member("b", { order: 2 }),
        member("old/z", { parent: "old", order: 3 }),
        member("a/x", { parent: "a", order: 4 }),
        member("a", { order: 1 }),
        member("w", { parent: "a/x", order: 6, kind: "workflow", name: "check: src/a" }),
      ],
      [],
    ).flatMap((group) => group.rows);
    expect(rows.map(({ depth, label }) => `${depth} ${label}`)).toEqual([
      "0 a",
      "1 x",
      "2 check: src/a",
      "1 y",
      "0 b",
      "0 old/z",
    ]);
  });

  test("keeps the phases of two workflows apart, and puts a finished parent of a running child first", () => {
    const workflows = [
      { number: 1, name: "scan" },
      { number: 2, name: "fix" },
    ];
    const groups = groupsOf(
      [
        member("a", { order: 1, state: "done", workflow: 1, phase: "Find" }),
        member("b", { order: 2, state: "failed", workflow: 2, phase: "Find" }),
        member("c", { order: 3, state: "queued" }),
        member("d", { order: 4, state: "done" }),
        member("d/e", { order: 5, parent: "d" }),
      ],
      workflows,
    );
    expect(groups.map(({ title, rows }) => [title, rows.map(({ label }) => label).join("")])).toEqual([
      ["", "dec"],
      ["fix · Find", "b"],
      ["scan · Find", "a"],
    ]);
  });

  test("counts every member once, a waiting one as running", () => {
    const states = ["cut", "waiting", "running", "done"] as const;
    expect(countsOf(totalsOf(states.map((state) => member(state, { state }))))).toEqual([
      ["running", 2],
      ["done", 1],
      ["cut", 1],
    ]);
  });

  test("writes numbers briefly", () => {
    expect([0, 999, 1234, 999_999, 5e6].map(formatTokens)).toEqual(["0", "999", "1.23K", "1M", "5M"]);
    const times = [-5000, 59_999, 60_000, 3_720_000].map((ms) => formatDuration(ms, t));
    expect(times).toEqual(["0s", "59s", "1m 0s", "1h 2m"]);
    expect(cacheShare({ fresh: 0, cached: 0, output: 9 })).toBeUndefined();
    expect(cacheShare({ fresh: 1, cached: 999, output: 500 })).toBe(99);
  });
});

describe("a receipt", () => {
  const ended = (members, run = {}) => runView(members, { endedAt: 1, ...run });
  const failed = (name, cause) => member(name, { state: "failed", cause });
  const told = (view, say = t) => troublesOf(view.account, say).map(({ why, advice }) => [why, advice]);

  test.each([
    [{ code: "provider", status: 401, detail: "HTTP 401: bad key" }, /API key/],
    [{ code: "provider", status: 402, detail: "HTTP 402: Insufficient Balance" }, /Top up/],
    [{ code: "provider", status: 429, detail: "HTTP 429: retry in an hour" }, /Wait a while/],
    [{ code: "error", status: 500, detail: "HTTP 500: broken" }, /Wait a while/],
    [{ code: "childModel", status: 400, detail: "HTTP 400: no such model" }, /another model/],
    [{ code: "maxRunCost" }, /new allowance/],
    [{ code: "maxWaitMs" }, /longer silence/],
  ])("says what to do about %j", (cause, advice) => {
    expect(told(ended([failed("a", cause)]))[0][1]).toMatch(advice);
  });

  test("reads no status from the words of a cause that was stored without one", () => {
    const view = ended([failed("a", { code: "error", detail: "HTTP 401: bad key" })]);
    expect(told(view)).toEqual([["a: HTTP 401: bad key", undefined]]);
  });

  test("names the real cause first, however many agents it took with it", () => {
    const others = Array.from({ length: 9 }, (_, at) =>
      member(`c${at}`, { state: "stopped", cause: { code: "rootError" } }),
    );
    const view = ended([
      ...others,
      failed("x", { code: "error", status: 500, detail: "HTTP 500: one" }),
      failed("y", { code: "error", status: 500, detail: "HTTP 500: two" }),
    ]);
    expect(told(view).map(([why]) => why)).toEqual([
      "x: HTTP 500: one",
      "y: HTTP 500: two",
      "c0, c1, c2 and 6 more: the main agent's turn ended in an error",
    ]);
    expect(told(view, translator("zh"))[2][0]).toBe("c0、c1、c2 及另外 6 个：主 Agent 的回合因错误结束");
  });

  test("tells of a limit once, and of a script that was cut short between two agents", () => {
    const cause = { code: "maxRunTokens" };
    expect(told(ended([member("a", { state: "cut", cause })], { limits: [cause] }))).toHaveLength(1);
    const workflows = [{ number: 1, name: "scan", state: "interrupted" }];
    const view = ended([member("a", { state: "done" })], { workflows });
    expect([view.account.standing, told(view)[0][0]]).toEqual([
      "unfinished",
      "The workflow scan was interrupted.",
    ]);
  });

  test.each(["maxRunCost", "maxRunTokens", "maxTotalSubagents", "maxWorkflowAgents", "maxAgentSteps"])(
    "calls %s what the settings card calls it",
    (code) => {
      for (const say of [t, translator("zh")]) {
        const [[why]] = told(ended([member("a", { state: "cut", cause: { code } })]), say);
        expect([why.includes(`“${say(`setting.${code}`)}”`), why.includes(code)]).toEqual([true, false]);
      }
    },
  );

  test("says what is kept", () => {
    expect(whatIsKept(ended([member("a", { state: "cut", file: "a.md" })]), t)).toBe(
      "No agent finished. Partial work is in the report.",
    );
  });
});

describe("a tool row", () => {
  const KNOWN = "0b9a7c52-3d1e-4f6a-8b2c-5e4d3c2b1a09";
  const UNKNOWN = "ffffffff-3d1e-4f6a-8b2c-5e4d3c2b1a09";
  const say = (tool, block) => {
    const { title, detail } = sentenceOf(tool, block, [member("auth", { id: KNOWN })], t);
    return detail ? `${title} | ${detail}` : title;
  };
  const running = (args) => ({ argsRaw: JSON.stringify(args) });
  const settled = (args, text, rest = {}) => ({
    kind: "tool-result",
    call: running(args),
    content: [{ text }],
    ...rest,
  });

  test("names the agent in every phase", () => {
    const args = { task_name: "x", message: "Read it." };
    const handle = JSON.stringify({ agent_id: UNKNOWN, agent_name: "/root/auth/x", status: "queued" });
    expect(say("spawn_agent", running(args))).toBe("Delegating to x | Read it.");
    expect(say("spawn_agent", settled(args, handle))).toBe("Delegated to auth/x | Read it.");
    expect(say("spawn_agent", settled(args, handle, { call: null }))).toBe("Delegated to auth/x");
    expect(say("followup_task", running({ agent_id: KNOWN }))).toBe("Following up with auth");
    expect(say("followup_task", running({ agent_id: UNKNOWN }))).toBe("Following up with an agent");
    expect(
      say("followup_task", settled({ agent_id: "auth" }, `${KNOWN} is closing.`, { isError: true })),
    ).toBe("Could not follow up with auth | The model was told why");
    const refused = settled(args, `${KNOWN} is closing.`, { isError: true });
    expect(sentenceOf("spawn_agent", refused, [member("auth", { id: KNOWN })], t).toModel).toBe(
      "The model was told: auth is closing.",
    );
  });

  test.each([
    [{}, "all agents"],
    [{ until: "any" }, "any agent"],
    [{ agent_ids: [KNOWN, "/root/db"] }, "auth, db"],
    [{ agent_ids: ["a", "b"], until: "any" }, "one of a, b"],
    [{ agent_ids: [KNOWN, UNKNOWN] }, "2 agents"],
    [{ agent_ids: ["a", "b", "c", "d"] }, "4 agents"],
    [{ agent_ids: [7] }, "an agent"],
  ])("a wait with %j is for %s", (args, who) => {
    expect(say("wait_agent", running(args))).toBe(`Waiting for ${who}`);
  });

  test("tells each end of a wait apart, and a Stop from an error", () => {
    const ends = WAIT_REASONS.map((reason) =>
      say("wait_agent", settled({}, `${JSON.stringify({ reason })}\nmore`)),
    );
    expect(new Set(ends).size).toBe(WAIT_REASONS.length);
    const aborted = settled({}, "Error: aborted", { isError: true, error: { code: "ABORTED" } });
    expect(say("wait_agent", aborted)).toBe("Stopped waiting for all agents");
  });

  test("names the limit that refused a call by the error's code, whatever its words", () => {
    const refused = (error) => settled({ task_name: "x" }, "Too deep (maxDepth).", { isError: true, error });
    expect(say("spawn_agent", refused({ name: LIMIT_ERROR, code: "maxRunCost" }))).toMatch(/cost limit/);
    expect(say("spawn_agent", refused())).toBe("Could not delegate to x | The model was told why");
  });

  test("shows the result of another tool named wait_agent as it is", () => {
    const native = settled({ timeout_ms: 10_000 }, '{"timedOut":true}');
    expect(say("wait_agent", native)).toBe('Waited for agents | {"timedOut":true}');
  });

  test.each([undefined, "", '{"task_name": "cut sh', "null", "[]", '{"task_name": {}, "message": 1}'])(
    "survives the arguments %j",
    (argsRaw) => {
      expect(say("spawn_agent", { argsRaw })).toBe("Delegating to an agent");
    },
  );
});
