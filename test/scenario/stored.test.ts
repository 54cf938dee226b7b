import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { count, followup, play, wait } from "../../scripts/support/cast.ts";
import { commitBranch } from "../../scripts/support/repository.ts";
import { stored } from "../support/fixtures.ts";
import { boot } from "../support/scenario/dsh.ts";

/** Boots on the stored logs of a root and its children. */
function bootStored(name, script, { rewrite = String, ...options } = {}) {
  const sessions = JSON.parse(rewrite(JSON.stringify(stored(name))));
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

test.each(["format-1/with-children", "format-2/with-children"])(
  "%s: the session goes on with its children",
  async (name) => {
    await using dsh = await bootStored(name, play([[followup("busy"), wait()]]));
    expect(dsh.states()).toEqual({ early: "done", busy: "interrupted" });
    await dsh.say("go on");

    const { text } = dsh.model.of("root").at(-1);
    expect([count(text, "result of early."), count(text, "result of busy.")]).toEqual([1, 1]);
    expect(dsh.model.of("busy")[0].text).toContain("look at busy");
    expect([dsh.view("ultracodeRun").run.number, dsh.states()]).toEqual([2, { busy: "done" }]);
  },
);

test("format-2/review: both runs come back, with their cost and findings, although their folders are gone", async () => {
  await using dsh = await bootStored("format-2/review", play());
  expect(dsh.view("ultracodeRun")).toMatchObject({
    complete: true,
    run: { number: 2, maxRunCost: { amount: 5, currency: "USD" }, cost: { models: [{ model: "small" }] } },
    members: [{ name: "finder", state: "done", phase: "Find" }],
    findings: { counts: { confirmed: 1 }, items: [{ file: "a.py", claim: "It divides by zero." }] },
  });
  expect((await dsh.command("/ultracode-run list")).text).toMatch(/Run 1[^]*Run 2|Run 2[^]*Run 1/);
});

test("format-3/resumed: a resumed run comes back with what it reused, the whole cost, and its missing answer", async () => {
  await using dsh = await bootStored("format-3/resumed", play());
  expect(dsh.view("ultracodeRun")).toMatchObject({
    complete: false,
    run: { number: 2, resumes: [{ run: 1 }] },
    members: [{ continued: true, state: "done" }, { reused: true }],
    account: { next: "answer", reused: 1, brokenScripts: [{ swallowed: { count: 1 } }] },
  });
  expect(await dsh.status()).toMatch(/No answer from the main agent: HTTP 402[^]*The whole task/);
});

test("format-3/review-and-fix: a fix that was stored comes back, and its patch is applied", async () => {
  const top = mkdtempSync(join(tmpdir(), "stored-"));
  onTestFinished(() => rmSync(top, { recursive: true }));
  const rewrite = (text) => text.replaceAll("/tmp/stored", top.replaceAll("\\", "/"));
  const [{ meta }] = stored("format-3/review-and-fix");
  const [project, runsDir] = [join(top, "project"), join(top, "runs")];
  cpSync(new URL("../fixtures/format-3/review-and-fix", import.meta.url), join(runsDir, meta.id), {
    recursive: true,
  });
  commitBranch(project, { "README.md": "A shop.\n" }, { "price.txt": "BUG\n" });
  await using dsh = await bootStored("format-3/review-and-fix", play(), { rewrite, config: { runsDir } });
  expect(await dsh.status()).toContain("1 fixed");

  expect(await dsh.command("/ultracode-run apply")).toMatchObject({ kind: "success" });
  expect(readFileSync(join(project, "price.txt"), "utf8")).toBe("10\n");
  expect(readFileSync(join(project, "test/price.sh"), "utf8")).toContain("wrong price");
});

test("format-3/large-workflow: the rows of a killed run come back from its progress records", async () => {
  await using dsh = await bootStored("format-3/large-workflow", play());
  const { members, totals } = dsh.view("ultracodeRun");
  expect(totals.counts).toMatchObject({ done: 21, interrupted: 2, running: 0, queued: 0 });
  expect(members.find(({ order }) => order === 21)).toMatchObject({
    state: "done",
    file: expect.stringMatching(/^results\/21-/),
  });
});

test.each([
  "format-2/with-children",
  "format-2/review",
  "format-3/large-workflow",
  "format-3/resumed",
  "format-3/stopped-workflow",
  "format-3/review-and-fix",
])("%s opens and runs with the plugin removed", async (name) => {
  await using dsh = await bootStored(name, () => "ok", { plugin: false });
  await dsh.say("hello");
  const [{ text }] = dsh.model.of("root");
  expect([text.includes("hello"), text.includes("Run records")]).toEqual([true, false]);
});

test("a cause or a field from a later version is shown or ignored, and never throws", async () => {
  const rewrite = (json) =>
    json.replaceAll(
      '\\"state\\":\\"done\\"',
      '\\"state\\":\\"cut\\",\\"cause\\":{\\"code\\":\\"maxMoons\\"},\\"moons\\":2',
    );
  await using dsh = await bootStored("format-2/with-children", play(), { rewrite });
  expect(await dsh.status()).toContain("- cut (maxMoons): early");
});
