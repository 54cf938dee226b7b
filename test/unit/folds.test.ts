import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ownMessage } from "../../src/host/harness/messages.ts";
import { Inboxes } from "../../src/host/harness/inbox.ts";
import { writeRecords } from "../../src/host/harness/internals/records.ts";
import { dueBanner, levelFold, tagOfBanner } from "../../src/host/level/fold.ts";
import { isAtWork, nextLevel, NO_TOKENS } from "../../src/host/protocol.ts";
import { runFold } from "../../src/host/log/run-fold.ts";
import { keptFold } from "../../src/host/log/unread-fold.ts";
import { stored } from "../support/fixtures.ts";

const seeded = { seed: 20261231, numRuns: 300 };
const session = (version) => ({ header: { version } });
const foldAll = (fold, events) => events.reduce((state, event) => fold.apply(state, event), fold.init());
/** Hosts store a state as JSON and go on from it. */
const checkpointed = (fold, events) =>
  events.reduce((state, event) => JSON.parse(JSON.stringify(fold.apply(state, event))), fold.init());

function carrier(records, version = 0) {
  let event;
  const inbox = {
    append: (_, message) => (event = { type: "agent/inbox/spliced", data: { inserted: [message] } }),
    remove() {},
  };
  writeRecords(new Inboxes(), { session: session(version), inbox }, records);
  return event;
}

test("the level fold agrees with a plain model of what the person set and the model was told", async () => {
  const command = fc.record({
    word: fc.constantFrom("", "high", "ULTRA", "off", "status", "nonsense"),
    ok: fc.boolean(),
  });
  const action = fc.oneof(command, fc.constantFrom("turn", "turn", "restart", "compact", "noise"));
  const property = fc.property(
    fc.array(action, { maxLength: 40 }),
    fc.constantFrom(0, 4),
    (actions, version) => {
      const events = [];
      const log = (type, data, extra) => events.push({ type, data, seq: events.length, ...extra });
      let [level, briefed, authorised] = ["off", false, false];
      for (const step of actions) {
        const before = foldAll(levelFold, events);
        if (step === "noise") expect(levelFold.apply(before, { type: "step/start", data: {} })).toBe(before);
        else if (step === "restart" || step === "compact") {
          const shadowed = { surfaceOp: { op: "replace" }, sourceEventSeqs: events.map(({ seq }) => seq) };
          if (step === "restart") log("session/end-seed", {});
          else
            log("user/message", { id: "summary", source: { kind: "plugin", plugin: "compact" } }, shadowed);
          briefed = false;
        } else if (step === "turn") {
          const banner = dueBanner(before, true);
          expect(banner?.form).toBe(
            level === "off" ? (authorised ? "ended" : undefined) : briefed ? "reminder" : "block",
          );
          if (banner)
            log("user/message", ownMessage(session(version), tagOfBanner(banner), "", {}), {
              surfaceOp: "append",
            });
          briefed = authorised = level !== "off";
        } else {
          const commandId = `c${events.length}`;
          log("command/run", { commandId, name: "ultracode", args: ` ${step.word}` });
          log("command/done", { commandId, kind: step.ok ? "success" : "error" });
          const asked = { "": nextLevel(level), high: "high", ULTRA: "ultra", off: "off" }[step.word];
          if (step.ok && asked && asked !== level) [level, briefed] = [asked, false];
        }
        const after = foldAll(levelFold, events);
        expect(after.view).toEqual({ level });
        if (step.word !== undefined && before.view.level === level) {
          expect(events.slice(-2).reduce((state, event) => levelFold.apply(state, event), before).view).toBe(
            before.view,
          );
        }
      }
      expect(checkpointed(levelFold, events)).toEqual(foldAll(levelFold, events));
    },
  );
  await fc.assert(property, seeded);
});

test("a log with a banner and no command has the banner's level", () => {
  const data = ownMessage(session(0), tagOfBanner({ form: "reminder", level: "ultra" }), "", {});
  expect(foldAll(levelFold, [{ type: "user/message", seq: 0, surfaceOp: "append", data }]).view).toEqual({
    level: "ultra",
  });
});

