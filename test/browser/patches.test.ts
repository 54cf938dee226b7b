/** Patches and resumes in the receipt, which follow the files as the person edits them. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { bash, failure, HANG, play, read, taskFor, workflow } from "../../scripts/support/cast.ts";
import { commitBranch, writeFiles } from "../../scripts/support/repository.ts";
import { findLines, reviewer } from "../../scripts/support/reviewer.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { faintTextsIn } from "../support/browser/contrast.ts";
import { workflowOf } from "../support/browser/scripts.ts";
import { eventually, hasFocus, seen, useStage } from "../support/browser/stage.ts";
import { project } from "../support/copies.ts";
import { needsBash } from "../support/windows.ts";

// With no language set, the host follows the page.
const open = useStage({ outsideTemp: true, config: { language: undefined } });
beforeEach(needsBash);

const LONG = { timeout: 400_000 };
const PHONE = { width: 390, height: 664 };
const lookAgain = (page) => page.evaluate(() => window.dispatchEvent(new Event("focus")));
const overflowOf = (part) => part.evaluate((it) => it.scrollWidth - it.clientWidth);

test("a member's patch opens to its diff, is applied from its row, and follows the checkout", async () => {
  const folder = project({ "a.txt": "one\n", "b.txt": "b\n" }).top;
  const edits = {
    small: "echo '<b>two</b>' >> a.txt",
    large: "seq 50000 > long.txt; printf 'a\\0b' > blob.bin",
    other: "echo other > b.txt",
  };
  const calls = Object.keys(edits).map((label) => [taskFor(label), { label, access: "copy" }]);
  const script = "return parallel(args.calls.map((call) => () => agent(...call)))";
  const { page, panel, title, unfoldAgents, rows, row, scene } = await open(
    play([[workflow(script, { calls })]], ({ who, step }) => (step === 0 ? [bash(edits[who])] : undefined)),
    { workspace: folder },
  );
  const fetched = [];
  page.on("request", (request) => request.url().endsWith("/diff") && fetched.push(request));
  await scene.command("/ultracode high");
  await scene.say();
  await seen(title).toBe("Run finished");
  await seen(panel).toContain("3 patches are not in the checkout. Apply all");
  await unfoldAgents();
  const of = (name) => rows.filter({ hasText: new RegExp(`^${name} `) });
  await seen(of("small")).toMatch(/Changed a\.txt Patch not in the checkout Diff Apply$/);
  expect(fetched).toEqual([]);

  await panel.getByRole("button", { name: "Diff of large" }).click();
  await seen(of("large")).toMatch(
    /blob\.bin new file A binary file.* long\.txt new file \+50000 .* too long to show/,
  );
  expect(await of("large").locator(".uc-diff-line").count()).toBe(500);

  const sent = fetched[0].postDataJSON();
  const { run } = await scene.dsh.view(scene.session, RUN_KEY);
  for (const id of [run.patches.rows[0].file, join(run.folder, run.patches.rows[0].file)]) {
    const body = JSON.stringify({ ...sent, payload: { ...sent.payload, id } });
    const reply = await scene.dsh.fetch(new URL(fetched[0].url()).pathname, { method: "POST", body });
    expect((await reply.json()).result, "a path names no patch").toEqual({ ok: true, value: null });
  }

  await row("small").focus();
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await seen(of("small").getByRole("figure")).toBe("a.txt +1 @@ -1 +1,2 @@ one + <b>two</b>");
  const tintOf = (kind) =>
    of("small")
      .locator(`.uc-diff-line[data-kind="${kind}"]`)
      .evaluate((it) => getComputedStyle(it).backgroundColor);
  expect(await tintOf("added")).not.toBe(await tintOf("context"));
  expect(await faintTextsIn(panel)).toEqual([]);

  await scene.command("/plan");
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await seen(panel.getByRole("alert")).toBe("Nothing was applied, because plan mode is on.");
  await scene.command("/plan off");
  await panel.getByRole("alert").waitFor({ state: "detached" });
  await panel.getByRole("button", { name: "Apply the patch of small" }).press("Enter");
  await seen(of("small")).toContain("Patch in the checkout");
  expect(readFileSync(join(folder, "a.txt"), "utf8")).toBe("one\n<b>two</b>\n");
  expect(await hasFocus(row("small"))).toBe(true);

  writeFiles(folder, { "b.txt": "mine\n" });
  await lookAgain(page);
  await seen(of("other")).toMatch(/Patch in conflict with the checkout: b\.txt Diff$/);
  await page.reload();
  await panel.getByRole("button", { name: "Apply all" }).click();
  await seen(panel.getByRole("alert")).toContain("other was not applied, because it conflicts");
  expect(existsSync(join(folder, "long.txt"))).toBe(true);
});

test(
  "a fix's receipt says what code checked, and why a fix is unproven or failed, on a phone in Chinese",
  LONG,
  async () => {
    const folder = project(null).top;
    const bugs = Object.fromEntries(["a", "b", "c"].map((name) => [`${name}.sh`, `${name}=0 # BUG\n`]));
    const proofFor = (name) => ({
      verdict: "confirmed",
      command: `sh test/${name}-proof.sh`,
      expect: "is zero",
      files: {
        [`test/${name}-proof.sh`]: `. ./${name}.sh; [ $${name} -gt 0 ] || { echo "<i>${name}</i> is zero"; exit 1; }\n`,
      },
    });
    const patches = {
      "a.sh": { "a.sh": "a=1\n", "test/suite.sh": "true # changed\n" },
      "b.sh": { "b.sh": "b=1\n" },
      "c.sh": { "c.sh": "c=0 # still\n" },
    };
    const cast = {
      find: findLines(/BUG/, { severity: "high" }),
      judge: ({ file }) => (file === "b.sh" ? "confirmed" : proofFor(file[0])),
      fix: ({ finding }) => ({ files: patches[finding.file], testCommand: "sh test/suite.sh" }),
    };
    const { page, panel, title, summary, scene } = await open(play([], reviewer(cast)), {
      workspace: folder,
      language: "zh",
      colorScheme: "dark",
      ...PHONE,
    });
    commitBranch(folder, { "test/suite.sh": "true\n" }, bugs);
    await scene.command("/ultracode-run review");
    await title.getByText("运行完成").waitFor(LONG);
    await summary.click();
    await seen(panel.getByRole("heading", { level: 4 })).toBe("查找\n核查");
    await scene.command("/ultracode-run fix");
    await title.getByText("运行未完成").waitFor(LONG);
    await page.reload();

    const list = panel.getByRole("list", { name: "修复" });
    await seen(panel).toContain("修复 已修复 1 未经证实 1 失败 1");
    await seen(list).toMatch(/修复前失败，现在通过。.*测试通过：sh test\/suite\.sh.*请留意：test\/suite\.sh/);
    await seen(list).toMatch(
      /a\.sh:1 已修复 .*b\.sh:1 未经证实 没有能复现该问题的命令 .*c\.sh:1 失败 它的复现仍然失败/,
    );
    await list.getByRole("button", { name: /c\.sh:1/ }).click();
    await seen(list).toContain("最后一个补丁未能通过 $ sh test/c-proof.sh <i>c</i> is zero");
    for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
    await seen(list.getByRole("figure")).toMatch(/^b\.sh \+1 -1 .* - b=0 # BUG \+ b=1$/);
    expect([await faintTextsIn(panel), await overflowOf(panel), await overflowOf(list)]).toEqual([[], 0, 0]);

    await list.getByRole("button", { name: /^应用/ }).click();
    await seen(list).toContain("补丁已在工作区中");
    expect(["a.sh", "b.sh"].map((file) => readFileSync(join(folder, file), "utf8"))).toEqual([
      bugs["a.sh"],
      "b=1\n",
    ]);
  },
);

test("after an edit the receipt says that a resume would pay again, and its two choices work", async () => {
  const folder = project({ "a.txt": "one\n" }).top;
  let isBroke = true;
  const { page, panel, title, resume, summary, scene } = await open(
    play([workflowOf(["first", "second"])], async ({ who, step }) => {
      if (who === "first") return step === 0 ? [read("a.txt")] : undefined;
      await scene.reaches({ first: "done" });
      return isBroke ? failure(400, "A long error. ".repeat(40)) : undefined;
    }),
    { workspace: folder, ...PHONE },
  );
  await scene.command("/ultracode high");
  await scene.say();
  await resume.waitFor();
  await summary.click();
  const list = panel.locator(".uc-members");
  expect((await list.boundingBox()).height, "the list under a long error").toBeGreaterThan(90);
  await summary.click();

  const warning =
    /A resume would pay again for 1 finished result \(about \$[\d.]+\)\. Changed since: a\.txt\./;
  writeFiles(folder, { "a.txt": "two\n" });
  await lookAgain(page);
  await seen(panel).toMatch(warning);
  expect([await resume.count(), await overflowOf(panel)]).toEqual([0, 0]);

  scene.next("Again.");
  await panel.getByRole("button", { name: "Start over" }).click();
  await eventually(() => scene.of("first").length).toBe(4);
  await resume.waitFor();
  await scene.idle();
  writeFiles(folder, { "a.txt": "three\n" });
  await page.reload();
  await seen(panel).toMatch(warning);

  await page.evaluate(() => {
    const note = () => document.querySelector(".uc-run") || (document.body.dataset.blinked = "yes");
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
  });
  isBroke = false;
  scene.next("Finished now.");
  await panel.getByRole("button", { name: "Keep results" }).press("Enter");
  await seen(title).toBe("Run finished");
  expect([scene.of("first").length, await page.locator("[data-blinked]").count()]).toEqual([4, 0]);
});

test("a list that is in use keeps its filter when the run ends, and a long answer shows that it scrolls", async () => {
  const names = Array.from({ length: 9 }, (_, index) => `c${index}`);
  const { panel, title, summary, rows, stopAll, answer, scene } = await open(
    play([workflowOf(names)], ({ who }) => (who === "c0" ? undefined : HANG)),
    PHONE,
  );
  await scene.command("/ultracode high Look.");
  await scene.reaches({ c0: "done" });
  await summary.click();
  await panel.getByRole("button", { name: /^Ended early/ }).click();
  await stopAll.click();
  await seen(title).toBe("Run stopped");
  await seen(panel.getByRole("button", { pressed: true })).toBe("Ended early 8");
  expect(await rows.count()).toBe(8);
  expect(await panel.innerText()).not.toContain("maxActiveSubagents");

  await scene.command("/ultracode status");
  const body = answer.locator(".uc-answer-body");
  const fade = () => body.evaluate((it) => getComputedStyle(it).maskImage);
  await eventually(fade).toContain("linear-gradient");
  await body.evaluate((it) => it.scrollTo(0, it.scrollHeight));
  await eventually(fade).toBe("none");
});
