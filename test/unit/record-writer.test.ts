import * as fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { Inboxes } from "../../src/host/harness/inbox.ts";
import { RecordWriter } from "../../src/host/log/record-writer.ts";
import { recordsOf } from "../../src/host/log/records.ts";
import { runFold } from "../../src/host/log/run-fold.ts";

const asJson = (value) => JSON.parse(JSON.stringify(value));

/** A root's log with a writer on it. `reload` gives it a new writer, which knows nothing of what the last one wrote. */
function logged() {
  const log = { events: [], warnings: [], refuses: false };
  const inbox = {
    append(_, message) {
      if (log.refuses) throw new Error("the session is busy");
      log.events.push({ type: "agent/inbox/spliced", data: { inserted: [message] } });
    },
    remove() {},
  };
  const root = { id: "root", session: { header: { version: 4 } }, inbox, ctx: { get() {} } };
  const harness = { warn: (what) => log.warnings.push(what) };
  const reload = () => void (log.writer = new RecordWriter(harness, new Inboxes(), root));
  reload();
  const state = (events = log.events) =>
    events.reduce((before, event) => runFold.apply(before, event), runFold.init());
  return Object.assign(log, { reload, state, records: () => log.events.flatMap(recordsOf) });
}

const member = (order, more) => ({
  id: `id-${order}`,
  parent: "root",
  kind: "workflow",
  name: `check ${order}`,
  workflow: 1,
  order,
  state: "queued",
  tokens: { fresh: 0, cached: 0, output: 0 },
  ...more,
});
const LIVE = { number: 1, startedAt: 1, maxRunTokens: 0, workflows: [{ number: 1, state: "running" }] };

afterEach(() => vi.useRealTimers());

test("whatever changes in a large run, its log folds to the rows that were written", async () => {
  const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
  const cause = fc.record({ code: fc.constantFrom("error", "restart"), detail: maybe(fc.string()) });
  const ofMember = fc.record({
    order: fc.nat(4),
    id: fc.uuid(),
    state: fc.constantFrom("queued", "running", "done"),
    cause: maybe(cause),
    tool: maybe(fc.constantFrom("read", "-")),
    tokens: fc.record({ fresh: fc.nat(2), cached: fc.nat(2), output: fc.nat(2) }),
  });
  const fix = fc.record({ patch: fc.constantFrom(null, "whole.patch") });
  const workflow = fc.record({
    state: fc.constantFrom("running", "done"),
    phases: fc.subarray(["Find", "Check"]),
    fixes: maybe(fc.array(fix, { maxLength: 2 })),
  });
  const ofRun = fc.record({
    endedAt: fc.constantFrom(undefined, undefined, undefined, 9),
    answer: maybe(fc.oneof(fc.constant("given"), cause)),
    workflows: fc.array(workflow, { maxLength: 2 }),
  });
  const then = fc.constantFrom("wait", "flush", "flush", "flush", "reload");
  const steps = fc.array(fc.tuple(ofRun, ofMember, then), { minLength: 1, maxLength: 30 });
  let progressRecords = 0;
  await fc.assert(
    fc.property(steps, (changes) => {
      const log = logged();
      const rows = new Map();
      for (const [inRun, inMember, next] of changes) {
        const [run, row] = [{ ...LIVE, ...inRun }, member(inMember.order, inMember)];
        rows.set(row.order, row);
        log.writer.changed(run, row, "later", 100);
        if (next === "wait") continue;
        log.writer.flush();
        const members = [...rows.values()].toSorted((a, b) => a.order - b.order);
        const { run: foldedRun, members: folded } = log.state();
        expect({ run: foldedRun, members: folded }).toStrictEqual(asJson({ run, members }));
        if (next === "reload") log.reload();
      }
      log.writer.close();
      progressRecords += log.records().filter(({ type }) => type === "progress").length;
    }),
    { seed: 20270102, numRuns: 200 },
  );
  expect(progressRecords).toBeGreaterThan(200);
});

test("a live large run logs only what has changed, and a small or an ended one logs whole rows", () => {
  const log = logged();
  const write = (run, row, size) => {
    log.writer.changed(run, row, "later", size);
    log.writer.flush();
    return log.records().at(-1);
  };
  write(LIVE, member(1), 20);
  expect(write(LIVE, member(1, { tool: "read" }), 20)).toMatchObject({ type: "run", run: LIVE });
  // This is the stored format, which every later version must read.
  expect(
    write({ ...LIVE, workflows: [{ ...LIVE.workflows[0], log: "Hello" }] }, member(1, { state: "done" }), 21),
  ).toEqual({
    type: "progress",
    root: "root",
    at: expect.any(Number),
    number: 1,
    run: { workflows: { 0: { log: "Hello" } } },
    members: [],
    changes: { 1: { state: "done", "-": ["tool"] } },
  });
  expect(write({ ...LIVE, endedAt: 2 }, member(1), 21)).toMatchObject({ type: "run", members: [member(1)] });
});

test("after a write that failed the rows are whole again, and changes to a lost row are left out", () => {
  const log = logged();
  const write = (row) => {
    log.writer.changed(LIVE, row, "later", 100);
    log.writer.flush();
  };
  write(member(1));
  write(member(2));
  write(member(2, { state: "running" }));
  expect(log.state(log.events.toSpliced(1, 1)).members).toEqual([member(1)]);
  expect(log.state(log.events.slice(1))).toEqual(runFold.init());

  log.refuses = true;
  write(member(1, { state: "running" }));
  log.refuses = false;
  write(member(1, { state: "running", tool: "read" }));
  expect(log.warnings).toEqual(["a run record could not be stored"]);
  expect(log.state().members[0]).toEqual(member(1, { state: "running", tool: "read" }));
});

test.each([
  ["a small workflow", LIVE, 10, 500],
  ["a large workflow", LIVE, 1000, 2500],
  ["a dozen children", { ...LIVE, workflows: undefined }, 12, 100],
  ["many children", { ...LIVE, workflows: undefined }, 1000, 1000],
])("the changes of %s are written together", (_, run, size, waitMs) => {
  vi.useFakeTimers();
  const log = logged();
  log.writer.changed(run, member(1), "later", size);
  log.writer.changed(run, member(1), "now", size);
  vi.advanceTimersByTime(waitMs - 1);
  log.writer.changed(run, member(2), "now", size);
  expect(log.events).toEqual([]);
  vi.advanceTimersByTime(1);
  expect(log.records()).toMatchObject([{ members: [{ order: 1 }, { order: 2 }] }]);
});
