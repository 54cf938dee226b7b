import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { failure } from "../../scripts/support/cast.ts";
import { commitBranch, writeFiles } from "../../scripts/support/repository.ts";
import { findLines, jobIn, reviewer } from "../../scripts/support/reviewer.ts";
import { folderOf } from "../support/run-folder.ts";
import { boot } from "../support/scenario/dsh.ts";
import { needsPosixFiles } from "../support/windows.ts";

const OUT_FILES = ["comment.md", "gl-code-quality.json", "report.json", "report.md", "review.sarif"];
const KEY = `sk-${"0123456789abcdef".repeat(2)}`;
const SCOPE_LINE = "Read 1 of 2 files against main; skipped 1";

/** A session on a branch with one critical bug, whose code holds a key. */
async function onBranch(before?) {
  const member = reviewer({ find: findLines(/BUG/, { severity: "critical" }) });
  const dsh = await boot((request) =>
    request.who === "root" ? "Explained." : (before?.(request) ?? member(request)),
  );
  const cwd = mkdtempSync(join(tmpdir(), "outputs-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  commitBranch(cwd, {}, { "a.js": `ok();\nBUG("${KEY}");\n`, "package-lock.json": "{}\n" });
  const chat = await dsh.open({ meta: { cwd } });
  return {
    ...chat,
    cwd,
    model: dsh.model,
    folder: () => folderOf(chat.view("ultracodeRun")),
    async run(words) {
      const answer = await chat.command(`/ultracode-run ${words}`);
      await chat.rest();
      return answer;
    },
    [Symbol.asyncDispose]: () => dsh[Symbol.asyncDispose](),
  };
}

test("status, the model's reply, report.md and the panel all lead with the scope", async () => {
  await using chat = await onBranch();
  await chat.run("review");

  expect(await chat.status()).toContain(
    `${SCOPE_LINE}\n1 confirmed, 0 unchecked, 0 refuted.\nOf the confirmed: 0 reproduced, 1 by reading. No command could be run: no copy can be made`,
  );
  expect(chat.model.roots[0].last).toContain(`do not run it again.\n\n${SCOPE_LINE}\n1 confirmed`);
  expect(chat.folder().read("report.md")).toMatch(`# Run 1\n\n${SCOPE_LINE}\n`);
  expect(chat.view("ultracodeRun").findings).toMatchObject({
    reviews: [{ scope: { base: "main", reviewed: 1, skipped: 1 } }],
    items: [{ id: expect.any(String), line: 2, isNew: true }],
  });
});

test("--out gets the five files as they are at the end, with no credential, and keeps what else it holds", async () => {
  await using chat = await onBranch();
  writeFiles(chat.cwd, { "my out/.keep": "", "my out/review.sarif": "of an earlier review" });
  await chat.run('review --fail-on high --out "my out"');

  const read = (name) => readFileSync(join(chat.cwd, "my out", name), "utf8");
  expect(readdirSync(join(chat.cwd, "my out")).sort()).toEqual([".keep", ...OUT_FILES]);
  for (const name of OUT_FILES) {
    expect(read(name)).toBe(chat.folder().read(name));
    expect(read(name)).toContain("hidden");
    expect(read(name)).not.toContain(KEY);
  }
  expect(JSON.parse(read("report.json"))).toMatchObject({
    complete: true,
    gate: { failOn: "high", result: "failed", findings: 1 },
  });
  expect(read("report.json")).not.toContain("review.sarif");
});

test.each(["a.js", "a.js/below", "taken"])("--out %s is refused before any request", async (out) => {
  await using chat = await onBranch();
  writeFiles(chat.cwd, { "taken/report.md/inside": "" });

  expect(await chat.run(`review --out ${out}`)).toMatchObject({
    kind: "error",
    text: expect.stringContaining(`--out ${out} cannot be written`),
  });
  expect(chat.model.requests).toEqual([]);
});

test("a link in the folder of --out is replaced, and its target is left alone", async (context) => {
  needsPosixFiles(context);
  await using chat = await onBranch();
  symlinkSync("a.js", join(chat.cwd, "comment.md"));
  await chat.run("review --out .");

  expect(readFileSync(join(chat.cwd, "a.js"), "utf8")).toMatch(/^ok\(\)/);
  expect(readFileSync(join(chat.cwd, "comment.md"), "utf8")).toContain(SCOPE_LINE);
});

test("the gate and --out hold after Resume, and the gate for the findings of unchanged files", async () => {
  let checkersFail = true;
  await using chat = await onBranch((request) =>
    checkersFail && jobIn(request).role === "checker" ? failure(400) : undefined,
  );
  const published = () => JSON.parse(readFileSync(join(chat.cwd, "out/report.json"), "utf8"));
  const failed = { result: "failed", findings: 1 };

  await chat.run("review --fail-on critical --out out");
  expect(published()).toMatchObject({ complete: false, gate: failed });

  checkersFail = false;
  await chat.run("resume");
  expect(published()).toMatchObject({ complete: true, resumes: [1], gate: failed });

  const requests = chat.model.members.length;
  await chat.run("review --fail-on critical --out out");
  expect(chat.model.members).toHaveLength(requests);
  expect(await chat.status()).toMatch(/1 unchanged since the last review[^]*--fail-on critical: failed/);
});

test("a script's own review gets the files for CI too, and cannot name a folder for them", async () => {
  await using chat = await onBranch();
  const value = { confirmed: [{ claim: "It leaks." }], refuted: [], unchecked: [], out: "out" };
  writeFiles(chat.cwd, { ".dsh/workflows/own.js": `return ${JSON.stringify(value)}` });
  await chat.run("own --out out");

  expect(chat.folder().read("comment.md")).toMatch(/1 confirmed[^]*It leaks\./);
  expect(readdirSync(chat.cwd)).not.toContain("out");
});
