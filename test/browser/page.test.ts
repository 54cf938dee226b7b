/** What the plugin does to the rest of DSH's page. */
import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { HANG, LOOK, spawnAndWait } from "../../scripts/support/cast.ts";
import { gate, mixedRun } from "../support/browser/scripts.ts";
import { eventually, roles, seen, textsIn, useStage } from "../support/browser/stage.ts";

const play = useStage({ config: { maxConcurrentSubagents: 2 } });

/**
 * Records the markup of each element that enters or leaves the conversation, however briefly.
 * It leaves out the inside of the panel, and the clock that DSH adds to its status line after 15 s.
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

test("writing run records changes nothing outside the panel", async () => {
  const go = gate();
  const step = { ...LOOK, after: go.after, delayMs: 150, usage: { fresh: 1000, cached: 0, output: 0 } };
  const { page, panel, toolRows, command, dsh, sessionId } = await play(
    roles({ root: [spawnAndWait(["a", "b"])], others: [...Array(10).fill(step), HANG] }),
  );
  const records = async () =>
    (await dsh.events(sessionId)).filter(({ type }) => type === "agent/inbox/spliced").length;
  await command("/ultra Audit the shop.");
  await seen(toolRows.last()).toBe("Waiting for all agents");
  await seen(panel).toContain("2 running");

  const before = await records();
  const changes = await watchElements(page);
  go.open();
  await seen(panel).toContain("20K / 5M tokens");
  expect(await changes()).toEqual([]);
  expect(await records()).toBeGreaterThan(before);

  // The observer does see a real row.
  await command("/ultra status");
  await eventually(changes).toContainEqual(expect.stringContaining('data-chat-flow-kind="command"'));
});

test.each([
  ["the panel's Stop all", "Stop all"],
  ["DSH's Stop", "Stop generating"],
])("after %s the chat gains no stray row, and the next message works", async (_which, name) => {
  const { page, chat, summary, toolRows, command, type, requestsOf, dsh, sessionId } = await play(
    roles({ root: [spawnAndWait(["a", "b", "c"]), { text: "Back again." }], others: [HANG] }),
  );
  await command("/ultra Audit the shop.");
  await seen(summary).toBe("Agents 2 running 1 queued");
  await seen(toolRows.last()).toBe("Waiting for all agents");

  const changes = await watchElements(page);
  await page.getByRole("button", { name }).click();
  await seen(summary).toBe("Run ended 3 stopped");
  const notices = async () => {
    const log = JSON.stringify(await dsh.events(sessionId));
    return new Set(log.match(/"senderSessionId":"[^"]+"/g)).size;
  };
  await eventually(notices).toBe(3);
  await page.getByRole("button", { name: "Send message" }).waitFor();
  // Once this row shows, the page has seen all that came before it.
  await command("/ultra status");
  await seen(chat).toContain("Last run");

  const count = async (mark: string) => (await changes()).filter((html) => html.includes(mark)).length;
  expect.soft((await textsIn(toolRows)).at(-1)).toBe("Stopped waiting for all agents");
  // DSH itself queues each notice for an instant. None may stay there.
  expect.soft(await page.locator("[data-queue-dock]").count(), "DSH's queue card").toBe(0);
  expect.soft(await count('data-chat-flow-kind="turn-tail"'), "turns that ended").toBe(1);
  expect(requestsOf("root")).toHaveLength(1);

  await type("Go on.");
  await seen(chat).toContain("Back again.");
});

const boxOf = (part: Locator) => part.evaluate((it) => it.getBoundingClientRect().toJSON());

test.each(["en", "zh"] as const)(
  "in %s, Send and our controls stay inside the composer from 390 px up",
  async (language) => {
    const { page, panel, rows, send, chip, pill, menuButton, stopAll, command } = await play(mixedRun(), {
      language,
      width: 390,
    });
    await command("/ultracode ultra");
    await command("/ultra Audit the shop.");
    await eventually(() => rows.count()).toBe(6);
    const card = page.locator("[data-composer-card]");

    for (const width of [390, 480, 540, 600, 680, 800, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      await eventually(async () => {
        const { left, right } = await boxOf(card);
        const boxes = await Promise.all([send, chip, pill, menuButton, stopAll, panel].map(boxOf));
        return { width, outside: boxes.filter((box) => box.left < left || box.right > right) };
      }).toEqual({ width, outside: [] });
      expect(await panel.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
    }

    await page.setViewportSize({ width: 390, height: 800 });
    await menuButton.click();
    const menu = await boxOf(page.getByRole("menu"));
    expect([menu.left >= 0, menu.right <= 390, menu.top >= 0]).toEqual([true, true, true]);
  },
);

test("a view that throws leaves DSH's page and our other views working", async () => {
  const { page, chip, panel, stopAll, command, type, faults, requestsOf } = await play(
    roles({ root: [spawnAndWait(["a"])], a: [HANG] }),
  );
  // As in a browser that is too old for the panel.
  await page.evaluate(() => Reflect.deleteProperty(Map, "groupBy"));
  await type("/ultra Audit the shop.");
  await eventually(() => faults).toEqual([expect.stringContaining("its entry in conversation.input.dock")]);
  faults.length = 0;
  await eventually(() => requestsOf("a").length).toBe(1);
  await stopAll.click();
  await eventually(() => requestsOf("a")[0].signal.aborted).toBe(true);
  await command("/ultra off");
  await chip.click();
  await seen(chip).toBe("Ultracode High");
  expect(await panel.count()).toBe(0);
});

test("after DSH is killed in mid-run, the panel shows the run as interrupted", async () => {
  const { page, summary, command, dsh, openTab, sessionId, requestsOf } = await play(mixedRun());
  await command("/ultra Audit the shop.");
  await seen(summary).toBe("Agents 3 running 1 queued 1 done 1 failed");
  // The log reaches the disk before a model request.
  await dsh.prompt(sessionId, "Keep going.", "steer");
  await eventually(() => requestsOf("root").at(-1).wire).toContain("Keep going.");
  await page.close();
  await dsh.restart("SIGKILL");

  const after = await openTab(sessionId);
  await seen(after.summary).toBe("Run ended 1 done 1 failed 4 interrupted");
  await seen(after.rows).toMatch(/^billing Failed .*\nauth Interrupted .*DSH was restarted/);
  expect(await after.stopAll.count()).toBe(0);
});
