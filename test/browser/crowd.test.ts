import { expect, test } from "vitest";
import { HANG, numbered, spawn, WAIT } from "../../scripts/support/cast.ts";
import { until } from "../../scripts/support/until.ts";
import { eventually, roles, seen, textsIn, useStage } from "../support/browser/stage.ts";

const play = useStage({ config: { maxConcurrentSubagents: 2, maxTotalSubagents: 200 } });

test("with 200 members the panel stays small, filters, and stops the last one", async () => {
  const names = numbered("part", 200);
  const { page, panel, summary, rows, row, stopAll, command, dsh, requestsOf } = await play(
    roles({
      root: [{ calls: [...names.map((name) => spawn(name)), WAIT] }, HANG],
      part1: [{ text: "Nothing here." }],
      ...Object.fromEntries(names.slice(1, 6).map((name) => [name, [{ status: 400, text: "too long" }]])),
      others: [HANG],
    }),
  );
  // DSH's own page is slow to follow 200 new sessions, so it joins once they exist.
  await page.goto("about:blank");
  await command("/ultra Audit every part.");
  await until("the root to hear of a failure", () => requestsOf("root").length > 1);
  await page.goto(dsh.url);
  await seen(summary).toBe("Agents 2 running 192 queued 1 done 5 failed");
  expect((await textsIn(rows)).map((text) => text.split(" ")[0])).toEqual(names);
  expect((await panel.boundingBox()).height).toBeLessThan(400);

  await row("part1").focus();
  for (const key of ["End", "Tab", "Enter"]) await page.keyboard.press(key);
  await seen(row("part200")).toContain("Stopped");
  await panel.getByRole("button", { name: "Ended early 6" }).click();
  await eventually(() => rows.count()).toBe(6);

  await stopAll.click();
  await seen(summary).toBe("Run ended 1 done 5 failed 194 stopped");
  expect(await rows.count()).toBe(3);
  await panel.getByRole("button", { name: "Show 2 more" }).click();
  await seen(row("part6")).toContain("Failed");
});
