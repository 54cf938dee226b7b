/** The run panel while a run is at work. */
import { expect, test } from "vitest";
import {
  failure,
  followup,
  gate,
  HANG,
  play,
  spawn,
  spawnAndWait,
  wait,
  workflow,
} from "../../scripts/support/cast.ts";
import { mixedRun, workflowOf } from "../support/browser/scripts.ts";
import { eventually, hasFocus, seen, textsIn, useStage } from "../support/browser/stage.ts";

const open = useStage({ config: { maxConcurrentSubagents: 2 } });
const AT_REST = "Agents 3 running 1 queued 1 done 1 failed";

test("the panel leads with the cost, lists those at work first, and is the same after a reload", async () => {
  const { page, panel, summary, rows, type } = await open(mixedRun());
  await type("/ultra Audit the shop.");
  await seen(summary).toBe(AT_REST);

  const tree = [
    /^auth read-only Waiting.*wait_agent 4\.2K \d+s$/,
    /^tokens read-only Running 0 \d+s$/,
    /^cookies read-only Queued$/,
    /^search read-only Running 0 \d+s$/,
    /^billing read-only Failed 0 \d+s .*400.*the ledger is too long/,
    /^docs read-only Done 4\.2K \d+s$/,
  ].map((row) => expect.stringMatching(row));
  await eventually(() => textsIn(rows)).toEqual(tree);
  expect(await rows.evaluateAll((all) => all.map((row) => row.ariaLevel).join(""))).toBe("122111");
  await seen(panel).toMatch(/^Running ≈\$0\.\d+ of \$5 [\d.]+K tokens \d+% cached \d+s Stop all/);
  const bar = panel.getByRole("progressbar", { name: "Allowance used" });
  expect(await bar.evaluate((it: HTMLProgressElement) => it.position)).toBeGreaterThan(0);
  expect((await summary.boundingBox()).height, "the counts take one line").toBeLessThan(30);

  const before = await rows.first().innerText();
  await eventually(() => rows.first().innerText()).not.toBe(before);
  await page.reload();
  await eventually(() => textsIn(rows)).toEqual(tree);
});

test("a row stops one member, and a double click on Stop all stops the rest and keeps the receipt", async () => {
  const { page, panel, title, summary, row, stopAll, dismiss, composer, scene, openTab } =
    await open(mixedRun());
  await scene.begin();
  await seen(summary).toBe(AT_REST);
  await scene.asked("search", "auth/tokens");

  await panel.getByRole("button", { name: "Stop search" }).click();
  await seen(row("search")).toContain("Stopped");
  await scene.asked("auth/cookies");
  const closed = () =>
    ["search", "auth/tokens", "auth/cookies"].map((who) => scene.of(who)[0].signal.aborted);
  await eventually(closed).toEqual([true, false, false]);

  await stopAll.click();
  await seen(title).toBe("Run stopped");
  await eventually(closed).toEqual([true, true, true]);
  const { x, y } = await dismiss.boundingBox();
  await page.mouse.move(x + 10, y + 10);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });

  const other = await openTab();
  await seen(other.summary).toBe("Agents 1 done 1 failed 4 stopped");
  expect(await panel.getByRole("status").textContent()).toBe("Run stopped: 1 done, 1 failed, 4 stopped.");
  await dismiss.press("Enter");
  await other.panel.waitFor({ state: "detached" });
  expect(await hasFocus(composer)).toBe(true);
});

test("a row opens the member's transcript, where our controls are hidden", async () => {
  const { panel, chip, summary, row, chat, backToRoot, scene } = await open(mixedRun());
  await scene.begin();
  for (const [path, text] of [
    ["auth/tokens", "look at tokens"],
    ["docs", "Nothing here."],
  ]) {
    await seen(summary).toBe(AT_REST);
    await row(path).click();
    await panel.waitFor({ state: "detached" });
    await seen(chat).toContain(text);
    expect(await chip.count()).toBe(0);
    await backToRoot();
  }
  expect(await row("auth/cookies").getAttribute("aria-disabled"), "it has not started").toBe("true");
});

