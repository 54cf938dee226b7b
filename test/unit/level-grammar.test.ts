import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { digest } from "../../scripts/support/install.ts";
import { controlOf } from "../../src/host/commands/control-words.ts";
import { parseLevelRequest } from "../../src/host/commands/level-request.ts";
import { levelFold } from "../../src/host/level/fold.ts";
import { FIXED_PHRASES } from "../../src/host/level/grammar.ts";
import { stored } from "../support/fixtures.ts";

/** The word list of a later version, which has new words and has given old ones another meaning. */
vi.mock("../../src/host/commands/control-words.ts", async (original) => {
  const today = await original();
  const later = { aus: "off", turbo: "ultra", basta: "stop", kindly: "please", enough: "off", info: "high" };
  const reworded = (text) =>
    text.replaceAll(/[a-z]+/g, (word) => (Object.hasOwn(later, word) ? later[word] : word));
  return { ...today, controlOf: (text) => today.controlOf(reworded(text)) };
});

const levelAfter = (...lines) =>
  lines
    .flatMap((line, commandId) => [
      { type: "command/run", data: { commandId, name: "ultracode", args: ` ${line}` } },
      { type: "command/done", data: { commandId, kind: "success" } },
    ])
    .reduce((state, event) => levelFold.apply(state, event), levelFold.init()).view.level;

test("a new synonym changes no stored session", () => {
  expect(["aus", "enough", "info"].map(controlOf)).toEqual(["off", "off", "high"]);

  // Lines that version 0.2 answered with a success, by the level that each set in a session with none.
  for (const { sets, lines } of stored("format-2/level-commands")) {
    expect(lines.filter((line) => levelAfter(line) !== (sets ?? "off"))).toEqual([]);
    if (sets === null || sets === "off")
      expect(lines.filter((line) => levelAfter("high", line) !== (sets ?? "high"))).toEqual([]);
  }
});

test("a new word for a level sets none", () => {
  expect(parseLevelRequest("turbo", "off")).toEqual({ kind: "control", control: "ultra" });
});

test("whatever the word list, a command that succeeds has set the level that its log folds to", () => {
  const words =
    "aus turbo basta kindly enough info turn on off high ultra stop status help it bug 停 用法 开".split(" ");
  const line = fc.array(fc.constantFrom(...words), { maxLength: 4 }).map((parts) => parts.join(" "));
  const property = fc.property(fc.constantFrom("off", "high", "ultra"), line, (current, args) => {
    const request = parseLevelRequest(args, current);
    fc.pre(request.kind !== "unknown" && !request.needsRecord);
    expect(levelAfter(current, args)).toBe(request.level ?? current);
  });
  return fc.assert(property, { seed: 20270102, numRuns: 3000 });
});

test("the fixed phrases are those of format 2", () => {
  expect(digest(JSON.stringify(FIXED_PHRASES).replaceAll(/\\n +/g, " "))).toBe("e6284c0eacaa4d95");
});
