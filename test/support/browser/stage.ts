/** One real DSH and one Chromium for a test file. Each test plays its script in a session of its own. */
import type { Browser, Locator } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser, load, newPage, type View } from "../../../scripts/browser.ts";
import type { Script } from "../../../scripts/support/script.ts";
import { sharedStage } from "../e2e/stage.ts";
import { partsOf } from "./parts.ts";

const PATIENCE = { timeout: 30_000 };

export const eventually = <T>(read: () => T | Promise<T>) => expect.poll(read, PATIENCE);

const squeeze = (text: string) => text.replace(/\s+/g, " ").trim();

/** What each match shows, as a person reads it. */
export const textsIn = async (locator: Locator) => (await locator.allInnerTexts()).map(squeeze);
export const seen = (locator: Locator) => eventually(async () => (await textsIn(locator)).join("\n"));

export const hasFocus = (locator: Locator) => locator.evaluate((it) => it === document.activeElement);

/** Returns the way to start a scene, with a tab on its new session. */
export function useStage(options?: Parameters<typeof sharedStage>[0]) {
  const startScene = sharedStage(options);
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  return async function open(
    script?: Script,
    view: View & { agentPreset?: string; workspace?: string } = {},
  ) {
    const scene = await startScene(script, { preset: view.agentPreset, workspace: view.workspace });
    const { dsh, session: sessionId } = scene;
    onTestFinished(async () => {
      await dsh.command(sessionId, "/ultracode-run stop");
    });

    /** A tab on a session. The test fails if the page throws or one of our views is left out. */
    async function openTab(session = sessionId, tabView: View = {}) {
      const page = await newPage(browser, dsh, session, tabView);
      const faults: string[] = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on(
        "console",
        (line) => line.text().includes("dsh-ultracode: left out") && faults.push(line.text()),
      );
      onTestFinished(async () => {
        await page.context().close();
        expect(faults).toEqual([]);
      });
      await load(page, dsh);
      return { ...partsOf(page, dsh.isOld), faults };
    }

    return {
      ...(await openTab(sessionId, view)),
      scene,
      dsh,
      sessionId,
      openTab,
      command: (line: string) => dsh.command(sessionId, line),
      requestsOf: (who: string) => scene.of(who),
    };
  };
}
