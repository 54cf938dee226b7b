import * as fc from "fast-check";
import { expect, test } from "vitest";
import { NO_TOKENS } from "../../src/host/protocol.ts";
import { newState, restoredState, rowOf, transition } from "../../src/host/agents/member-state.ts";

const details = { id: "", parent: "root", kind: "child", name: "/root/a", order: 1, tokens: NO_TOKENS };
const ending = fc.constantFrom({ state: "done" }, { state: "stopped", cause: { code: "person" } });
const of = (type, fields = {}) => fc.record({ type: fc.constant(type), ...fields });
const name = fc.constantFrom("read", "grep");
const event = fc.oneof(
  ...["releaseOverdue", "sessionReleased", "startUndone", "slotRequested", "slotYielded"].map((type) =>
    of(type),
  ),
  ...["sessionCreated", "stepStarted", "stepHeld", "requestHeld", "requestLeftGate", "askedAgain"].map(
    (type) => of(type),
  ),
  of("identified", { id: fc.constantFrom("stand-in", "id") }),
  of("briefSaved", { brief: fc.constant({ file: "briefs/1-a.md", provider: "spawn" }) }),
  of("copyOpened", { nextPatch: fc.constant("patches/1-a.patch") }),
  of("patchWritten", {
    patch: fc.constant("patches/1-a.patch"),
    changed: fc.constant({ count: 1, files: ["a"] }),
  }),
  of("lastStepGranted", { cause: fc.constant({ code: "maxAgentSteps" }) }),
  of("answered", { blank: fc.boolean() }),
  of("replyFinished", { truncated: fc.boolean() }),
  of("taskBegan", { ticket: fc.nat(9), newRun: fc.boolean() }),
  of("taskEnded", { ending, at: fc.nat(99), file: fc.constantFrom("results/1-a.md", undefined) }),
  of("turnEnded", { ending }),
  of("slotTaken", { at: fc.nat(99) }),
  of("stepAdmitted", { resetsSteps: fc.boolean() }),
  of("replied", { text: fc.constantFrom("one", "two") }),
  of("tokensUsed", { tokens: fc.record({ fresh: fc.nat(9), cached: fc.nat(9), output: fc.nat(9) }) }),
  of("toolStarted", { name }),
  of("toolEnded", { name }),
);

const movesOn = (before, next) => next.newRun && before.task.phase === "ended";

/** Checks `holds(before, event, after)` at every step of many random histories. */
function always(holds) {
  const property = fc.property(fc.array(event, { maxLength: 60, size: "max" }), (events) => {
    let state = transition(newState(details), { type: "taskBegan", ticket: 1, newRun: false });
    for (const next of events) {
      const [before, snapshot] = [state, JSON.stringify(state)];
      state = transition(before, next);
      expect(JSON.stringify(before)).toBe(snapshot);
      holds(before, next, state);
    }
  });
  return fc.assert(property, { seed: 20270101, numRuns: 200 });
}

test("a task gets one outcome, which only the next task replaces", () =>
  always((before, next, after) => {
    if (before.task.phase === "ended" && next.type !== "taskBegan") expect(after.task).toBe(before.task);
    if (before.task.phase !== "ended" && next.type === "taskEnded")
      expect(after.task).toMatchObject(next.ending);
  }));

test("a session is live only while its task is at work, and ending or stuck only after it", () =>
  always((_, __, { session, task }) => {
    if (session === "live") expect(task.phase).not.toBe("ended");
    if (session === "ending" || session === "stuck") expect(task.phase).toBe("ended");
  }));

test("a task starts afresh, and a turn's end counts only once the model has been given it", () =>
  always((before, next, { task, ticket, result }) => {
    if (next.type === "taskBegan" && before.task.phase === "ended") {
      // The steps carry over, because only a task from above starts their count anew.
      const { steps = 0 } = before.task;
      expect([task, ticket, result]).toEqual([{ phase: "queued", steps, tools: [] }, next.ticket, ""]);
    }
    if (next.resetsSteps && task.phase !== "ended") expect(task.steps).toBe(0);
    if (task.pendingOutcome) expect(task.opened).toBe(true);
  }));

test("tokens are counted in every state, by no other event, and from nothing in a new run", () =>
  always((before, next, after) => {
    const earlier = movesOn(before, next) ? 0 : before.details.tokens.fresh;
    expect(after.details.tokens.fresh).toBe(earlier + (next.tokens?.fresh ?? 0));
  }));

test("a member takes no file into a new run, and loses no result within one", () =>
  always((before, next, after) => {
    const results = ({ details: { earlierFiles = [], file } }) => [...earlierFiles, file].filter(Boolean);
    const { patch, changed, brief } = after.details;
    if (movesOn(before, next)) expect([results(after), patch ?? changed ?? brief]).toEqual([[], undefined]);
    else expect(results(after).slice(0, results(before).length)).toEqual(results(before));
  }));

test("a last step is the next one, and only a new task takes it away", () =>
  always((before, next, { task }) => {
    if (task.phase === "ended" || before.task.phase === "ended") return expect(task.lastStep).toBeUndefined();
    const granted =
      next.type === "lastStepGranted" ? { cause: next.cause, step: task.steps + 1 } : before.task.lastStep;
    expect(task.lastStep).toEqual(next.resetsSteps ? undefined : granted);
  }));

test("an ended member's row survives the log", () =>
  always((_, __, after) => {
    const stored = JSON.parse(JSON.stringify(rowOf(after)));
    if (after.task.phase === "ended") expect(rowOf(restoredState(stored))).toEqual(stored);
  }));
