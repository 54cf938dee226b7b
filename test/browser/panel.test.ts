import { expect, test } from "vitest";
import { HANG, spawn, spawnAndWait, WAIT } from "../../scripts/support/cast.ts";
import { gate, mixedRun, workflowOf } from "../support/browser/scripts.ts";
import { eventually, roles, seen, textsIn, useStage } from "../support/browser/stage.ts";

const play = useStage({ config: { maxConcurrentSubagents: 2, maxRunTokens: 100_000 } });
const AT_REST = "Agents 3 running 1 queued 1 done 1 failed";

test("the panel follows a run, and is the same after a reload and in a second tab", async () => {
  const { page, panel, summary, rows, type, openTab, sessionId } = await play(mixedRun());
  await type("/ultra Audit the shop.");
  await seen(summary).toBe(AT_REST);

  const tree = [
    /^docs Done 1\.2K \d+s$/,
    /^billing Failed 0 \d+s .*400.*the ledger is too long/,
    /^auth Waiting.*wait_agent 1\.3K \d+s$/,
    /^tokens Running 0 \d+s$/,
    /^cookies Queued$/,
    /^search Running 0 \d+s$/,
  ].map((row) => expect.stringMatching(row));
  await eventually(() => textsIn(rows)).toEqual(tree);
  expect(await rows.evaluateAll((all) => all.map((row) => row.ariaLevel).join(""))).toBe("111221");
  await seen(panel).toContain("2.5K / 100K tokens 75% cached");
  const bar = panel.getByRole("progressbar", { name: "Token allowance used" });
  expect(await bar.evaluate((it: HTMLProgressElement) => it.position)).toBe(0.025);

  const before = await rows.last().innerText();
  await eventually(() => rows.last().innerText()).not.toBe(before);

  const other = await openTab(sessionId);
  await eventually(() => textsIn(other.rows)).toEqual(tree);
  await page.reload();
  await eventually(() => textsIn(rows)).toEqual(tree);
});

test("a row stops one member, Stop all the rest, and the receipt can be dismissed everywhere", async () => {
  const { page, panel, summary, rows, row, stopAll, command, requestsOf, openTab, sessionId } =
    await play(mixedRun());
  await command("/ultra Audit the shop.");
  await seen(summary).toBe(AT_REST);
  await eventually(() => requestsOf("search").length + requestsOf("tokens").length).toBe(2);

  await panel.getByRole("button", { name: "Stop search" }).click();
  await seen(row("search")).toMatch(/^search Stopped/);
  await eventually(() => requestsOf("cookies").length).toBe(1);
  const closed = () => ["search", "tokens", "cookies"].map((name) => requestsOf(name)[0].signal.aborted);
  await eventually(closed).toEqual([true, false, false]);

  await stopAll.click();
  await seen(summary).toBe("Run ended 1 done 1 failed 4 stopped");
  await eventually(closed).toEqual([true, true, true]);
  await seen(rows).toMatch(/^billing Failed [^\n]*the ledger is too long[^\n]*$/);
  expect(await panel.getByRole("status").textContent()).toBe(
    "The run has ended: 1 done, 1 failed, 4 stopped.",
  );
  expect(await stopAll.count()).toBe(0);

  await summary.click();
  await eventually(() => rows.count()).toBe(6);
  await seen(panel).toContain("Input 2K fresh, 6K cached · Output 500");

  const other = await openTab(sessionId);
  await other.panel.getByRole("button", { name: "Dismiss the receipt" }).click();
  await panel.waitFor({ state: "detached" });
  await page.reload();
  await page.getByRole("button", { name: /^Ultra mode is on/ }).waitFor();
  expect(await panel.count()).toBe(0);
});

test("a row opens the member's transcript, where our controls are hidden", async () => {
  const { page, panel, chip, summary, row, chat, command } = await play(mixedRun());
  await command("/ultra Audit the shop.");
  for (const [path, task] of [
    ["auth/tokens", "<<tokens>>"],
    ["auth/cookies", "<<cookies>>"],
    ["docs", "Nothing here."],
  ]) {
    await seen(summary).toBe(AT_REST);
    await row(path).click();
    await panel.waitFor({ state: "detached" });
    await seen(chat).toContain(task);
    expect(await chip.count()).toBe(0);
    await page.locator("header").getByRole("navigation").getByRole("button").first().click();
  }
});

test("a workflow agent is listed, opened and stopped alone, and markup in its name and cause stays text", async () => {
  const markup = '<img src=x onerror="document.title=1">';
  const { page, panel, summary, rows, row, chat, command, type } = await play(
    roles({
      root: [
        workflowOf(["slow", markup, "quick"], (label) => (label === markup ? "odd" : label)),
        { text: "Over." },
      ],
      slow: [HANG],
      odd: [{ status: 400, text: "<b>too</b> long" }],
      quick: [{ text: "Nothing found by quick." }],
    }),
  );
  await command("/ultracode high");
  await type("Check it.");
  await seen(row("slow")).toMatch(/^slow Running/);
  await panel.getByRole("button", { name: "Stop slow" }).click();
  await seen(summary).toBe("Run ended 1 done 1 failed 1 stopped");
  await seen(chat).toContain("Over.");

  await seen(rows).toContain(`${markup} Failed`);
  await seen(rows).toContain("<b>too</b> long");
  expect(await panel.locator("img, b").count()).toBe(0);

  await summary.click();
  await row("quick").click();
  await seen(chat).toContain("Nothing found by quick.");
  expect(await page.title()).not.toBe("1");
});

