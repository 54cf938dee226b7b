import { expect, test } from "vitest";
import { play } from "../../scripts/support/cast.ts";
import { Dsh } from "../../scripts/support/dsh.ts";
import { startModel } from "../../scripts/support/model.ts";
import { commitBranch, git, writeFiles } from "../../scripts/support/repository.ts";
import { findLines, jobIn, reviewer } from "../../scripts/support/reviewer.ts";

test("each headless process goes on from the last one's review, and a preview says so on standard output", async () => {
  let verdict = "confirmed";
  const cast = { find: findLines(/bug/, { severity: "high" }), judge: () => verdict };
  await using model = await startModel(play([], reviewer(cast)));
  await using dsh = await Dsh.create({
    model,
    profile: "headless",
    outsideTemp: true,
    config: { language: "en" },
  });
  commitBranch(dsh.workspace, { "a.js": "fine();\n" }, { "a.js": "fine();\nbug();\n", "b.js": "fine();\n" });
  async function review(option) {
    const first = model.requests.length;
    const exit = await dsh.headless(`/ultracode-run review ${option}`);
    return { ...exit, jobs: model.requests.slice(first).map(jobIn) };
  }

  expect(await review("--fail-on high")).toMatchObject({ code: 3 });
  expect(await review("--fail-on high")).toMatchObject({
    code: 3,
    stdout: expect.stringContaining("a.js:2 high"),
    jobs: [],
  });

  git(dsh.workspace, "checkout", "main", "--", "a.js");
  writeFiles(dsh.workspace, { "c.js": "fine();\n" });
  expect(await review("--preview")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      /about \$[\d.]+ on deepseek[^]*To read \(2\):\n {2}c\.js\n {2}a\.js\nUnchanged.*\n {2}b\.js/,
    ),
    jobs: [],
  });

  verdict = "refuted";
  const next = await review("--fail-on high");
  expect([next.code, next.stderr]).toEqual([0, expect.stringContaining("1 fixed")]);
  expect(next.jobs.find(({ role }) => role === "finder").files).toEqual(["a.js", "c.js"]);
});

test("a dismissal in headless costs no request, and counts at a gate that has no memory", async () => {
  await using model = await startModel(play([], reviewer({ find: findLines(/bug/, { severity: "high" }) })));
  await using dsh = await Dsh.create({
    model,
    profile: "headless",
    outsideTemp: true,
    config: { language: "en" },
  });
  commitBranch(dsh.workspace, {}, { "a.js": "bug();\n" });
  expect(await dsh.headless("/ultracode-run review --fail-on high")).toMatchObject({ code: 3 });
  const [{ id }] = model.requests.map(jobIn).find(({ role }) => role === "checker").claims;
  const before = model.requests.length;

  expect(await dsh.headless(`/ultracode-run dismiss ${id} by design`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`Dismissed ${id}`),
  });
  expect(model.requests).toHaveLength(before);

  git(dsh.workspace, "switch", "--quiet", "--create", "pushed");
  git(dsh.workspace, "add", "--all");
  git(dsh.workspace, "commit", "--quiet", "--message=Dismiss");
  expect(await dsh.headless("/ultracode-run review --fail-on high")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      /steers the review: \.dsh\/review-dismissed\.json\na\.js:1 high .*\(dismissed\)/,
    ),
  });

  const first = model.requests.length;
  writeFiles(dsh.workspace, { ".dsh/review-dismissed.json": "<<<<<<< HEAD\n=======\n>>>>>>> main\n" });
  expect(await dsh.headless("/ultracode-run review --fail-on high")).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("has a merge conflict"),
  });
  expect(model.requests.slice(first).map(jobIn)).toContainEqual(
    expect.objectContaining({ role: "finder", files: ["a.js"] }),
  );
});
