/** What the plugin does to the rest of DSH's page, and how it holds up when that page is crowded, narrow or cut off. */
import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { failure, gate, HANG, LOOK, names, play, spawnAndWait } from "../../scripts/support/cast.ts";
import { mixedRun, workflowOf } from "../support/browser/scripts.ts";
import { eventually, seen, textsIn, useStage } from "../support/browser/stage.ts";

const open = useStage({
  config: { maxConcurrentSubagents: 2, maxConcurrentWorkflowAgents: 2, maxWorkflowAgents: 200 },
});

/**
 * Records the markup of each element that enters or leaves the conversation, however briefly.
 * It leaves out the inside of the panel, and DSH's status line with its clock.
 */
async function watchElements(page: Page) {
  const changes = await page.evaluateHandle(() => {
    const found: string[] = [];
    const observer = new MutationObserver((records) => {
      for (const { target, addedNodes, removedNodes } of records) {
        if (target instanceof Element && target.closest('.uc-run, [role="status"]')) continue;
        for (const node of [...addedNodes, ...removedNodes]) {
          if (node instanceof Element) found.push(node.outerHTML);
        }
      }
    });
    observer.observe(document.querySelector("[data-conversation-scroll]"), {
      childList: true,
      subtree: true,
    });
    return found;
  });
  return () => changes.jsonValue();
}

const boxOf = (part: Locator) => part.evaluate((it) => it.getBoundingClientRect().toJSON());

test("writing run records changes nothing outside the panel", async () => {
  const go = gate();
  const look = { ...LOOK, delayMs: 150, usage: { fresh: 1000, cached: 0, output: 0 } };
  const { page, rows, summary, toolRows, scene, dsh, sessionId } = await open(
    play([spawnAndWait(["a", "b"])], ({ step }) => (step < 5 ? go.after(look) : HANG)),
  );
  const logged = async () => (await dsh.events(sessionId)).length;
  await scene.begin();
  await seen(toolRows.last()).toBe("Waiting for all agents");
  await seen(summary).toContain("2 running");

  const before = await logged();
  const changes = await watchElements(page);
  go.open();
  await seen(rows).toMatch(/ 5K .*\n.* 5K /);
  expect(await changes()).toEqual([]);
  expect(await logged()).toBeGreaterThan(before);

  // The observer does see a real row.
  await scene.command("/ultra status");
  await eventually(changes).toContainEqual(expect.stringContaining("uc-row"));
});

test.each(["Stop all", "Stop generating"])(
  "after %s nothing is left in DSH's queue, and the next message works",
  async (name) => {
    const { page, chat, title, answer, summary, type, scene } = await open(
      play([spawnAndWait(["a", "b", "c"]), "Back again."], () => HANG),
    );
    await scene.begin();
    await seen(summary).toBe("Agents 2 running 1 queued");
    await scene.asked("a", "b");

    await page.getByRole("button", { name }).click();
    await seen(summary).toBe("Agents 3 stopped");
    await seen(title).toBe("Run stopped");
    await page.getByRole("button", { name: "Send message" }).waitFor();
    // Once this answer shows, the page has seen all that came before it.
    await scene.command("/ultra status");
    await seen(answer).toContain("Last run");
    await eventually(() => page.locator("[data-queue-dock]").count()).toBe(0);
    expect(scene.roots).toHaveLength(1);

    await type("Go on.");
    await seen(chat).toContain("Back again.");
  },
);

test("with 200 agents the panel stays small, shows those at work, and keeps the place across a transcript", async () => {
  const { panel, summary, rows, row, stopAll, notices, backToRoot, scene } = await open(
    play([workflowOf(names(200, "part"))], ({ who }) => {
      const number = Number(who.slice("part".length));
      return number > 12 ? HANG : number > 10 ? failure(400, "too long") : undefined;
    }),
  );
  await scene.command("/ultracode high Audit every part.");
  await seen(summary).toBe("Agents 2 running 186 queued 10 done 2 failed");
  const listed = async () => (await textsIn(rows)).map((text) => text.split(" ")[0]);
  expect((await listed()).slice(0, 5)).toEqual(["part13", "part14", "part11", "part12", "part15"]);
  await seen(panel).toContain("At work 188 Ended early 2 50 are listed until the run ends");
  expect((await panel.boundingBox()).height).toBeLessThan(400);

  await stopAll.click();
  await seen(notices.first()).toMatch(/^part11, part12: HTTP 400: too long/);
  // Nobody has touched the list, and it stays open.
  await eventually(() => rows.count()).toBe(200);
  await row("part10").click();
  await panel.waitFor({ state: "detached" });
  await backToRoot();
  await eventually(async () => {
    const [list, last] = [await boxOf(panel), await boxOf(row("part10"))];
    return [last.top > list.top, last.bottom < list.bottom];
  }).toEqual([true, true]);

  const filter = panel.getByRole("button", { name: "Ended early 190" });
  await filter.click();
  await row("part11").click();
  await panel.waitFor({ state: "detached" });
  await backToRoot();
  expect([await filter.getAttribute("aria-pressed"), await rows.count()]).toEqual(["true", 190]);
});

