import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { bash, taskFor } from "../../scripts/support/cast.ts";
import { append, inCheckout } from "../support/scenario/checkout.ts";
import { until } from "../support/scenario/dsh.ts";
import { HOSTS } from "../support/scenario/shims.ts";
import { needsBash } from "../support/windows.ts";

beforeEach(needsBash);

/** The one call that each kind of agent makes. It then answers with what the call gave. */
const CALLS = {
  reader: () => bash("cat a.js"),
  shell: (name) => bash(`echo ${name} >> notes.txt; echo edited`),
  editor: (name) => append("notes.txt", name),
};
const weights = { answer: 9, stop: 2, kill: 1, edit: 2, ignoredEdit: 1, sameContent: 1 };
const move = fc.record({
  kind: fc.oneof(
    ...Object.entries(weights).map(([kind, weight]) => ({ arbitrary: fc.constant(kind), weight })),
  ),
  pick: fc.nat(),
});
const stage = fc.array(fc.constantFrom(...Object.keys(CALLS)), { minLength: 1, maxLength: 3 });
const LIMITS = [{}, { maxWorkflowAgents: 2 }, { maxConcurrentWorkflowAgents: 1 }, { maxAgentSteps: 1 }];
const MAX_RESUMES_AT_END = 10;

/** Every request waits until a move answers it, so the person's edits fall between the agents' calls. */
async function playOut(host, kinds, config, hasGit, moves) {
  const stages = kinds.map((row, i) => row.map((kind, j) => `${kind}_${i}${j}`));
  const source = stages.map((row) => {
    const calls = row.map((name) => `() => agent("${taskFor(name)}", { label: "${name}" })`);
    return `await parallel([${calls.join(", ")}]);`;
  });
  const files = { "a.js": "version 0", ".dsh/workflows/job.js": source.join("\n") };
  const script = (request) =>
    new Promise((resolve) => (request.answer = (reply) => ((request.answer = undefined), resolve(reply))));
  await using session = await inCheckout(script, { host, config, hasGit, files });

  const open = () => [...session.dsh.model.inFlight].filter(({ answer }) => answer);
  const view = () => session.dsh.view("ultracodeRun");
  const atRest = () => session.dsh.ctx.agents.list().every(({ status }) => status === "idle");
  const settled = () =>
    until(async () => open().length > 0 || (atRest() && (await session.dsh.root.whenIdle(), atRest())));

  /** The version of a.js: now, at the last start, and when the person last chose to keep the results. */
  const version = { now: 0, atStart: 0, kept: -1 };
  /** The agents that have finished, with nothing since that would be a cause to run them again. */
  const finished = new Set();
  let mayRepeat = 0;

  function expectNotStale(name, text) {
    const seen = Number(/version (\d+)/.exec(text)?.[1] ?? Infinity);
    if (version.kept !== version.atStart) expect(seen, name).toBeGreaterThanOrEqual(version.atStart);
  }

  async function answer(request) {
    const { who, sessionId } = request;
    if (who === "root") return request.answer("done");
    expect([...finished], "finished agents").not.toContain(who);
    const result = request.texts.findLast((text) => /^(version \d+|edited)\s*$/.test(text));
    if (result) expectNotStale(who, result);
    request.answer(result ?? [CALLS[who.split("_")[0]](who)]);
    const hasEnded = () => view().members.some(({ id, endedAt }) => id === sessionId && endedAt);
    await until(() => hasEnded() || open().some((next) => next.sessionId === sessionId));
  }

  async function checkAtRest() {
    await session.dsh.rest();
    const { run, members, complete } = view();
    for (const { name, file } of members.filter(({ reused }) => reused))
      expectNotStale(name, readFileSync(join(run.folder, file), "utf8"));
    const done = members.filter(({ state }) => state === "done");
    if (version.now === version.atStart) for (const { name } of done) finished.add(name);
    const lines = session.read("notes.txt").split("\n");
    for (const name of stages.flat().filter((each) => !each.startsWith("reader"))) {
      const times = lines.filter((line) => line === name).length;
      expect(times, `the edits of ${name}`).toBeLessThanOrEqual(1 + mayRepeat);
      if (complete) expect(times, `the edits of ${name}`).toBeGreaterThan(0);
    }
    if (complete) expect(done).toHaveLength(stages.flat().length);
    expect({
      report: JSON.parse(readFileSync(join(run.folder, "report.json"), "utf8")).complete,
      status: !(await session.dsh.status()).includes("/ultracode-run resume"),
    }).toEqual({ report: complete, status: complete });
    return complete;
  }

  async function resume(pick) {
    const { number } = view().run;
    const { kind, text } = await session.dsh.command("/ultracode-run resume");
    if (kind !== "success") {
      expect(text).toContain("resume keep");
      expect(version.now, `a question with no edit: ${text}`).toBeGreaterThan(version.atStart);
      if (pick % 2) version.kept = version.now;
      else mayRepeat += 1;
      const line = `/ultracode-run resume ${pick % 2 ? "keep" : "fresh"}`;
      expect(await session.dsh.command(line)).toMatchObject({ kind: "success" });
    }
    version.atStart = version.now;
    await until(() => view().run.number > number || open().length > 0);
  }

  await session.dsh.command("/ultracode-run job");
  await until(() => open().length > 0);
  const rest = moves.values();
  for (let resumesLeft = MAX_RESUMES_AT_END; ;) {
    await settled();
    const { value: { kind, pick } = { kind: "answer", pick: 1 }, done } = rest.next();
    const requests = open();
    if (kind === "edit") {
      session.write({ "a.js": `version ${(version.now += 1)}` });
      finished.clear();
    } else if (kind === "ignoredEdit" && hasGit) session.write({ "dev.log": String(pick) });
    else if (kind === "sameContent") session.write({ "a.js": session.read("a.js") });
    else if (requests.length === 0) {
      if (await checkAtRest()) break;
      if (done) expect((resumesLeft -= 1), "each resume gets further").toBeGreaterThanOrEqual(0);
      await resume(pick);
    } else if (kind === "stop") await session.stop();
    else if (kind === "kill") await session.kill();
    else await answer(requests[pick % requests.length]);
  }
  expect((await session.dsh.command("/ultracode-run resume")).kind).not.toBe("success");
}

test.each(Object.keys(HOSTS))(
  "on %s, under Stops, kills, limits and edits, no result is stale, no work is done twice unasked, and the views agree",
  async (name) => {
    const property = fc.asyncProperty(
      fc.array(stage, { minLength: 1, maxLength: 3 }),
      fc.constantFrom(...LIMITS),
      fc.boolean(),
      fc.array(move, { minLength: 10, maxLength: 25 }),
      (...drawn) => playOut(HOSTS[name], ...drawn),
    );
    const { PROPERTY_SEED = 20270102, PROPERTY_RUNS = 5 } = process.env;
    await fc.assert(property, {
      seed: Number(PROPERTY_SEED) + name.length,
      numRuns: Number(PROPERTY_RUNS),
      endOnFailure: true,
    });
  },
  1_200_000,
);