test("the panel works by keyboard, with one row in the tab order", async () => {
  const { page, summary, row, command } = await play(mixedRun());
  await command("/ultra Audit the shop.");
  await seen(summary).toBe(AT_REST);
  const after = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
    return page.locator(":focus").getAttribute("aria-label");
  };

  await summary.focus();
  expect(await after("Tab")).toBe("Stop all");
  expect(await after("Tab")).toMatch(/^docs, Done, 1\.2K tokens, \d+s\. Open its transcript\.$/);
  expect(await after("End", "ArrowUp")).toMatch(/^auth\/cookies, Queued/);
  expect(await after("Tab")).toBe("Stop auth/cookies");
  expect(await after("Enter")).toMatch(/^auth\/cookies/);
  await seen(row("auth/cookies")).toContain("Stopped");
  expect(await after("Shift+Tab")).toBe("Stop all");

  await page.keyboard.press("Space");
  await seen(page.locator(":focus")).toMatch(/^Run ended/);
});

test("the panel says when a rate limit pauses the run, and when it goes on", async () => {
  const limited = { status: 429, headers: { "retry-after": "4" } };
  const { panel, command } = await play(roles({ root: [spawnAndWait(["a"])], a: [limited, HANG] }));
  await command("/ultra Audit the shop.");
  await seen(panel).toMatch(/Paused by the provider's rate limit\. Resumes in \ds\./);
  await seen(panel).toMatch(/^(?!.*Paused).*a Running/);
});

test("Stop all moves to the header while plan review hides the composer", async () => {
  const planned = gate();
  const review = {
    calls: [["exit_plan_mode", { plan: "# Plan\n\nFix it." }]],
    after: planned.after,
  } as const;
  const { page, panel, stopAll, command, requestsOf } = await play(
    roles({ root: [{ calls: [spawn("a")] }, review], a: [HANG] }),
    { width: 390 },
  );
  const inHeader = page.locator("header").getByRole("button", { name: "Stop all" });
  await command("/plan");
  await command("/ultra Plan the fix.");
  await panel.waitFor();
  expect([await stopAll.count(), await inHeader.count()]).toEqual([1, 0]);

  planned.open();
  await page.getByRole("button", { name: "Approve" }).waitFor();
  await eventually(() => requestsOf("a").length).toBe(1);
  await inHeader.click();
  await eventually(() => requestsOf("a")[0].signal.aborted).toBe(true);
  await inHeader.waitFor({ state: "detached" });
});

test("tool rows are sentences with names, in both languages", async () => {
  const finished = gate();
  const followup = (agent_id: string) =>
    ["followup_task", { agent_id, message: "Look again.\nClosely." }] as const;
  const { toolRows, chat, command, openTab, sessionId } = await play(
    roles({
      root: [
        { calls: [spawn("auth"), ["wait_agent", { agent_ids: ["auth"] }]] },
        { calls: [followup("auth"), WAIT] },
        { calls: [followup("<i>nobody</i>")] },
        { text: "The root's answer." },
      ],
      auth: [{ text: "Nothing here.", after: finished.after }],
    }),
  );
  await command("/ultra Audit the shop.");
  await seen(toolRows).toBe("Delegated to auth Do your part. <<auth>>\nWaiting for auth");
  finished.open();
  await seen(chat).toContain("The root's answer.");
  expect((await textsIn(toolRows)).slice(1)).toEqual([
    "Waited for auth None is still at work",
    "Followed up with auth Look again.",
    expect.stringMatching(/^Waited for all agents None (is still|was) at work$/),
    expect.stringMatching(/^Could not follow up with <i>nobody<\/i> \S/),
  ]);
  await toolRows.nth(2).getByRole("button").press("Enter");
  await seen(toolRows.nth(2)).toContain("Look again. Closely.");

  const chinese = await openTab(sessionId, { language: "zh" });
  await seen(chinese.toolRows).toMatch(
    /^已委派给 auth .*\n已等待 auth 均已结束\n已追问 auth .*\n已等待全部 Agent /,
  );
  await seen(chinese.summary).toBe("运行结束 已完成 1");
});

test("calls made inside run_code get the same sentences", async () => {
  const code = `await tools.spawn_agent(${JSON.stringify(spawn("auth")[1])}); await tools.wait_agent({});`;
  const { toolRows, command } = await play(
    roles({ root: [{ calls: [["run_code", { code, description: "Delegate" }]] }, { text: "Over." }] }),
    { agentPreset: "code" },
  );
  await command("/ultra Audit the shop.");
  await seen(toolRows).toMatch(/\nDelegated to auth .*\nWaited for all agents None (is still|was) at work$/);
});

test("a fork does not show its parent's run", async () => {
  const { dsh, panel, sessionId, command, openTab } = await play(
    roles({ root: [spawnAndWait(["a"]), { text: "The root's answer." }] }),
  );
  await command("/ultra Audit the shop.");
  await dsh.turnsEnded(sessionId, 1);
  await seen(panel).toContain("Run ended 1 done");
  const fork = await openTab((await dsh.rpc<{ sessionId: string }>("session.fork", { sessionId })).sessionId);
  await fork.pill.waitFor();
  expect(await fork.panel.count()).toBe(0);
});
