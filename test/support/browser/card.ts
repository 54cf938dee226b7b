/** Opens the settings card, which DSH 0.2.1 has on the plugin's page and DSH 0.1.0 in its settings dialog. */
import type { Page } from "playwright-core";
import type { Dsh } from "../../../scripts/support/dsh.ts";

export async function openCard(page: Page, dsh: Dsh) {
  const plugins = { name: /^(Plugins|插件)$/ };
  if (dsh.isOld) {
    await page.getByRole("button", { name: /^(Settings|设置)$/ }).click();
    await page.getByRole("dialog").getByRole("button", plugins).click();
    const head = page.getByRole("dialog").getByRole("button", { name: /^Ultracode/ });
    if ((await head.getAttribute("aria-expanded")) === "false") await head.click();
  } else {
    await page.getByRole("button", plugins).click();
    await page.getByRole("button", { name: /^(View|查看) ?Ultracode/ }).click();
  }
  const form = page.getByRole("form", { name: "Ultracode" });
  return {
    form,
    field: (label: string) => form.getByLabel(label, { exact: true }),
    save: form.getByRole("button", { name: /^(Save|保存)$/ }),
    note: form.getByRole("status"),
    /** Goes back to the session, which must not have had a message yet. */
    close: () =>
      dsh.isOld
        ? page.keyboard.press("Escape")
        : page
            .getByRole("treeitem", { name: /^(New Session|新会话)/ })
            .first()
            .click(),
  };
}