test("a message that was queued for a child stays in view after Stop, until the child reads it", async () => {
  const { page, row, rows, summary, unfoldAgents, type, backToRoot, scene } = await open(
    play([spawnAndWait(["a"]), [followup("a"), wait()]], ({ step }) => (step === 0 ? HANG : undefined)),
  );
  await scene.begin();
  await scene.asked("a");
  await row("a").click();
  await page.getByText("look at a").last().waitFor();
  await rows.waitFor({ state: "detached" });
  await type("Check the cookies too.");
  await page.locator("[data-queue-dock]").waitFor();

  await scene.command("/ultra stop");
  await page.getByText(/^Your message is kept.*: Check the cookies too\.$/).waitFor();
  await backToRoot();
  await seen(rows).toContain("Check the cookies too.");

  await scene.say("Go on.");
  expect(scene.of("a").at(-1).text).toContain("Check the cookies too.");
  await seen(summary).toBe("Agents 1 done");
  await unfoldAgents();
  await seen(rows).toMatch(/^a read-only Done \S+ \d+s$/);
});

test("a workflow's agents are grouped by phase, the one at work first, under its latest log line", async () => {
  const script = `
    phase("Read");
    await agent("<<reader>>", { label: "reader", access: "read" });
    phase("Check");
    log("An early line.");
    log("Checking <i>two</i> parts.");
    return parallel([() => agent("<<quick>>", { label: "quick" }), () => agent("<<slow>>", { label: "slow" })]);`;
  const { panel, title, rows, row, chat, scene, type } = await open(
    play([[workflow(script)]], ({ who }) => (who === "slow" ? HANG : undefined)),
  );
  await scene.command("/ultracode high");
  await type("Check it.");
  await seen(rows).toMatch(/^slow can write Running.*\nquick can write Done.*\nreader read-only Done.*$/);
  await seen(panel.getByRole("heading", { level: 4 })).toBe("Check\nRead");
  await seen(panel).toContain("test Checking <i>two</i> parts.");

  await panel.getByRole("button", { name: "Stop slow" }).click();
  await seen(title).toBe("Run unfinished");
  await row("quick").click();
  await seen(chat).toContain("result of quick.");
});

test("markup in an agent's name and cause stays text", async () => {
  const markup = '<img src=x onerror="document.title=1">';
  const { panel, title, notices, unfoldAgents, rows, scene } = await open(
    play([workflowOf([markup], () => "odd")], () => failure(400, "<b>too</b> long")),
  );
  await scene.command("/ultracode high");
  await scene.say();
  await seen(notices).toContain(`${markup}: HTTP 400: <b>too</b> long`);
  await seen(title).toBe("Run failed");
  await unfoldAgents();
  await seen(rows).toContain(markup);
  expect(await panel.locator("img, b").count()).toBe(0);
});

test("the panel works by keyboard, with one row in the tab order", async () => {
  const { page, panel, chat, summary, row, stopAll, scene } = await open(mixedRun());
  await scene.begin();
  await seen(summary).toBe(AT_REST);
  const after = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
    return page.locator(":focus").getAttribute("aria-label");
  };

  await summary.focus();
  expect(await after("Tab", "End")).toMatch(
    /^docs, Done, read-only, 4\.2K tokens, \d+s\. Open its transcript\.$/,
  );
  expect(await after("Home", "ArrowDown", "ArrowDown")).toMatch(/^auth\/cookies, Queued/);
  expect(await after("Tab")).toBe("Stop auth/cookies");
  expect(await after("Enter")).toMatch(/^auth\/cookies/);
  await seen(row("auth/cookies")).toContain("Stopped");

  // A row that moves down the list takes the focus with it.
  await panel.getByRole("button", { name: "Stop search" }).press("Enter");
  await seen(row("search")).toContain("Stopped");
  expect(await hasFocus(row("search"))).toBe(true);
  await after("Shift+Tab", "Shift+Tab");
  expect(await hasFocus(stopAll)).toBe(true);

  await page.keyboard.press("Space");
  await seen(page.locator(":focus")).toBe("Agents 1 done 1 failed 4 stopped");

  // The list that was in use stays open, and a transcript leads back to its row.
  await row("docs").press("Enter");
  await panel.waitFor({ state: "detached" });
  await seen(chat).toContain("Nothing here.");
  await page.locator("header").getByRole("navigation").getByRole("button").first().press("Enter");
  await seen(chat).toContain(scene.goal);
  await eventually(() => hasFocus(row("docs"))).toBe(true);
});

test("Stop all moves to the header while plan review hides the composer", async () => {
  const planned = gate();
  const review = () => planned.after([["exit_plan_mode", { plan: "# Plan\n\nFix it." }]]);
  const { page, panel, stopAll, leavePlanPreview, scene } = await open(
    play([[spawn("a")], review], () => HANG),
    { width: 390 },
  );
  const inHeader = page.locator("header").getByRole("button", { name: "Stop all" });
  await scene.command("/plan");
  await scene.begin();
  await panel.waitFor();
  expect([await stopAll.count(), await inHeader.count()]).toEqual([1, 0]);

  planned.open();
  await page.getByRole("button", { name: "Approve" }).waitFor();
  await scene.asked("a");
  await leavePlanPreview();
  await inHeader.click();
  await eventually(() => scene.of("a")[0].signal.aborted).toBe(true);
  await inHeader.waitFor({ state: "detached" });
});

