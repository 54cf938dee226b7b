/** Puts the settings card where this version of DSH shows a plugin's settings, and connects it to DSH. */
import { PLUGIN, SETTINGS_NAMESPACE } from "../../host/protocol.ts";
import type { ClientContext } from "../contract.ts";
import { mount } from "../mount.tsx";
import { createEditor, type ModelGroup, type SettingsScope } from "./editor.ts";
import { SettingsCard } from "./SettingsCard.tsx";
import { SettingsForm } from "./SettingsForm.tsx";

interface Catalog {
  readonly value?: { readonly groups: readonly ModelGroup[] };
}

/** The services of DSH's page that the card uses. Each may be read only inside an `inject` that names it. */
interface Services {
  readonly configForms: { get(rowId: string): SettingsScope };
  readonly remote: { readonly session: { modelCatalog(): Promise<Catalog> } };
  readonly settingsScope: { bind(spec: { namespace: string }): SettingsScope };
  readonly connection: {
    readonly api: { readonly llm: { models(request: object): Promise<{ result: Catalog }> } };
  };
}

export function addSettingsCard(page: ClientContext): void {
  const inject = (names: readonly string[], use: (ctx: ClientContext, services: Services) => void): void =>
    // The context is a proxy that holds whichever services were named.
    void page.inject(names, (ctx) => use(ctx, ctx as unknown as Services));
  let catalog = async (): Promise<Catalog> => ({});
  const listModels = async (): Promise<readonly ModelGroup[]> => (await catalog()).value?.groups ?? [];

  // DSH 0.2.1 saves on the plugin's row, and gives the form a section of the plugin's page.
  inject(["configForms"], (ctx, { configForms }) => {
    const editor = createEditor(configForms.get(SETTINGS_NAMESPACE), ({ value }) => [value], listModels);
    ctx.effect(editor.warnBeforeUnload);
    mount(ctx, { name: "plugins.bundle.config", key: PLUGIN }, SettingsForm, { editor });
  });
  inject(["configForms", "remote", "remote.session"], (_, { remote }) => {
    catalog = () => remote.session.modelCatalog();
  });

  // DSH 0.1.0 saves in settings.yaml, over the row, and lists one card for each plugin.
  inject(["settingsScope"], (ctx, { settingsScope }) => {
    const scope = settingsScope.bind({ namespace: SETTINGS_NAMESPACE });
    const editor = createEditor(scope, ({ base, user }) => [base, user], listModels);
    ctx.effect(editor.warnBeforeUnload);
    mount(ctx, { name: "settings.plugin.item", key: SETTINGS_NAMESPACE }, SettingsCard, { editor });
  });
  inject(["settingsScope", "connection"], (_, { connection }) => {
    catalog = async () => (await connection.api.llm.models({})).result;
  });
}
