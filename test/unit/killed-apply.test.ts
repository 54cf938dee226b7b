import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { writeFiles } from "../../scripts/support/repository.ts";
import { AFTER, BEFORE, checkout } from "../support/killed-apply.ts";
import { needsPosixFiles } from "../support/windows.ts";

vi.setConfig({ testTimeout: 120_000 });
beforeEach(needsPosixFiles);

test.for([0, 1, 3, 4, 5, 6, 7])("a kill before rename %i leaves all of the patch or none", async (at) => {
  const { kill, recover, content, records } = checkout();
  await kill(at);

  await Promise.all([recover(), recover()]);

  expect([content(), records()]).toEqual([at <= 4 ? BEFORE : AFTER, []]);
});

test.for([
  ["an old file", 1, { b: "mine" }, BEFORE],
  ["a new file", 5, { a: "mine" }, AFTER],
  ["a new file, in the place of one that the patch adds", 7, { "new/f": "mine" }, BEFORE],
  ["old files that were restored", 6, { a: "old a", b: "old b" }, BEFORE],
  ["a deleted file that was restored", 6, { "gone/c": "old c" }, BEFORE],
])("what a person has written since stays, and the rest matches it: %s", async ([, at, edit, rest]) => {
  const { top, kill, recover, content } = checkout();
  await kill(at);
  writeFiles(top, edit);

  await recover();

  expect(content()).toEqual({ ...rest, ...edit });
});

test("an old file whose place a person has taken is kept, and its path is given", async () => {
  const { top, kill, recover, content, records } = checkout();
  await kill(5);
  writeFiles(top, { b: "mine" });

  const [{ kept }] = (await recover()).settled;

  expect([content(), records()]).toMatchObject([{ ...BEFORE, b: "mine" }, []]);
  expect(kept.map(({ file, old }) => [file, fs.readFileSync(old, "utf8")])).toEqual([["b", "old b"]]);
});

test.for([1, 5])("a recovery that is killed before its rename %i is taken up by the next", async (at) => {
  const { top, kill, recover, content } = checkout();
  await kill(7);
  writeFiles(top, { "new/f": "mine" });
  await kill(at, "recover");

  await recover();

  expect(content()).toEqual({ ...BEFORE, "new/f": "mine" });
});

test("nothing is written through a link that has taken the place of a folder", async () => {
  const { top, kill, recover } = checkout();
  await kill(7);
  const outside = join(top, "../outside");
  fs.mkdirSync(outside);
  fs.rmdirSync(join(top, "new"));
  for (const name of ["new", "gone"]) fs.symlinkSync(outside, join(top, name));

  expect((await recover()).settled).toMatchObject([{ kept: [{ file: "gone/c" }] }]);
  expect(fs.readdirSync(outside)).toEqual([]);
});

test("an apply that a live process is in the middle of is left to it", async () => {
  const { start, recover, content, records } = checkout();
  const child = start("replace", { HALT_AT: 2, HALT_WAITS: 1 });
  onTestFinished(() => void child.kill());
  await once(child.stdout, "data");
  const halfway = content();

  expect([await recover(), content()]).toEqual([{ settled: [], errors: [] }, halfway]);

  child.stdin.end();
  expect([await once(child, "exit"), content(), records()]).toEqual([[0, null], AFTER, []]);
});

test("such a folder that came with the project's files is not touched", async () => {
  const [ours, cloned] = [checkout(), checkout()];
  await ours.kill(2);
  fs.cpSync(ours.top, cloned.top, { recursive: true });
  fs.rmSync(join(cloned.top, "a"));
  const before = cloned.content();

  await Promise.all([ours.recover(), cloned.recover()]);

  expect([ours.content(), cloned.content()]).toEqual([BEFORE, before]);
});
