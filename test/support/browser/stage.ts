/** One real DSH and one Chromium for a test file. Each test plays its script in a session of its own. */
import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser, load, newPage, type View } from "../../../scripts/browser.ts";
import { nameOf } from "../../../scripts/support/cast.ts";
import { Dsh, type DshOptions } from "../../../scripts/support/dsh.ts";
import { type Model, type Reply, type Script, startModel } from "../../../scripts/support/model.ts";

const PATIENCE = { timeout: 30_000 };

export const eventually = <T>(read: () => T | Promise<T>) => expect.poll(read, PATIENCE);

const squeeze = (text: string) => text.replace(/\s+/g, " ").trim();

/** What each match shows, as a person reads it. */
export const textsIn = async (locator: Locator) => (await locator.allInnerTexts()).map(squeeze);
export const seen = (locator: Locator) => eventually(async () => (await textsIn(locator)).join("\n"));

/** Each agent's replies in order, by the name in its task. The last one repeats. */
export function roles(parts: Record<string, readonly Reply[]>): Script {
  return (request) => {
    const replies = parts[nameOf(request) ?? "root"] ?? parts.others ?? [];
    return replies[Math.min(request.step, replies.length - 1)] ?? { text: "Finished." };
  };
}

/** The parts of the page, found as a screen reader finds them wherever they have a role. */
function partsOf(page: Page) {
  const panel = page.getByRole("region", { name: /^(Agent run|Agent 运行)$/ });
  const composer = page.locator('textarea, [contenteditable="true"][role="textbox"]');
  return {
    page,
    composer,
    /** What the composer holds. It is a text area on DSH 0.1 and an editable element later. */
    draft: () => composer.evaluate((it) => (it instanceof HTMLTextAreaElement ? it.value : it.textContent)),
    answer: page.getByRole("region", { name: /^(Answer to your command|命令的回复)$/ }),
    panel,
    chip: page.getByRole("button", { name: /^Ultracode(: |：)/ }),
    menuButton: page.getByRole("button", { name: /^(Choose the Ultracode level|选择 Ultracode 档位)/ }),
    pill: page.getByRole("button", { name: /^Ultra (mode is on|模式已开启)/ }),
    summary: panel.getByRole("button").first(),
    rows: panel.getByRole("listitem"),
    row: (name: string) => panel.getByRole("button", { name: new RegExp(`^${name}[,，]`) }),
    stopAll: page.getByRole("button", { name: /^(Stop all|全部停止)$/ }),
    toolRows: page.locator('[data-slot="tool.call.toolview"]'),
    chat: page.locator('[data-slot="conversation.session"]'),
    send: page.getByRole("button", { name: /^(Send message|发送消息|Stop generating|停止生成)$/ }),
    type: async (text: string) => {
      await composer.fill(text);
      await composer.press("Enter");
    },
  };
}

export function useStage(options: Omit<DshOptions, "model"> = {}) {
  let browser: Browser;
  let model: Model;
  let dsh: Dsh;
  let script: Script;

  beforeAll(async () => {
    model = await startModel((request) => script(request));
    const config = { language: "en", ...options.config };
    [browser, dsh] = await Promise.all([launchBrowser(), Dsh.create({ ...options, model, config })]);
    await dsh.start();
  });

  afterAll(async () => {
    await Promise.all([browser, dsh, model].map((owned) => owned?.[Symbol.asyncDispose]()));
  });

  /** A tab on a session. The test fails if the page throws or one of our views is left out. */
  async function openTab(sessionId: string, view: View = {}) {
    const page = await newPage(browser, dsh, sessionId, view);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.text().includes("dsh-ultracode: left out") && faults.push(line.text()));
    onTestFinished(async () => {
      await page.context().close();
      expect(faults).toEqual([]);
    });
    await load(page, dsh);
    return { ...partsOf(page), faults };
  }

  return async function play(next: Script = roles({}), view: View & { agentPreset?: string } = {}) {
    script = next;
    const sessionId = await dsh.newSession({ agentPreset: view.agentPreset });
    const first = model.requests.length;
    onTestFinished(async () => {
      await dsh.command(sessionId, "/ultracode-run stop");
    });
    return {
      ...(await openTab(sessionId, view)),
      dsh,
      sessionId,
      openTab,
      command: (line: string) => dsh.command(sessionId, line),
      /** This test's model requests by the named agent. */
      requestsOf: (name: string) =>
        model.requests.slice(first).filter((request) => (nameOf(request) ?? "root") === name),
    };
  };
}
