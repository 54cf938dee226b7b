/**
 * Relies on DSH telling a child to send its result with `send_message` only if that tool is DSH's own object.
 * If DSH tells it all the same, the child spends one more request, which is metered.
 */
import type { ToolDefinition } from "../types.ts";

/** A tool with the same name and schema as DSH's, so that no request changes. */
export const copyOfTool = (native: ToolDefinition, execute: ToolDefinition["execute"]): ToolDefinition => ({
  ...native,
  execute,
});
