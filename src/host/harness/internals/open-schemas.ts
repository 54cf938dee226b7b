/**
 * Schemas that let every value through, where DSH expects one with fields. If DSH refuses that of the row, it does
 * not load the plugin. If it refuses that of a fold, a warning is logged and the page shows nothing of that fold.
 */
import z from "@deepseek-ai/schemastery";

/**
 * We name a bad setting ourselves, where DSH would refuse to start, or ignore it. DSH 0.2.1 edits a volatile row
 * without a reload, and imports `settings.yaml` into it.
 */
export const ROW_SCHEMA: z = z.any().default({}).volatile();

/** DSH declares a Zod schema here, and only ever calls `parse`. */
export const FOLD_SCHEMA = { parse: (value: unknown): unknown => value };
