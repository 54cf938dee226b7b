import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { SharedFile } from "../../src/host/review/memory/file.ts";
import { withFiles } from "../../src/host/review/memory/files.ts";
import { CarriedFindings } from "../../src/host/review/memory/findings.ts";

const BASE = { name: "main", commit: "base" };
const NO_FILES = { unchanged: [], toRead: [], left: new Set() };

const identity = (id, terms = "terms") => ({ origin: { id, base: BASE }, terms, depth: "high", code: id });
const finding = (id, list, duplicates = []) => ({
  id,
  list,
  duplicates,
  claim: id,
  check: { evidence: list },
});
const session = (id, stored) => new CarriedFindings(stored, { files: [] }, identity(id), NO_FILES);

function write(carried, stored, findings) {
  const result = carried.mergedInto(stored, findings);
  result.written();
  return result.findings;
}

test("writers that come at once each see what the others wrote", async () => {
  const folder = mkdtempSync(join(tmpdir(), "memory-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const open = () => new SharedFile(join(folder, "memory.json"));

  await Promise.all([1, 2, 3, 4, 5].map((one) => open().update((all = []) => ({ content: [...all, one] }))));

  expect((await open().read()).sort((a, b) => a - b)).toEqual([1, 2, 3, 4, 5]);
});

test.each([
  ["confirmed", "fixed"],
  ["fixed", "confirmed"],
])(
  "if one session says %s and another then %s, the finding stays open with both their claims",
  (one, other) => {
    let stored = write(session("first", []), [], [finding("a", "confirmed")]);
    const [early, late] = [session("early", stored), session("late", stored)];

    stored = write(early, stored, [finding("a", one, [{ id: "x" }]), finding("b", "confirmed")]);
    stored = write(late, stored, [finding("a", other, [{ id: "y" }]), finding("c", "confirmed")]);
    stored = write(early, stored, [finding("a", one, [{ id: "x" }]), finding("b", "confirmed")]);

    expect(stored.map((kept) => kept.finding)).toMatchObject([
      { id: "a", list: "confirmed", duplicates: [{ id: "x" }, { id: "y" }] },
      { id: "b" },
      { id: "c" },
    ]);
  },
);

test("a verdict that was given while the code moved is not kept, and an earlier one is", () => {
  const stored = write(session("first", []), [], [finding("a", "confirmed")]);

  const kept = session("next", stored).trusted([finding("a", "confirmed"), finding("b", "refuted")]);

  expect(kept).toMatchObject([{ list: "confirmed" }, { list: "unchecked", check: undefined }]);
});

test("however often a file is reviewed, only its last four readings are kept", () => {
  const plan = { ...NO_FILES, toRead: [{ path: "a.js", digest: "same" }] };
  let stored = [];

  for (const terms of "abcdeff")
    stored = withFiles(stored, plan, identity("id", terms), new Map([["a.js", "text"]]), new Set(["a.js"]));

  expect(stored.map(({ terms }) => terms).join("")).toBe("cdef");
});