test.each(["en", "zh"] as const)(
  "in %s, Send and our controls stay inside the composer from 390 px up",
  async (language) => {
    const { page, panel, summary, send, pill, menuButton, stopAll, scene } = await open(mixedRun(), {
      language,
      width: 390,
      height: 664,
    });
    await scene.command("/ultracode ultra");
    await scene.begin();
    await scene.asked("search", "auth/tokens");
    await seen(summary).toMatch(/3.*1.*1.*1/);
    expect((await boxOf(panel)).height, "a phone keeps room for the conversation").toBeLessThan(140);
    await summary.click();
    const card = page.locator("[data-composer-card]");

    for (const width of [390, 480, 540, 600, 680, 800, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      await eventually(async () => {
        const { left, right } = await boxOf(card);
        const boxes = await Promise.all([send, pill, menuButton, stopAll, panel].map(boxOf));
        return { width, outside: boxes.filter((box) => box.left < left || box.right > right) };
      }).toEqual({ width, outside: [] });
      expect(await panel.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
    }
  },
);

test("a panel that grows does not cover DSH's status line", async () => {
  const more = gate();
  const { page, panel, rows, scene } = await open(
    play([{ ...spawnAndWait(["a"]), text: "A line.\n\n".repeat(30) }], ({ who }) =>
      who === "a" ? more.after(spawnAndWait(names(6))) : HANG,
    ),
  );
  await scene.begin();
  await scene.asked("a");
  await rows.waitFor();
  more.open();
  await eventually(() => rows.count()).toBe(7);
  const status = page.getByText(/^Deep diving/).last();
  await eventually(
    async () => (await boxOf(panel)).top - (await boxOf(status)).bottom,
  ).toBeGreaterThanOrEqual(0);
});

test("a view that throws leaves DSH's page and our other views working", async () => {
  const { page, chip, panel, stopAll, type, faults, scene } = await open(
    play([spawnAndWait(["a"])], () => HANG),
  );
  // As in a browser that is too old for the panel.
  await page.evaluate(() => Reflect.deleteProperty(Map, "groupBy"));
  await type("/ultra Audit the shop.");
  await eventually(() => faults.length).toBeGreaterThan(0);
  expect(faults.splice(0).filter((fault) => !fault.includes("conversation.input.dock"))).toEqual([]);
  await scene.asked("a");
  await stopAll.click();
  await eventually(() => scene.of("a")[0].signal.aborted).toBe(true);
  await scene.command("/ultra off");
  await seen(chip).toBe("Ultracode Off");
  await chip.click();
  await seen(chip).toBe("Ultracode High");
  expect(await panel.count()).toBe(0);
});

test("while DSH is dead the panel says so and stops counting, and after a restart it offers Resume", async () => {
  const { page, panel, summary, notices, dsh, openTab, sessionId, scene } = await open(mixedRun());
  await scene.begin();
  await seen(summary).toBe("Agents 3 running 1 queued 1 done 1 failed");
  // The log reaches the disk before a model request.
  scene.next(HANG);
  await dsh.prompt(sessionId, "Keep going.", "steer");
  await eventually(() => scene.last.text).toContain("Keep going.");

  await dsh.stop("SIGKILL");
  await seen(notices).toMatch(/^DSH cannot be reached/);
  const frozen = await panel.innerText();
  await page.waitForTimeout(1500);
  expect(await panel.innerText()).toBe(frozen);
  await page.close();
  await dsh.start();
  // After a kill DSH 0.2.1 takes a young session for a blank one, until something has opened it.
  await scene.command("/ultra status");

  const after = await openTab();
  await seen(after.summary).toBe("Agents 1 done 1 failed 4 interrupted");
  await seen(after.notices).toMatch(/^billing: .*\nauth, .* and 1 more: DSH was restarted$/);
  expect([await after.stopAll.count(), await after.resume.count()]).toEqual([0, 1]);
});
