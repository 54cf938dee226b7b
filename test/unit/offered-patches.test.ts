import { expect, test } from "vitest";
import { NO_TOKENS } from "../../src/host/protocol.ts";
import { RunFolder } from "../../src/host/run/folder.ts";
import { offeredPatches, patchLines } from "../../src/host/run/patches.ts";
import { summarize } from "../../src/host/run/summary.ts";

const folder = new RunFolder("/run", () => {});

/** Each offered patch as `name`, with `*` if `apply` takes it unasked. */
function offered(agents, fix?) {
  const members = agents.map((agent, order) => {
    const patch = `${agent.name}.patch`;
    return { id: agent.name, kind: "workflow", state: "done", tokens: NO_TOKENS, order, patch, ...agent };
  });
  const row = { number: 1, workflows: [{ number: 1, state: "done", fixes: fix && [fix] }] };
  const run = { row, folder, members, summary: summarize({ run: row, members }) };
  return offeredPatches(run, [run]).map(({ name, isDefault }) => name + (isDefault ? "*" : ""));
}

const item = (id, list) => ({ id, list, patch: folder.pathOf(`${id}.patch`) });
const patches = [item("f1", "fixed"), item("u1", "unproven"), item("x1", "failed")];

test("after a fix, apply takes only its whole unasked, and never a rejected attempt", () => {
  const fix = { patch: folder.pathOf("fix.patch"), patches };
  expect(offered([{ name: "other" }], fix)).toEqual(["fix*", "f1", "u1", "other"]);
  expect(offered([{ name: "other" }], { ...fix, patch: null })).toEqual(["f1", "u1", "other"]);
});

test("of the members, apply takes those that are done, but no scratch work and none that another builds on", () => {
  const agents = [
    { name: "first" },
    { name: "second", includes: ["first.patch"] },
    { name: "cut", state: "cut" },
    { name: "checker", patch: undefined, scratch: { patch: "scratch/checker.patch" } },
    { name: "refute 1", phase: "Refute" },
  ];
  expect(offered(agents)).toEqual(["first", "second*", "cut"]);
});

test("a receipt in Chinese names a part of the whole only where the two differ", () => {
  const part = (id, state) => ({ id, name: id, state, partOf: "fix" });
  const rows = [{ id: "fix", name: "fix", state: "pending" }, part("f1", "present"), part("f2", "pending")];
  expect(patchLines({ rows, overlaps: [] }, "zh")).toEqual([
    "已在工作区中的补丁：f1。",
    "尚未应用的补丁：fix。",
  ]);
});