test("tool rows are sentences for the person, in both languages, and the run lasts between two waves", async () => {
  const finished = gate();
  const { toolRows, title, scene, openTab } = await open(
    play(
      [
        [spawn("auth"), wait({ agent_ids: ["auth"] })],
        [followup("auth", "Look again.\nClosely."), wait()],
        [followup("<i>nobody</i>")],
        HANG,
      ],
      () => finished.after(),
    ),
  );
  await scene.begin();
  await seen(toolRows).toBe("Delegated to auth look at auth\nWaiting for auth");
  finished.open();
  await eventually(() => textsIn(toolRows)).toEqual([
    "Delegated to auth look at auth",
    "Waited for auth All have ended, finished or not",
    "Followed up with auth Look again.",
    expect.stringMatching(/^Waited for all agents /),
    "Could not follow up with <i>nobody</i> The model was told why",
  ]);
  await seen(title).toBe("Running");
  await toolRows.nth(2).getByRole("button").press("Enter");
  await seen(toolRows.nth(2)).toContain("Look again. Closely.");

  const chinese = await openTab(undefined, { language: "zh" });
  await seen(chinese.toolRows).toMatch(
    /^已委派给 auth .*\n已等待 auth .*\n已追问 auth .*\n已等待全部 Agent /,
  );
  await seen(chinese.summary).toBe("Agent 已完成 1");
});

test("calls made inside run_code get the same sentences", async () => {
  const code = `await tools.spawn_agent(${JSON.stringify(spawn("auth")[1])}); await tools.wait_agent({});`;
  const { toolRows, scene } = await open(play([[["run_code", { code, description: "Delegate" }]], HANG]), {
    agentPreset: "code",
  });
  await scene.begin();
  await seen(toolRows).toMatch(/\nDelegated to auth .*\nWaited for all agents /);
});

test.each([
  ["high", 1, 0],
  ["off", 0, 1],
])(
  "at level %s a workflow call has DSH's row, %i panel and %i card of DSH's",
  async (level, panels, cards) => {
    const go = gate();
    const { chat, panel, toolRows, scene, dsh } = await open(
      play([workflowOf(["auth", "billing"]), HANG], () => go.after()),
    );
    await scene.command(`/ultracode ${level}`);
    await dsh.prompt(scene.session, "Audit the shop.");
    await scene.asked("auth");
    await seen(toolRows).toMatch(/workflow.*return parallel/);
    await eventually(() => panel.filter({ hasText: "Workflow: test" }).count()).toBe(panels);
    await eventually(() =>
      chat
        .getByText(/^\d members?$/)
        .first()
        .count(),
    ).toBe(cards);

    go.open();
    await eventually(() => scene.roots).toHaveLength(2);
    await toolRows.locator('[aria-expanded="false"]').first().click();
    await seen(toolRows).toContain(panels ? "Workflow agents: 2 done." : "result of billing.");
    await dsh.cancel(scene.session);
    await scene.idle();
    expect(await panel.filter({ hasText: "Workflow: test" }).count()).toBe(panels);
  },
);

test("a root that waits out a rate limit before any agent has started says so, and leaves no receipt", async () => {
  const { chat, panel, notices, summary, scene } = await open(
    play([failure(429, "slow down", { retryAfterMs: 5000 })]),
  );
  await scene.command("/ultracode high Look around.");
  await seen(notices).toMatch(/^Paused, .* Resumes in \ds\.$/);
  expect(await summary.count()).toBe(0);
  await seen(chat).toContain("final answer");
  await panel.waitFor({ state: "detached" });
});

// This comes last, because the pause holds every session on the provider.
test("a pause by the provider's rate limit counts down to its end, also when only the root waits", async () => {
  const { notices, title, summary, scene } = await open(
    play([spawnAndWait(["a"]), failure(429, "slow down", { retryAfterMs: 55_000 })]),
  );
  await scene.begin();
  await seen(notices).toMatch(/^Paused, .* Resumes in \d+s\.$/);
  const [first] = await textsIn(notices);
  await seen(notices).not.toBe(first);
  expect([...(await textsIn(title)), ...(await textsIn(summary))]).toEqual(["Running", "Agents 1 done"]);
});
