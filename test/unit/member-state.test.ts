import * as fc from "fast-check";
import { expect, test } from "vitest";
import { NO_TOKENS } from "../../src/host/protocol.ts";
import { reservedState, restoredState, rowOf, transition } from "../../src/host/agents/member-state.ts";

const details = { id: "", parent: "root", kind: "child", name: "/root/a", order: 1, tokens: NO_TOKENS };
const ending = fc.constantFrom({ state: "done" }, { state: "stopped", cause: { code: "person" } });
const of = (type, fields = {}) => fc.record({ type: fc.constant(type), ...fields });
const name = fc.constantFrom("read", "grep");
const event = fc.oneof(
  ...["releaseOverdue", "sessionReleased", "startUndone", "slotRequested", "slotYielded"].map((type) =>
    of(type),
  ),
  ...["stepStarted", "requestHeld", "requestLeftGate"].map((type) => of(type)),
  of("sessionCreated", { id: fc.constant("id") }),
  of("taskBegan", { ticket: fc.nat(9), newRun: fc.constant(false) }),
  of("taskEnded", { ending, at: fc.nat(99) }),
  of("turnEnded", { ending }),
  of("slotTaken", { at: fc.nat(99) }),
  of("stepAdmitted", { resetsSteps: fc.boolean() }),
  of("replied", { text: fc.constantFrom("one", "two") }),
  of("tokensUsed", { tokens: fc.record({ fresh: fc.nat(9), cached: fc.nat(9), output: fc.nat(9) }) }),
  of("toolStarted", { name }),
  of("toolEnded", { name }),
);

/** Checks `holds(before, event, after)` at every step of many random histories. */
function always(holds) {
  const property = fc.property(fc.array(event, { maxLength: 60, size: "max" }), (events) => {
    let state = reservedState(details, 1);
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
  always((before, next, { task, result }) => {
    if (next.type === "taskBegan" && before.task.phase === "ended") {
      // The steps carry over, because only a task from above starts their count anew.
      const { steps = 0 } = before.task;
      expect([task, result]).toEqual([{ phase: "queued", ticket: next.ticket, steps, tools: [] }, ""]);
    }
    if (next.resetsSteps && task.phase !== "ended") expect(task.steps).toBe(0);
    if (task.pendingOutcome) expect(task.opened).toBe(true);
  }));

test("tokens are counted in every state, and by no other event", () =>
  always((before, next, after) => {
    expect(after.details.tokens.fresh).toBe(before.details.tokens.fresh + (next.tokens?.fresh ?? 0));
  }));

test("an ended member's row survives the log", () =>
  always((_, __, after) => {
    const stored = JSON.parse(JSON.stringify(rowOf(after)));
    if (after.task.phase === "ended") expect(rowOf(restoredState(stored))).toEqual(stored);
  }));
