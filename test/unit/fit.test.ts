import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fitText, fitValue, quoteResults, shares, sizeOf } from "../../src/host/run/fit.ts";
import { fileNameOf } from "../../src/host/run/folder.ts";
import { clip } from "../../src/host/text/format.ts";

const seeded = { seed: 20270101, numRuns: 200 };
const path = () => "/runs/session/1/results/1-a.md";
const long = fc
  .tuple(fc.string({ unit: "grapheme", minLength: 1 }), fc.nat(300))
  .map(([text, times]) => text.repeat(times));
const room = fc.integer({ min: 400, max: 5000 });

test("shares never exceed the room, and nobody is shortened while room is left", () =>
  fc.assert(
    fc.property(fc.array(fc.nat(2000)), room, (sizes, total) => {
      const given = shares(sizes, total);
      const used = given.reduce((sum, share) => sum + share, 0);
      expect(used).toBeLessThanOrEqual(total);
      if (given.some((share, index) => share < sizes[index])) expect(total - used).toBeLessThan(sizes.length);
    }),
    seeded,
  ));

test("a text comes whole, or as a well-formed opening with a mark and its path", () =>
  fc.assert(
    fc.property(long, room, (text, bytes) => {
      const fitted = fitText({ text, path }, bytes);
      expect([sizeOf(fitted) <= bytes, fitted.isWellFormed()]).toEqual([true, true]);
      expect(fitted === text).toBe(sizeOf(text) <= bytes);
      if (fitted === text) return;
      const [opening, mark] = fitted.split("\n[Shortened: ");
      expect([text.startsWith(opening), mark.includes(path())]).toEqual([true, true]);
    }),
    seeded,
  ));

test("any JSON value fits, and is still JSON", () =>
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.jsonValue(), long), { size: "large" }), room, (items, bytes) => {
      for (const value of [items, { items, again: items }, Object.fromEntries(items.entries())]) {
        const fitted = fitValue(value, path, bytes);
        expect(sizeOf(fitted)).toBeLessThanOrEqual(bytes);
        expect(JSON.parse(fitted.split("\n")[0])).toBeTypeOf("object");
      }
    }),
    { ...seeded, numRuns: 60 },
  ));

test("every item of a shortened review is under its own heading, or counted as left out", () => {
  const list = (verdict, length) =>
    Array.from({ length }, (_, index) => ({ claim: `${verdict} ${index}`, evidence: "e".repeat(900) }));
  const review = {
    confirmed: list("confirmed", 60),
    refuted: list("refuted", 45),
    unchecked: list("unchecked", 2),
  };
  const shown = JSON.parse(fitValue(review, path, 20_000).split("\n")[0]);

  expect(shown.unchecked).toEqual(review.unchecked);
  for (const verdict of ["confirmed", "refuted"]) {
    const [all, kept] = [review[verdict], shown[verdict].slice(0, -1)];
    expect(kept.length).toBeGreaterThan(5);
    expect(shown[verdict]).toEqual([
      ...all.slice(0, kept.length),
      `[${all.length - kept.length} of these ${all.length} items left out]`,
    ]);
  }
});

test("a list of results fits however many there are, and accounts for each", () =>
  fc.assert(
    fc.property(fc.array(long, { minLength: 1, maxLength: 60, size: "max" }), room, (texts, bytes) => {
      const results = texts.map((text, index) => ({ name: `agent ${index}`, text, path }));
      const text = quoteResults("Results:", results, bytes, "/report.md").join("\n");
      const missing = Number(/(\d+) more results are left out/.exec(text)?.[1] ?? 0);
      expect(sizeOf(text)).toBeLessThanOrEqual(bytes);
      expect((text.match(/^- agent \d+: /gm)?.length ?? 0) + missing).toBe(texts.length);
    }),
    { ...seeded, numRuns: 60 },
  ));

test("a cut never splits an emoji, and a label never leaves the run folder", () => {
  expect(clip("ab😀😀", 4)).toBe("ab…");
  expect(["../../etc/passwd", "..", "审查 登录/流程", "a\0b"].map(fileNameOf)).toEqual([
    "etc-passwd",
    "unnamed",
    "审查-登录-流程",
    "a-b",
  ]);
});
