import { describe, expect, test } from "vitest";
import { chipView } from "../../src/client/chip/view.ts";
import { DICTIONARIES, translator } from "../../src/client/locales.ts";
import { cacheShare, formatDuration, formatTokens } from "../../src/client/run/format.ts";
import { countsOf, shownRun, treeOf } from "../../src/client/run/model.ts";
import { readFailure } from "../../src/client/service.ts";
import { sentenceOf } from "../../src/client/tools/sentence.ts";
import { totalsOf, WAIT_REASONS } from "../../src/host/protocol.ts";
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
  test("shows only this session's run, while it has members and is not dismissed", () => {
    const view = runView([member("a")]);
    expect(shownRun(view, "root")).toBe(view.run);
    expect(shownRun(view, "fork")).toBeUndefined();
    expect(shownRun(runView([]), "root")).toBeUndefined();
    expect(shownRun({ ...view, run: null }, "root")).toBeUndefined();
    expect(shownRun(runView([member("a")], { endedAt: 1, dismissed: true }), "root")).toBeUndefined();
  });

  test("never hides a run that is at work", () => {
    expect(shownRun(runView([member("a")], { dismissed: true }), "root")).toBeDefined();
  });

  test("draws each member under its parent in spawn order, and an orphan with its whole path", () => {
    const rows = treeOf([
      member("a/y", { parent: "a", order: 5 }),
      member("b", { order: 2 }),
      member("old/z", { parent: "old", order: 3 }),
      member("a/x", { parent: "a", order: 4 }),
      member("a", { order: 1 }),
      member("w", { parent: "a/x", order: 6, kind: "workflow", name: "check: src/a" }),
    ]);
    expect(rows.map(({ depth, label }) => `${depth} ${label}`)).toEqual([
      "0 a",
      "1 x",
      "2 check: src/a",
      "1 y",
      "0 b",
      "0 old/z",
    ]);
  });

  test("counts every member once, a waiting one as working", () => {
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
    ).toBe("Could not follow up with auth | auth is closing.");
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
