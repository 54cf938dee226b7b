/** A person's first use, all of it through the page: the card, both modes, a Stop, and an answer. */
import { expect, test } from "vitest";
import { copySample } from "../../scripts/demo/sample.ts";
import { agentsFor, HANG, play as script, read, spawnAndWait, taskFor } from "../../scripts/support/cast.ts";
import { openCard } from "../support/browser/card.ts";
import { eventually, seen, useStage } from "../support/browser/stage.ts";

const play = useStage();

const FILES = ["accounts", "orders", "settings"];
const ANSWER = "All three files were read.";

test("a person lowers a limit in the card, stops an Ultra run, and gets the answer of a workflow", async () => {
  // A child reads its file and falls silent. A workflow agent reads its file and answers with the text.
  const { page, dsh, type, chip, summary, stopAll, chat, requestsOf } = await play(
    script(
      [spawnAndWait(FILES), [agentsFor(FILES.map((file) => taskFor(`check/${file}`)))], ANSWER],
      ({ who, step, results }) => {
        if (step === 0) return [read(`shop/${who.split("/").at(-1)}.js`)];
        return who.startsWith("check/") ? `Read: ${results[0]}` : HANG;
      },
    ),
  );
  await copySample(dsh.workspace);

  const card = await openCard(page, dsh);
  await card.field("Children at once").fill("1");
  await card.save.click();
  await seen(card.note).toMatch(/^Saved/);
  await card.close();

  await type("/ultra Audit the shop.");
  await seen(summary).toMatch(/1 running 2 queued/);
  await eventually(() => requestsOf("accounts").length).toBe(2);
  await stopAll.first().click();
  await seen(summary).toMatch(/3 stopped/);
  expect([requestsOf("orders"), requestsOf("settings"), requestsOf("root").length]).toEqual([[], [], 1]);

  await type("/ultra off");
  await chip.click();
  await seen(chip).toContain("High");
  await type("Check each file with a workflow.");
  await seen(chat).toContain(ANSWER);
  await seen(summary).toMatch(/3 done/);
  const [returned] = requestsOf("root").at(-1).results;
  expect([returned.match(/Read: /g).length, returned.includes("export ")]).toEqual([3, true]);
});
