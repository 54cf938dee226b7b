/** Puts the settings card where this version of DSH shows a plugin's settings, and connects it to DSH. */
import { PLUGIN, SETTINGS_NAMESPACE } from "../../host/protocol.ts";
import type { ClientContext } from "../contract.ts";
import type { Mount } from "../mount.tsx";
import type { Page } from "../page.ts";
import { createEditor, type SettingsScope } from "./editor.ts";
import { connectModels } from "./models.ts";
import { SettingsCard } from "./SettingsCard.tsx";
import { SettingsForm } from "./SettingsForm.tsx";

/** The services of DSH's page that the card uses. Each may be read only inside an `inject` that names it. */
interface Services {
  readonly configForms: { get(rowId: string): SettingsScope };
  readonly settingsScope: { bind(spec: { namespace: string }): SettingsScope };
}

export function addSettingsCard(ctx: ClientContext, mount: Mount, page: Page): void {
  const inject = (names: readonly string[], use: (ctx: ClientContext, services: Services) => void): void =>
    // The context is a proxy that holds whichever services were named.
    void ctx.inject(names, (ctx) => use(ctx, ctx as unknown as Services));
  const listModels = connectModels(ctx);
  // A host that cannot be asked is taken to have no objection.
  const isFile = async (runsDir: string): Promise<boolean> =>
    (await page.callHost
      .get()?.("isFile", { runsDir })
      .catch(() => false)) === true;

  // DSH 0.2.1 saves on the plugin's row, and gives the form a section of the plugin's page.
  inject(["configForms"], (ctx, { configForms }) => {
    const editor = createEditor(
      configForms.get(SETTINGS_NAMESPACE),
      ({ value }) => [value],
      listModels,
      isFile,
    );
    ctx.effect(editor.warnBeforeUnload);
    mount(ctx, { name: "plugins.bundle.config", key: PLUGIN }, SettingsForm, { editor });
  });

  // DSH 0.1.0 saves in settings.yaml, over the row, and lists one card for each plugin.
  inject(["settingsScope"], (ctx, { settingsScope }) => {
    const scope = settingsScope.bind({ namespace: SETTINGS_NAMESPACE });
    const editor = createEditor(scope, ({ base, user }) => [base, user], listModels, isFile);
    ctx.effect(editor.warnBeforeUnload);
    mount(ctx, { name: "settings.plugin.item", key: SETTINGS_NAMESPACE }, SettingsCard, { editor });
  });
}
