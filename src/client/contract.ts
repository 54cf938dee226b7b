/**
 * The part of DSH's page that we rely on. It is written out because the packages that declare it
 * were split and renamed between the versions that one build serves.
 */
import type { ComponentType } from "react";
import type { Translate } from "./locales.ts";

type Dispose = () => void;

/** Props that every version gives an entry in a session's slot. */
export interface SlotProps {
  readonly sessionId?: string;
  readonly useSession: <T>(select: (session: { subagent?: unknown; removed?: boolean }) => T) => T;
  readonly useProjection: (key: string) => unknown;
}

/** A tool call while it is prepared (no `argsRaw`), runs (no `kind`), or has its result. */
export interface ToolBlock {
  readonly kind?: "tool-result";
  readonly argsRaw?: string;
  /** Null when the call lies before the loaded part of the history. */
  readonly call?: { readonly argsRaw: string } | null;
  readonly content?: readonly { readonly text?: string }[];
  readonly isError?: boolean;
  readonly error?: { readonly code: string };
}

export interface ChildAddress {
  readonly parentSessionId: string;
  readonly childSessionId: string;
  readonly mode: "continuable" | "one-shot" | "unknown";
}

export interface Commands {
  execute(sessionId: string, line: string, attachments: readonly never[]): Promise<unknown>;
}

/** A list slot takes `id` and `order`, and a keyed slot takes `key`. For one key, the lowest priority shows. */
export type Seat = { readonly name: string } & (
  | { id: string; order: number }
  | { key: string; priority?: number }
);

/** A service may be read only inside an `inject` that names it. */
export interface ClientContext {
  inject(services: readonly string[], use: (ctx: ClientContext) => void): unknown;
  effect(setUp: () => Dispose): unknown;
  readonly slots: {
    inject(name: string, register: () => Dispose): unknown;
    register<P extends { t?: Translate }>(seat: Seat & { locale: string }, entry: ComponentType<P>): Dispose;
  };
  readonly locale: { register(namespace: string, dictionaries: object): Dispose };
  readonly remote: { readonly commands: Commands };
  /** Navigates up to DSH 0.1.5. */
  readonly sessions: {
    refreshSubagents?(parentSessionId: string): Promise<void>;
    openSubagent?(address: ChildAddress): void;
  };
  /** Navigates from DSH 0.1.7 on. */
  readonly uiWorkspace: { openSession?(address: ChildAddress): void };
}
