import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { failure } from "../../scripts/support/cast.ts";
import { sourceFile } from "../../scripts/support/repository.ts";
import { onBranch } from "../support/scenario/branch.ts";
import { onEveryHost } from "../support/scenario/dsh.ts";

const CHANGE = {
  "src/cart.js": sourceFile("cart", 30, { 12: "BUG in the cart" }),
  "src/税 率.js": sourceFile("tax", 30),
  "pnpm-lock.yaml": "lockfileVersion: 9\n",
};
const PRICES = { small: { cached: 1, fresh: 10, output: 100 } };

async function preview({ dsh }, words = "") {
  const requests = dsh.model.requests.length;
  const { kind, text } = await dsh.command(`/ultracode-run review --preview ${words}`);
  await dsh.rest();
  expect([kind, dsh.model.requests.length]).toEqual(["success", requests]);
  return text;
}

onEveryHost((start) => {
  test("the command answers with the base, the files, the agents and a price, and starts nothing", async () => {
    await using branch = await onBranch(CHANGE, { start, config: { prices: PRICES } });

    const text = await preview(branch);

    expect(text.split("\n")).toEqual([
      "Preview of a review against main, at depth high. Nothing has been started.",
      "Agents: 3 finders for 1 part, about 1 checker.",
      expect.stringMatching(/^Estimated price: about \$0\.8\d on small\.$/),
      expect.stringMatching(/^This is an estimate\. It assumes /),
      "To read (2):",
      "  src/cart.js",
      "  src/税 率.js",
      "Skipped (1):",
      "  pnpm-lock.yaml (a lock file)",
    ]);
    expect(existsSync(`${branch.runsDir}/reviews`)).toBe(false);
    expect((await branch.run("review")).roles).toEqual(["finder", "finder", "finder", "checker"]);

    expect(await preview(branch)).toMatch(/cost nothing\.\nUnchanged since the last review \(2\):/);
    expect(await preview(branch, "--fresh")).toContain("To read (2):");
  });
});

test("it goes by the model that is picked now", async () => {
  await using branch = await onBranch(CHANGE, { config: { prices: PRICES } });
  await branch.run("review");

  branch.dsh.selection.current = { provider: "scripted", model: "big" };

  expect(await preview(branch)).toMatch(/the model's own are not known[^]*To read \(2\):/);
});

test("it counts only the finders that are missing, changes no memory, and names a damaged one", async () => {
  await using branch = await onBranch(CHANGE);
  branch.before = ({ angle }) => (angle?.startsWith("hostile") ? failure(400) : undefined);
  await branch.run("review");
  const [path] = branch.memories();
  const before = readFileSync(path, "utf8");

  expect(await preview(branch)).toContain("Agents: 1 finder for 1 part");
  expect(readFileSync(path, "utf8")).toBe(before);

  writeFileSync(path, "");
  expect(await preview(branch)).toMatch(/3 finders[^]*is damaged/);
});

test("it follows the level, and says that words are not interpreted and which limit is too small", async () => {
  await using branch = await onBranch(CHANGE, { config: { maxWorkflowAgents: 10 } });
  await branch.dsh.command("/ultracode ultra");

  expect(await preview(branch, "only the cart")).toMatch(
    /depth ultra[^]*18 finders[^]*more than maxWorkflowAgents[^]*words are not interpreted[^]*To read \(2\)/,
  );
});

test("it refuses what the review would, says when nothing differs, and speaks Chinese", async () => {
  await using branch = await onBranch(CHANGE, { config: { language: "zh" } });

  expect(await branch.dsh.command("/ultracode-run review --preview --base nowhere")).toMatchObject({
    kind: "error",
    text: expect.stringContaining("nowhere"),
  });
  expect(await preview(branch, "--uncommitted")).toContain("没有差异。如需审查完整文件，请使用 --all");
  expect(await preview(branch, "--commit HEAD")).toMatch(/预估费用[^]*将要阅读（2）/);
});

test("a script gets the same as a value, which no view takes for a clean review", async () => {
  const script = `return workflow("review", { task: "the cart", preview: true })`;
  await using branch = await onBranch(CHANGE, { base: { ".dsh/workflows/price.js": script } });

  const { roles, preview: value, confirmed } = await branch.run("price");

  expect([roles, confirmed]).toEqual([[], undefined]);
  expect(value).toMatchObject({
    base: "main",
    files: [{ status: "unread" }, { status: "unread" }, { status: "skipped" }],
    agents: { finders: 3, checkers: 1, others: 1 },
  });
  expect(value.cost).toBeGreaterThan(0);
});
