/** The receipt: what a person sees of an ended run without a click, and what they can do next. */
import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import {
  failure,
  followup,
  HANG,
  play,
  spawn,
  spawnAndWait,
  wait,
  workflow,
} from "../../scripts/support/cast.ts";
import { writeFiles } from "../../scripts/support/repository.ts";
import { faintTextsIn } from "../support/browser/contrast.ts";
import { reviewRun, SHOP, workflowOf } from "../support/browser/scripts.ts";
import { eventually, hasFocus, seen, textsIn, useStage } from "../support/browser/stage.ts";

const open = useStage({ config: { maxTotalSubagents: 4 } });

test("a review's receipt lists its findings, which lead to their evidence, their checker and the report", async () => {
  const { page, panel, title, findings, resume, chat, backToRoot, type, dsh } = await open(reviewRun());
  writeFiles(dsh.workspace, SHOP);
  await type("/ultracode high Audit the shop.");
  await seen(title).toBe("Run finished");
  await seen(panel).toMatch(/Read (\d) of \1 files Review again Findings/);
  await eventually(() => textsIn(findings)).toEqual([
    "Critical The search builds SQL from <b>text</b>. shop/orders.py:9 New By reading",
    "High An invoice's name reaches the shell. New By reading",
    "Medium Reset codes are short. shop/accounts.py:40 New Unchecked",
  ]);
  expect(await resume.count()).toBe(0);

  await panel.getByRole("button", { name: "Refuted 1" }).press("Enter");
  await seen(findings.last()).toBe("High Passwords are stored in plain. shop/accounts.py:3 New Refuted");
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await eventually(() => page.locator("body[data-ds-dark-theme]").count()).toBe(
      colorScheme === "dark" ? 1 : 0,
    );
    expect(await faintTextsIn(panel)).toEqual([]);
  }

  for (const key of ["Shift+Tab", "Shift+Tab", "Shift+Tab", "End", "Enter"]) await page.keyboard.press(key);
  await seen(findings.last()).toMatch(/Checked: Passwords.*Open the agent that checked it: check/);
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await seen(chat).toContain("You are the checker of a code review.");
  await backToRoot();
  await seen(findings.last()).toContain("Open the agent that checked it");

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await panel.getByRole("button", { name: "Copy report path" }).click();
  await seen(panel).toContain("Path copied");
  const path = await page.evaluate(() => navigator.clipboard.readText());
  expect(await readFile(path, "utf8")).toContain("Reset codes are short");
});

