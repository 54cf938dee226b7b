/** Takes the demo's sample from a review to its applied fixes in the page, with no key but Enter. */
import type { Locator, Page } from "playwright-core";
import { translator } from "../../src/client/locales.ts";
import type { Language } from "../../src/host/protocol.ts";

/** A step that waits for a whole review or fix. */
const RUN = { timeout: 300_000 };

/** What the panel shows when the walk pauses. */
export type Sight = "findings" | "proof" | "dismissed" | "fix" | "diff" | "applied" | "fixed";

/** A browser test and the READMEs' pictures both look at the panel in each pause. */
export async function* walk(page: Page, language: Language): AsyncGenerator<Sight> {
  const t = translator(language);
  const panel = page.getByRole("region", { name: t("run.label") });
  const button = (name: string): Locator => panel.getByRole("button", { name, exact: true });
  const finding = (place: string): Locator => panel.getByRole("button", { name: `${place} ` });

  await page.locator(".uc-chip-more").click();
  await page.getByRole("menuitem", { name: "review", exact: true }).click();
  await page.locator('textarea:focus, [role="textbox"]:focus').press("Enter");
  await button(t("findings.fixAll")).waitFor(RUN);
  yield "findings";

  await panel.locator(".uc-finding-line").first().click();
  await panel.getByRole("heading", { name: t("proof.title"), exact: true }).waitFor();
  yield "proof";

  await panel.locator(".uc-finding-line").first().click();
  await finding("shop/settings.js:2").click();
  await button(t("finding.dismiss")).click();
  await panel.getByRole("textbox").press("Enter");
  await button(t("group.dismissed", { count: 1 })).waitFor();
  yield "dismissed";

  await button(t("findings.fixAll")).click();
  await button(t("patch.apply")).waitFor(RUN);
  yield "fix";

  await button(t("fix.whole")).click();
  await panel.getByRole("figure").first().waitFor();
  yield "diff";

  await button(t("patch.apply")).click();
  await button(t("fix.review")).waitFor();
  yield "applied";

  await panel.getByRole("button", { name: t("fix.review"), disabled: false }).click();
  await panel.getByRole("button", { name: t("fix.whole") }).waitFor({ state: "detached" });
  await panel.getByRole("heading", { name: t("run.finished") }).waitFor(RUN);
  await button(t("group.fixed", { count: 3 })).click();
  yield "fixed";
}
