import { setImmediate as settle } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Pool } from "../../src/host/harness/pool.ts";
import { Slots } from "../../src/host/budget/slots.ts";

const seeded = { seed: 20261231, numRuns: 200 };

test("slots go by priority and then in order, never over the size, and all come back", async () => {
  const action = fc.oneof(
    fc.record({ take: fc.integer({ min: -2, max: 2 }) }),
    fc.record({ release: fc.nat() }),
    fc.record({ resize: fc.integer({ min: 1, max: 4 }) }),
  );
  const property = fc.asyncProperty(fc.array(action, { maxLength: 40 }), async (actions) => {
    let size = 2;
    const slots = new Slots(size);
    const seats = [];
    const inPhase = (phase) => seats.filter((seat) => seat.phase === phase);
    for (const { take, release, resize } of actions) {
      if (take !== undefined) seats.push({ real: slots.take(take), priority: take, phase: "waiting" });
      else if (resize !== undefined) slots.resize((size = resize));
      else if (seats.length > 0)
        Object.assign(seats[release % seats.length], { phase: "released" }).real.release();
      const line = inPhase("waiting").toSorted((a, b) => b.priority - a.priority);
      for (const seat of line.slice(0, Math.max(0, size - inPhase("held").length))) seat.phase = "held";
      await settle();
      expect(seats.map(({ real }) => real.held)).toEqual(seats.map(({ phase }) => phase === "held"));
    }
    for (const { real } of seats) real.release();
    await Promise.all(seats.map(({ real }) => real.wait(undefined)));
    await settle();
    expect(Array.from({ length: size }, () => slots.take(0).held)).toEqual(Array(size).fill(true));
  });
  await fc.assert(property, seeded);
});

test("in a host's pool, any tree of parents that wait for their children finishes", async () => {
  const branch = (levels) =>
    levels === 0 ? fc.constant([]) : fc.array(branch(levels - 1), { maxLength: 4 });
  const property = fc.asyncProperty(fc.integer({ min: 3, max: 8 }), branch(3), async (limit, tree) => {
    const residents = new Set();
    const pool = new Pool(
      () => limit,
      () => [...residents].map((id) => ({ id })),
    );
    let [serial, finished] = [0, 0];
    const run = async (children, depth) => {
      const id = String((serial += 1));
      const admission = { reserve: 3 - depth, signal: new AbortController().signal, onQueued() {} };
      await pool.admit(admission, async () => (residents.add(id), id));
      expect(residents.size).toBeLessThanOrEqual(limit);
      await settle();
      await Promise.all(children.map((child) => run(child, depth + 1)));
      residents.delete(id);
      finished += 1;
      pool.advance();
    };
    await Promise.all(tree.map((child) => run(child, 1)));
    const sizeOf = (children) => children.reduce((sum, child) => sum + 1 + sizeOf(child), 0);
    expect(finished).toBe(sizeOf(tree));
  });
  await fc.assert(property, seeded);
});
