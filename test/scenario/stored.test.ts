import { expect, test } from "vitest";
import { count, followup, play, wait } from "../../scripts/support/cast.ts";
import { stored } from "../support/fixtures.ts";
import { boot } from "../support/scenario/dsh.ts";

/** Boots on the stored logs of a root and its children. */
function bootStored(name, script, options = {}) {
  const sessions = stored(name);
  const before = async ({ sessionPersistence }) => {
    for (const { meta, events } of sessions) {
      await sessionPersistence.create(meta);
      await sessionPersistence.append(meta.id, events);
    }
  };
  return boot(script, {
    ...options,
    before,
    resume: sessions.find(({ meta }) => !meta.parentSession).meta.id,
  });
}

test.each(["format-1/with-children"])("%s: the session goes on with its children", async (name) => {
  await using dsh = await bootStored(name, play([[followup("busy"), wait()]]));
  expect(dsh.states()).toEqual({ early: "done", busy: "interrupted" });
  await dsh.say("go on");

  const { text } = dsh.model.of("root").at(-1);
  expect([count(text, "result of early."), count(text, "result of busy.")]).toEqual([1, 1]);
  expect(dsh.model.of("busy")[0].text).toContain("look at busy");
  expect([dsh.view("ultracodeRun").run.number, dsh.states()]).toEqual([2, { busy: "done" }]);
});
