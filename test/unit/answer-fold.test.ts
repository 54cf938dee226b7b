import * as fc from "fast-check";
import { expect, test } from "vitest";
import { answerProjection } from "../../src/host/log/answer-fold.ts";

const run = (commandId, name, args) => ({ type: "command/run", time: 5, data: { commandId, name, args } });
const done = (commandId, kind) => ({
  type: "command/done",
  data: { commandId, kind, text: `to ${commandId}` },
});
const message = (kind) => ({ type: "agent/inbox/spliced", data: { inserted: [{ source: { kind } }] } });

const answerAfter = (events) =>
  answerProjection.view(
    events.reduce((state, event) => answerProjection.apply(state, event), answerProjection.init()),
  );

test("a refused line is kept whole, and one that was used only as a heading", () => {
  const words = "word\n".repeat(1000).trim();
  const [refused, used] = ["error", "success"].map((kind) =>
    answerAfter([run("a", "ultra", ` ${words}`), done("a", kind)]),
  );
  expect(refused).toEqual({ id: "a", at: 5, line: `/ultra ${words}`, refused: true, text: "to a" });
  expect(used.line).toMatch(/^\/ultra word word .{0,200}$/);
});

test("a refused line that ends in a tab is answered like any other", () => {
  const answer = answerAfter([run("a", "ultracode", " hgih\t"), done("a", "error")]);
  expect(answer).toMatchObject({ line: "/ultracode hgih", refused: true, text: "to a" });
});

test("the answer is that of the last of our commands, if the person has not written since or acted on a refusal", async () => {
  const step = fc.oneof(
    fc.record({
      name: fc.constantFrom("ultra", "ultracode", "ultracode-run", "goal"),
      args: fc.constantFrom(" x", " x\t"),
      sendsTask: fc.boolean(),
      kind: fc.constantFrom("success", "error"),
    }),
    fc.record({ from: fc.constantFrom("user", "plugin") }),
  );
  const property = fc.property(fc.array(step), (steps) => {
    const events = steps.flatMap(({ from, name, args, sendsTask, kind }, at) =>
      from
        ? [message(from)]
        : [run(`${at}`, name, args), ...(sendsTask ? [message("user")] : []), done(`${at}`, kind)],
    );
    const last = steps.findLastIndex(({ from, name, sendsTask }) =>
      from ? from === "user" : name !== "goal" || sendsTask,
    );
    const mayBeMended = steps[last]?.kind === "error" && steps.slice(last + 1).some(({ name }) => name);
    const isShown = steps[last]?.name?.startsWith("ultra") && !mayBeMended;
    expect(answerAfter(events)?.text).toBe(isShown ? `to ${last}` : undefined);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
