/** The parts of the page, found as a screen reader finds them wherever they have a role. What differs between hosts is here. */
import type { Page } from "playwright-core";

export function partsOf(page: Page, isOld: boolean) {
  const panel = page.getByRole("region", { name: /^(Agent run|Agent 运行)$/ });
  // It is a text area on DSH 0.1, and an editable element later.
  const composer = page.locator('textarea, [contenteditable="true"][role="textbox"]');
  const chat = page.locator('[data-slot="conversation.session"]');
  const summary = panel.locator(".uc-run-agents").getByRole("button").first();
  return {
    page,
    chat,
    composer,
    draft: () => composer.evaluate((it) => (it instanceof HTMLTextAreaElement ? it.value : it.textContent)),
    type: async (text: string) => {
      await composer.fill(text);
      await composer.press("Enter");
    },
    send: page.getByRole("button", { name: /^(Send message|发送消息|Stop generating|停止生成)$/ }),
    chip: page.getByRole("button", { name: /^Ultracode(: |：)/ }),
    menuButton: page.getByRole("button", { name: /^(Choose the Ultracode level|选择 Ultracode 档位)/ }),
    pill: page.getByRole("button", { name: /^Ultra (mode is on|模式已开启)/ }),
    answer: page.getByRole("region", { name: /^(Answer to your command|命令的回复)$/ }),

    panel,
    title: panel.getByRole("heading", { level: 3 }),
    notices: panel
      .getByRole("list", { name: /^(What needs your attention|需要留意的事项)$/ })
      .getByRole("listitem"),
    findings: panel.getByRole("list", { name: /^(Findings|发现)$/ }).getByRole("listitem"),
    /** The counts, which unfold to the rows. */
    summary,
    /** In a receipt the list is open already if the page has shown the run at work, which a quick run leaves to chance. */
    unfoldAgents: async () => {
      if ((await summary.getAttribute("aria-expanded")) === "false") await summary.click();
    },
    rows: panel.locator(".uc-members li[aria-level]"),
    row: (name: string) => panel.getByRole("button", { name: new RegExp(`^${name}[,，]`) }),
    stopAll: page.getByRole("button", { name: /^(Stop all|全部停止)$/ }),
    resume: panel.getByRole("button", { name: /^(Resume|继续)$/ }),
    dismiss: panel.getByRole("button", { name: /^(Dismiss the receipt|收起运行回执)$/ }),

    toolRows: page.locator('[data-slot="tool.call.toolview"]'),
    /** From DSH 0.2 on, a plan opens in a side panel, which on a phone covers the session. */
    leavePlanPreview: async () =>
      isOld || page.getByRole("button", { name: "Collapse right sidebar" }).click(),
    backToRoot: () => page.locator("header").getByRole("navigation").getByRole("button").first().click(),
  };
}
