import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { workflow } from "../../scripts/support/cast.ts";
import { onBranch } from "../support/scenario/branch.ts";
import { boot } from "../support/scenario/dsh.ts";

/** Gives the refusal, for which no request may be made. */
async function refusalOf({ dsh }, words) {
  const before = dsh.model.requests.length;
  const { kind, text } = await dsh.command(`/ultracode-run fix ${words}`);
  await dsh.rest();
  expect([kind, dsh.model.requests.length]).toEqual(["error", before]);
  return text;
}

test("with nothing to fix, or no means to run a command, the command itself says so", async () => {
  await using branch = await onBranch({ "a.js": "BUG();\n", "b.js": "fine();\n" });
  expect(await refusalOf(branch, "")).toContain("no review of this branch is remembered");
  expect(await refusalOf(branch, "-- --force loses data")).toContain("A fix runs commands in copies");

  const [{ id }] = (await branch.run("review")).confirmed;
  expect(await refusalOf(branch, "")).toContain("A fix runs commands in copies");
  expect(await refusalOf(branch, `${id} nope99`)).toMatch(new RegExp(`the id nope99\\.\n.*: ${id}\\.`));

  await branch.run("review --path b.js");
  expect(await refusalOf(branch, "")).toMatch(new RegExp(`the last review has no confirmed.*\n.*: ${id}\\.`));
  expect(await refusalOf(branch, id)).toContain("A fix runs commands in copies");
});

test("a finding that is dismissed or fixed is not taken, and a damaged memory is named", async () => {
  await using branch = await onBranch({ "a.js": "BUG(1);\n", "b.js": "BUG(2);\n" });
  const [a, b] = (await branch.run("review")).confirmed;
  branch.write({ "b.js": "fine();\n" });
  await branch.run("review");
  await branch.dsh.command(`/ultracode-run dismiss ${a.id}`);

  expect(await refusalOf(branch, "")).toContain("There is nothing to fix");
  expect(await refusalOf(branch, a.id)).toContain("is dismissed");
  expect(await refusalOf(branch, b.id)).toContain("is fixed");
  writeFileSync(branch.memories()[0], "{");
  expect(await refusalOf(branch, "")).toContain(branch.memories()[0]);
});

test("the banner names the fix, with a script that reaches it", async () => {
  await using dsh = await boot(({ step, text }) => {
    const [script] = /return workflow\("fix".*?\)/.exec(text);
    return step ? "Explained." : [workflow(`const ids = ["k7m2p4"]; ${script}`)];
  });

  await dsh.say("/ultracode high fix it");

  expect(dsh.model.requests.at(-1).text).toContain("the id k7m2p4");
});

test("a script with nothing to fix gets empty lists and a complete run, and the person is told why", async () => {
  await using branch = await onBranch(
    { ".dsh/workflows/mend.js": 'return workflow("fix", {})' },
    { config: { language: "zh" } },
  );
  const result = await branch.run("mend");
  expect(result).toMatchObject({ fixed: [], failed: [], patch: null, jobs: [], view: { complete: true } });
  expect(result.status).toContain("没有可修复的内容");
});
