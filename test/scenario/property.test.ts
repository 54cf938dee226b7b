import * as fc from "fast-check";
import { expect, test } from "vitest";
import { recordsOf } from "../../src/host/log/records.ts";
import { isAtWork } from "../../src/host/protocol.ts";
import { boot, until } from "../support/scenario/dsh.ts";
import { failure, followup, read, spawn, wait } from "../../scripts/support/cast.ts";
import { HOSTS } from "../support/scenario/shims.ts";

const MAX_DEPTH = 2;
const weights = {
  spawn: 6,
  spawnAndWait: 4,
  wake: 3,
  nativeWake: 2,
  interrupt: 2,
  finish: 6,
  fail: 2,
  work: 1,
  write: 1,
  stopOne: 1,
  stop: 1,
  restart: 1,
};
const move = fc.record({
  kind: fc.oneof(
    ...Object.entries(weights).map(([kind, weight]) => ({ arbitrary: fc.constant(kind), weight })),
  ),
  who: fc.nat(),
  target: fc.nat(),
});
const pick = (items, index) => items[index % items.length];

/** Every request waits until a move answers it, so the moves decide the order of everything. */
async function playOut(host, cap, total, moves) {
  let serial = 0;
  const lastReply = new Map();
  const script = (request) =>
    new Promise((resolve) => {
      lastReply.set(request.sessionId, undefined);
      request.answer = (reply) => {
        request.answer = undefined;
        lastReply.set(request.sessionId, reply);
        resolve(reply);
      };
    });
  const config = { maxConcurrentSubagents: cap, maxTotalSubagents: total, maxDepth: MAX_DEPTH };
  let dsh = await boot(script, { host, config });
  const open = () => [...dsh.model.inFlight].filter(({ answer }) => answer);
  const atRest = () => dsh.ctx.agents.list().every((agent) => agent === dsh.root && agent.status === "idle");
  const settled = () => until(() => open().length > 0 || atRest());
  const rows = () => dsh.view("ultracodeRun").members;
  const fresh = (count) => Array.from({ length: count }, () => spawn(`n${(serial += 1)}`));
  const checkCaps = () => {
    expect(dsh.model.peak).toBeLessThanOrEqual(cap);
    expect(rows().filter(({ state }) => state === "running").length).toBeLessThanOrEqual(cap);
    expect(rows().filter(({ name }) => name.split("/").length - 2 > MAX_DEPTH)).toEqual([]);
  };
  const staysQuiet = async (requests) => {
    await dsh.rest();
    expect(dsh.model.requests).toHaveLength(requests);
    expect(rows().filter(({ state }) => isAtWork(state))).toEqual([]);
  };

  try {
    await dsh.command("/ultra begin");
    for (const { kind, who, target } of moves) {
      await settled();
      checkCaps();
      const request = pick(open(), who);
      const child = pick(
        rows().filter(({ parent }) => parent === request?.sessionId),
        target,
      );
      if (request === undefined || kind === "write") dsh[pick(["queue", "steer"], who)]("go on");
      else if (kind === "stopOne") await dsh.command(`/ultracode-run stop ${pick(rows(), target)?.id}`);
      else if (kind === "stop") {
        const sent = dsh.model.requests.length;
        if (who % 2) dsh.stop();
        else await dsh.command("/ultra stop");
        expect(dsh.model.inFlight.size).toBe(0);
        await staysQuiet(sent);
      } else if (kind === "restart") {
        dsh = await dsh.crash(script);
        await staysQuiet(0);
      } else {
        const replies = {
          spawn: () => fresh(1 + (target % 3)),
          spawnAndWait: () => [...fresh(1 + (target % 3)), wait({ until: pick(["all", "any"], target) })],
          wake: () => child && [followup(child.id)],
          nativeWake: () => child && [dsh.native("send_message", child.id, { message: "again" })],
          interrupt: () => child && [dsh.native("interrupt_agent", child.id), wait()],
          finish: () => "result",
          fail: () => failure(500),
          work: () => [read()],
        };
        request.answer(replies[kind]() ?? [wait()]);
      }
    }

    // Every wait ends. The root's last word comes after a probe that needs every slot of the same run at once.
    let isProbeDue = total > 100;
    for (await settled(); isProbeDue || !atRest(); await settled()) {
      checkCaps();
      const request = open().find(({ who }) => who !== "root") ?? open()[0];
      if (request === undefined) {
        // The moves have left the root at rest, so the probe needs a message.
        if (isProbeDue && atRest()) dsh.queue("go on");
      } else if (!isProbeDue || request.who !== "root") request.answer("result");
      else if (dsh.root.inbox.hasPending || rows().some(({ state }) => isAtWork(state)))
        request.answer([wait()]);
      else {
        isProbeDue = false;
        request.answer([...fresh(cap), wait()]);
        await until(() => open().filter(({ who }) => who !== "root").length === cap);
      }
    }

    expect(rows().filter(({ state }) => isAtWork(state))).toEqual([]);
    for (const { id, state } of rows()) {
      if (state === "done") expect(lastReply.get(id)).toBe("result");
      if (state === "failed") expect(lastReply.get(id)).toEqual(failure(500));
    }
    const firstRun = new Map();
    const previous = new Map();
    for (const { run, members = [] } of dsh.root.session.events.flatMap(recordsOf)) {
      for (const row of members) {
        const before = previous.get(row.id);
        // Only a new task, which has an end of its own, can change an outcome.
        if (before?.endedAt && before.endedAt === row.endedAt) expect(row.state).toBe(before.state);
        previous.set(row.id, row);
        if (!firstRun.has(row.id)) firstRun.set(row.id, run.number);
      }
    }
    const startsPerRun = [...Map.groupBy(firstRun.values(), (number) => number).values()].map(
      ({ length }) => length,
    );
    expect(Math.max(0, ...startsPerRun)).toBeLessThanOrEqual(total);
  } finally {
    await dsh[Symbol.asyncDispose]();
  }
}

test.each(Object.keys(HOSTS))(
  "on %s, under any order of events the caps hold, slots come back, waits end, and each task has one true outcome",
  async (version) => {
    const sequence = fc.array(move, { minLength: 10, maxLength: 30 });
    const property = fc.asyncProperty(
      fc.integer({ min: 1, max: 3 }),
      fc.constantFrom(4, 1000),
      sequence,
      (cap, total, moves) => playOut(HOSTS[version], cap, total, moves),
    );
    const { PROPERTY_SEED = 20261231, PROPERTY_RUNS = 12 } = process.env;
    await fc.assert(property, {
      seed: Number(PROPERTY_SEED),
      numRuns: Number(PROPERTY_RUNS),
      endOnFailure: true,
    });
  },
  600_000,
);