test("the run fold keeps each member's last row, in spawn order, for the last root and run only", async () => {
  const change = fc.record({
    order: fc.nat(6),
    state: fc.constantFrom("queued", "running", "waiting", "done", "failed"),
  });
  const action = fc.oneof(
    { arbitrary: change, weight: 6 },
    { arbitrary: fc.constantFrom("renew", "fork", "restart"), weight: 1 },
  );
  const property = fc.property(
    fc.array(action, { maxLength: 40 }),
    fc.constantFrom(0, 4),
    (actions, version) => {
      const events = [];
      let [root, number, rows, known] = [0, 1, new Map(), new Set()];
      for (const step of actions) {
        if (step === "fork") [root, number, rows, known] = [root + 1, 1, new Map(), new Set()];
        else if (step === "renew") [number, rows] = [number + 1, new Map()];
        else if (step === "restart") {
          events.push({ type: "session/end-seed", data: {} });
          for (const [order, state] of rows) if (isAtWork(state)) rows.set(order, "interrupted");
        } else {
          rows.set(step.order, step.state);
          known.add(`m${step.order}`);
          const members = [{ ...step, id: `m${step.order}`, name: "m", kind: "child", tokens: NO_TOKENS }];
          events.push(
            carrier([{ type: "run", root: `r${root}`, run: { number, startedAt: 0 }, members }], version),
          );
        }
        if (rows.size === 0) continue;
        const state = foldAll(runFold, events);
        expect(state.root).toBe(`r${root}`);
        expect(state.members.map(({ order, state }) => [order, state])).toEqual(
          [...rows].toSorted(([a], [b]) => a - b),
        );
        expect(
          new Set([...state.earlier.flatMap(({ members }) => members), ...state.members].map(({ id }) => id)),
        ).toEqual(known);
      }
      expect(checkpointed(runFold, events)).toEqual(foldAll(runFold, events));
    },
  );
  await fc.assert(property, seeded);
});

test("damaged records and those of unknown types change nothing", () => {
  const torn = carrier([]);
  torn.data.inserted[0].source.sections[0].text = '[{"type":';
  const state = runFold.init();
  for (const event of [
    torn,
    carrier([null, { type: "later" }, { type: "run" }, { type: "run", run: {}, members: [null] }]),
  ]) {
    expect(runFold.apply(state, event)).toBe(state);
  }
});

const outcomes = ({ members }) =>
  members.map(({ name, state, cause }) => [name, state, cause?.detail ?? cause?.code]);

test("format 1: an Ultra session that crashed in its second run", () => {
  const state = foldAll(runFold, stored("format-1/ultra"));
  expect(state).toMatchObject({
    ultra: true,
    goal: "audit the project",
    run: { number: 2, maxRunTokens: 5_000_000 },
  });
  expect(state.earlier.flatMap(({ members }) => members).map(({ name, state }) => [name, state])).toEqual([
    ["/root/first", "done"],
  ]);
  expect(outcomes(state)).toEqual([
    ["/root/good", "done", undefined],
    ["/root/bad", "failed", "HTTP 500: scripted failure"],
    ["/root/parent", "interrupted", "restart"],
    ["/root/parent/busy", "interrupted", "restart"],
  ]);
  expect(state.members[0].tokens).toEqual({ fresh: 100, cached: 50, output: 10 });
});

test("format 1: a session at the level ultra that crashed in a workflow", () => {
  const log = stored("format-1/ultracode");
  const state = foldAll(runFold, log);
  expect(foldAll(levelFold, log)).toMatchObject({
    view: { level: "ultra" },
    authorised: true,
    blockSeq: null,
  });
  expect(outcomes(state)).toEqual([
    ["quick", "done", undefined],
    ["slow", "interrupted", "restart"],
  ]);
  expect(foldAll(keptFold, log)).toEqual([
    { type: "result", root: state.root, name: "quick", text: "result of quick." },
  ]);
});

test("old runs drop their finished workflow agents, and keep whoever can go on or did not finish", () => {
  const rows = [
    { kind: "workflow", state: "done" },
    { kind: "workflow", state: "failed" },
    { kind: "workflow", state: "done", access: "copy" },
    { kind: "child", state: "done" },
  ];
  const events = Array.from({ length: 6 }, (_, at) => {
    const members = rows.map((row, order) => ({
      ...row,
      id: `${at}-${order}`,
      order,
      name: "m",
      tokens: NO_TOKENS,
    }));
    return carrier(
      [{ type: "run", root: "r", run: { number: at + 1, startedAt: 0, endedAt: 1 }, members }],
      0,
    );
  });

  const { earlier } = foldAll(runFold, events);

  expect(earlier.map(({ members }) => members.map(({ order }) => order).join(""))).toEqual([
    "123",
    "123",
    "0123",
    "0123",
    "0123",
  ]);
  expect(earlier.map(({ isAbridged }) => isAbridged)).toEqual([true, true, undefined, undefined, undefined]);
});
