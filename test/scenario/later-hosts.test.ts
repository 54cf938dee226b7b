/** What DSH does differently after 0.2.1. The shim also has no `snapshotEvents`, so every scenario on it shows that none is needed. */
import { createUserMessage } from "@deepseek-ai/dsh-llm";
import { expect, test } from "vitest";
import { gate, HANG, play, resultsIn, spawn, wait } from "../../scripts/support/cast.ts";
import { boot as bootOn, until } from "../support/scenario/dsh.ts";
import { LATER } from "../support/scenario/shims.ts";

const boot = (script, options = {}) => bootOn(script, { host: LATER, ...options });
const messageOf = (text, source) => createUserMessage({ content: [{ type: "text", text }], source });

/** A root whose run has been stopped while its one child was at work. */
async function stopped(options) {
  const dsh = await boot(
    play([[spawn("a"), wait()]], () => HANG),
    options,
  );
  await dsh.command("/ultra audit");
  await until(() => dsh.model.of("a").length);
  dsh.stop();
  await dsh.rest();
  return dsh;
}

test("the answer of a child whose last call was a message to its parent is not lost", async () => {
  await using dsh = await boot(
    play([[spawn("a"), wait()]], ({ step }) => (step ? undefined : [dsh.report("parent", "Nearly there.")])),
  );
  await dsh.ultra();
  const last = dsh.model.of("root").at(-1);
  expect([resultsIn(last), last.text.includes("Nearly there.")]).toEqual([["a"], true]);
});

test.each([
  [{ kind: "retry" }, 2],
  [{ kind: "im" }, 2],
  [{ kind: "tool-jobs", form: "notice", summary: "A job has ended." }, 1],
])("after a Stop, a message from %j leaves the root with %i requests", async (source, requests) => {
  await using dsh = await stopped();
  dsh.root.followup(messageOf("Go on.", source));
  await dsh.rest();
  expect(dsh.model.of("root")).toHaveLength(requests);
});

test("a message that DSH puts back on a cancel does not lift the Stop, and lifts it when it is sent again", async () => {
  const held = gate();
  let claimed;
  const before = (ctx) =>
    ctx.on("agent/pre-step", async ({ agent, messages, signal }, next) => {
      if (claimed || !messages.some(({ content }) => content[0].text === "Also this.")) return next();
      claimed = messages;
      await held.after();
      if (signal.aborted) for (const message of messages) agent.inbox.prepend("next-step", message);
      return next();
    });
  await using dsh = await boot(
    play([[spawn("a"), wait()]], () => HANG),
    { before },
  );
  await dsh.command("/ultra audit");
  await until(() => dsh.model.of("a").length);
  dsh.steer("Also this.");
  await until(() => claimed);
  dsh.stop();
  held.open();
  await dsh.rest();
  dsh.root.steer(messageOf("A job has ended.", { kind: "tool-jobs", form: "notice", summary: "A job" }));
  await dsh.rest();
  expect(dsh.model.of("root")).toHaveLength(1);

  dsh.root.inbox.remove(claimed[0].id);
  dsh.root.steer(claimed[0]);
  await dsh.rest();
  expect(dsh.model.of("root")[1].last).toContain("Also this.");
});

test.each([
  [[], true],
  [["interrupt_agent"], false],
])("without %j, the advice on a stall is to interrupt: %s", async (without, advised) => {
  await using dsh = await boot(
    play([[spawn("a"), wait()]], () => HANG),
    {
      host: { ...LATER, without },
      config: { maxWaitMs: 50, maxBarrierSteps: 1 },
    },
  );
  await dsh.ultra();
  const { last } = dsh.model.of("root")[1];
  expect([last.includes('"reason":"stalled"'), last.includes("interrupt")]).toEqual([true, advised]);
});