test("on a phone, in Chinese, the cost, the first finding and the conversation all have room", async () => {
  const { panel, title, findings, chat, answer, scene, dsh } = await open(reviewRun(), {
    language: "zh",
    width: 390,
    height: 664,
  });
  writeFiles(dsh.workspace, SHOP);
  await scene.command("/ultracode high");
  await scene.say();
  await seen(title).toBe("运行完成");
  await seen(panel).toMatch(/^运行完成 ≈\$0\.\d+ \/ \$5 .* 发现 已确认 3 未核实 1 全部修复 严重 /);
  const [box, first] = [await panel.boundingBox(), await findings.first().boundingBox()];
  expect(first.y + first.height).toBeLessThan(box.y + box.height);
  expect(box.y, "the top of the panel").toBeGreaterThan(190);
  expect(await panel.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  await seen(chat).toContain("final answer");

  await scene.command("/ultracode-run list");
  await answer.waitFor();
  expect((await panel.boundingBox()).y, "with a long answer below it").toBeGreaterThan(100);
});

test("a script's error leads the receipt, although its agents finished and the turn ended well", async () => {
  const script = 'await agent("<<a>>"); throw new Error("the merge went wrong");';
  const { page, panel, title, notices, resume, scene } = await open(play([[workflow(script)]]), {
    colorScheme: "dark",
  });
  await scene.command("/ultracode high");
  await scene.say();
  await seen(title).toBe("Run failed");
  await seen(notices.first()).toMatch(/^The workflow test failed: .*the merge went wrong/);
  await seen(panel).toContain("1 finished result is kept. Unchanged, the script would end the same way.");
  expect(await resume.count()).toBe(0);
  await page.locator("body[data-ds-dark-theme]").waitFor();
  expect(await faintTextsIn(panel)).toEqual([]);
});

test("after a 402 the receipt says what to do, and Resume reuses what was finished", async () => {
  let broke = true;
  const { panel, title, notices, resume, unfoldAgents, rows, composer, scene } = await open(
    play([workflowOf(["first", "second"])], async ({ who }) => {
      if (who !== "second" || !broke) return undefined;
      await scene.reaches({ first: "done" });
      return failure(402, "Insufficient Balance");
    }),
  );
  await scene.command("/ultracode high");
  await scene.say();
  await seen(title).toBe("Run unfinished");
  await seen(notices).toMatch(
    /^second: .*402.*Insufficient Balance.* Top up your balance with the provider first\.$/,
  );

  broke = false;
  scene.next("Finished now.");
  await resume.press("Enter");
  await seen(title).toBe("Run finished");
  expect([scene.of("first").length, await hasFocus(composer), await resume.count()]).toEqual([1, true, 0]);
  await seen(panel).toMatch(/whole task ≈\$0\.\d+ .* 1 result was reused at no cost\./);
  await unfoldAgents();
  await seen(rows).toMatch(/^first reused Done/m);
  await seen(rows).toMatch(/^second can write Done/m);
  expect(await panel.getByRole("button", { name: /^first/ }).getAttribute("aria-disabled")).toBe("true");
});

test("a run whose answer failed is unfinished, and Resume gets that answer", async () => {
  const { panel, title, notices, resume, chat, scene } = await open(
    play([spawnAndWait(["a"]), failure(402, "Insufficient Balance")]),
  );
  await scene.begin();
  await seen(title).toBe("Run unfinished");
  await seen(notices).toMatch(/^No answer from the main agent: .*402.* Top up your balance/);
  await seen(panel).toContain("1 finished result is kept. Resume asks for the answer.");

  scene.next("Here it is.");
  await resume.click();
  await seen(chat).toContain("Here it is.");
  await seen(title).toBe("Run finished");
  expect(scene.of("a")).toHaveLength(1);
});

test("refused spawns show in the receipt, and their rows hold no orders for the model", async () => {
  const calls = [...["a", "b", "c", "d", "e"].map((name) => spawn(name)), wait()];
  const { title, notices, toolRows, scene } = await open(play([calls, HANG]));
  await scene.begin();
  await seen(toolRows).toMatch(/^Could not delegate to e .*\(raise “Children per run”\)$/m);
  await seen(notices).toMatch(/^e not started: .*“Children per run”/);
  await scene.command("/ultra stop");
  await seen(title).toBe("Run stopped");
  await seen(notices.first()).toMatch(/^e not started: .* Ultracode's settings can raise this limit\.$/);
});

test("work that a later run did not take up stays in view", async () => {
  const { title, notices, resume, stopAll, scene } = await open(
    play([spawnAndWait(["a", "b", "c"]), [followup("a"), wait()]], ({ step }) =>
      step === 0 ? HANG : undefined,
    ),
  );
  await scene.begin();
  await scene.asked("a", "b", "c");
  await stopAll.click();
  await seen(notices).toBe("a, b, c: stopped by you");

  await scene.say("Go on with a.");
  await seen(title).toBe("Run finished");
  await seen(notices).toBe("Still unfinished from earlier runs: b, c");
  expect(await resume.isVisible()).toBe(true);
});

test("a fork does not show its parent's run", async () => {
  const { dsh, title, sessionId, scene, openTab } = await open(play([spawnAndWait(["a"])]));
  await scene.ultra();
  await seen(title).toBe("Run finished");
  const fork = await openTab((await dsh.rpc<{ sessionId: string }>("session.fork", { sessionId })).sessionId);
  await fork.pill.waitFor();
  expect(await fork.panel.count()).toBe(0);
});
