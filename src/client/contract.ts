/**
 * The part of DSH's page that we rely on. It is written out because the packages that declare it
 * were split and renamed between the versions that one build serves.
 */
import type { ComponentType } from "react";
import type { Translate } from "./locales.ts";

type Dispose = () => void;

interface SessionState {
  readonly subagent?: unknown;
  readonly removed?: boolean;
  readonly blank?: boolean;
  readonly openState?: string;
}

interface ListedSession {
  readonly projectionValues?: Readonly<Record<string, unknown>>;
}

/** Props that every version gives an entry in a session's slot. */
export interface SlotProps {
  readonly sessionId?: string;
  readonly useSession: <T>(select: (session: SessionState) => T) => T;
  readonly useProjection: (key: string) => unknown;
  readonly useSessions: <T>(select: (list: { byId: Readonly<Record<string, ListedSession>> }) => T) => T;
  readonly useInput: <T>(select: (composer: { draft: string; phase: string }) => T) => T;
  readonly inputActions: { setDraft(text: string): void };
}

/** A command's row in the chat. It has no outcome while its handler runs. */
export interface CommandNode {
  readonly name: string | null;
  readonly args: string | null;
  readonly outcome: { readonly kind: "success" | "error"; readonly text?: string } | null;
}

/** A tool call while it is prepared (no `argsRaw`), runs (no `kind`), or has its result. */
export interface ToolBlock {
  readonly kind?: "tool-result";
  readonly argsRaw?: string;
  /** Null when the call lies before the loaded part of the history. */
  readonly call?: { readonly argsRaw: string } | null;
  readonly content?: readonly { readonly text?: string }[];
  readonly isError?: boolean;
  readonly error?: { readonly name?: string; readonly code: string };
}

export interface ChildAddress {
  readonly parentSessionId: string;
  readonly childSessionId: string;
  readonly mode: "continuable" | "one-shot" | "unknown";
}

/** Its snapshot is empty while the page has no connection. */
interface Link {
  getSnapshot(): unknown;
  subscribe(listener: () => void): Dispose;
}

export interface Commands {
  list(sessionId: string): Promise<unknown>;
  execute(sessionId: string, line: string, attachments: readonly never[]): Promise<unknown>;
}

/** One provider's models, as DSH's own model menu lists them. */
export interface ModelGroup {
  readonly id: string;
  readonly name: string;
  readonly models: readonly { readonly id: string; readonly name: string }[];
}

export interface Catalog {
  readonly value?: { readonly groups: readonly ModelGroup[] };
}

/** The host's methods, in groups that are each a service of the page. */
export interface Remotes {
  readonly commands: Commands;
  readonly session: { modelCatalog?(): Promise<Catalog> };
  readonly models: { catalog?(): Promise<Catalog> };
}

/** A list slot takes `id` and `order`, and a keyed slot takes `key`. For one key, the lowest priority shows. */
export type Seat = { readonly name: string } & (
  | { id: string; order: number }
  | { key: string; priority?: number }
);

/** A service may be read only inside an `inject` that names it. */
export interface ClientContext {
  inject(services: readonly string[], use: (ctx: ClientContext) => void): unknown;
  on(event: "connection/reset", listener: () => void): unknown;
  effect(setUp: () => Dispose): unknown;
  readonly slots: {
    inject(name: string, register: () => Dispose): unknown;
    register<P extends { t?: Translate }>(seat: Seat & { locale: string }, entry: ComponentType<P>): Dispose;
  };
  readonly locale: {
    register(namespace: string, dictionaries: object): Dispose;
    getSnapshot(): { active: string };
    subscribe(listener: () => void): Dispose;
  };
  readonly remote: {
    $on(event: "commands/change" | "agent-preset/selected", listener: () => void): Dispose;
  };
  readonly connection: {
    readonly rpc?: {
      call(channel: string, endpoint: string, payload: object): Promise<{ ok: boolean; value?: unknown }>;
    };
    /** DSH 0.1 has `hostDescription` and `api`, and later versions have `generation`. */
    readonly generation?: Link;
    readonly hostDescription?: Link;
    readonly api?: { readonly llm: { models(request: object): Promise<{ result: Catalog }> } };
  };
  /** Navigates up to DSH 0.1.5. */
  readonly sessions: {
    refreshProjections?(sessionId: string): Promise<void>;
    refreshSubagents?(parentSessionId: string): Promise<void>;
    openSubagent?(address: ChildAddress): void;
  };
  /** Navigates from DSH 0.1.7 on. */
  readonly uiWorkspace: { openSession?(address: ChildAddress): void };
}
