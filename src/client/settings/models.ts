/** Lists the models that DSH can route to, by whichever service this version has for that. */
import type { Catalog, ClientContext, ModelGroup } from "../contract.ts";
import { injectRemote } from "../remote.ts";

export function connectModels(ctx: ClientContext): () => Promise<readonly ModelGroup[]> {
  let catalog = async (): Promise<Catalog> => ({});
  // DSH 0.1.0.
  ctx.inject(["settingsScope", "connection"], ({ connection: { api } }) => {
    if (api) catalog = async () => (await api.llm.models({})).result;
  });
  // DSH 0.2.1.
  injectRemote(ctx, "session", (_, session) => {
    catalog = session.modelCatalog?.bind(session) ?? catalog;
  });
  // DSH 0.3.
  injectRemote(ctx, "models", (_, models) => {
    catalog = models.catalog?.bind(models) ?? catalog;
  });
  return async () => (await catalog()).value?.groups ?? [];
}
