/**
 * Recognises the archiving of a session by the shape in which DSH stores it. DSH 0.1.0 has no event for it.
 * If that shape changes, no session counts as archived, and a run goes on within its limits.
 */
import { isRecord } from "../../protocol.ts";

declare module "@deepseek-ai/cordis" {
  interface Events {
    "domain/changed"(change: { readonly domain: string; readonly value?: unknown }): void;
  }
}

/** The ids of all archived sessions, if this change to DSH's storage lists them. */
export function archivedIn({ domain, value }: { domain: string; value?: unknown }): readonly unknown[] {
  const ids = domain === "workspace" && isRecord(value) ? value.archivedSessionIds : undefined;
  return Array.isArray(ids) ? ids : [];
}
