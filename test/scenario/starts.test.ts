import { expect, test } from "vitest";
import { agentsFor, gate, names, play, spawn, taskFor, wait } from "../../scripts/support/cast.ts";
import { boot, until } from "../support/scenario/dsh.ts";

/** DSH sets up the first agent that it is asked for only when the gate opens. */
function holdFirstStart({ ctx }) {
  const [held, { subagents }] = [gate(), ctx];
  const start = subagents.startContinuable.bind(subagents);
  let calls = 0;
  subagents.startContinuable = async (spec) => {
    if (calls++ === 0) await held.after();
    return start(spec);
  };
  return held;
}

test.each([
  ["workflow agent", "/ultracode high Go.", [agentsFor(names(3).map(taskFor))]],
  ["child", "/ultra Go.", [...names(3).map((name) => spawn(name)), wait()]],
])("a %s that is slow to start holds up no other that has a slot", async (_, line, calls) => {
  await using dsh = await boot(play([calls]));
  const held = holdFirstStart(dsh);

  await dsh.command(line);
  await until(() => dsh.model.members.length === 2);
  held.open();
  await dsh.rest();

  expect(dsh.model.members.map(({ who }) => who).at(-1)).toBe("c1");
  expect(Object.values(dsh.states())).toEqual(["done", "done", "done"]);
});

test("children that compete for a slot wait for the one that was asked for first", async () => {
  const calls = [...names(3).map((name) => spawn(name)), wait()];
  await using dsh = await boot(play([calls]), { config: { maxConcurrentSubagents: 1 } });
  const held = holdFirstStart(dsh);

  await dsh.command("/ultra Go.");
  setTimeout(held.open, 300);
  await until(() => dsh.model.members.length === 3);

  expect(dsh.model.members.map(({ who }) => who)).toEqual(["c1", "c2", "c3"]);
});
