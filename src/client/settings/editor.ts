/** Holds the card's unsaved edits and saves them. It outlives the card, so leaving the page loses no edit. */
import { useCallback, useSyncExternalStore } from "react";
import { type Cell, cell, useCell } from "../cell.ts";
import type { ModelGroup } from "../contract.ts";
import type { Translate } from "../locales.ts";
import { type Change, type Drafts, type Form, readForm } from "./form.ts";

interface Snapshot {
  /** Absent until DSH has answered, and where it has no settings for us. */
  readonly value: unknown;
  /** What a setting goes back to when it is reset. */
  readonly base: unknown;
  /** What the person has saved over `base`. */
  readonly user: Readonly<Record<string, unknown>> | undefined;
  readonly writable: boolean;
}

export interface SettingsScope {
  getSnapshot(): Snapshot;
  subscribe(listener: () => void): () => void;
  /** May resolve even when DSH refuses the value or cannot be reached. */
  set(key: string, value: unknown): Promise<unknown>;
  unset(key: string): Promise<unknown>;
}

interface Edits {
  readonly drafts: Drafts;
  readonly status: "editing" | "saving" | "saved";
  /** The keys that the last save did not store. */
  readonly failed: readonly string[];
  /** The last save was held back, because `runsDir` names a file. */
  readonly namesFile?: true;
}

export interface Editor {
  readonly scope: SettingsScope;
  readonly edits: Cell<Edits>;
  /** The places that hold the settings in force, the one that overrides the others last. */
  readonly layersOf: (snapshot: Snapshot) => readonly unknown[];
  readonly listModels: () => Promise<readonly ModelGroup[]>;
  readonly edit: (drafts: Drafts) => void;
  /** Writes the changes, and keeps the drafts of those that DSH did not store. */
  readonly save: (changes: readonly Change[]) => Promise<void>;
  /** Makes the browser ask before it closes a tab with unsaved edits, until the returned function is called. */
  readonly warnBeforeUnload: () => () => void;
}

export function createEditor(
  scope: SettingsScope,
  layersOf: Editor["layersOf"],
  listModels: Editor["listModels"],
  isFile: (runsDir: string) => Promise<boolean>,
): Editor {
  const edits = cell<Edits>({ drafts: {}, status: "editing", failed: [] });
  return {
    scope,
    edits,
    layersOf,
    listModels,
    edit(drafts) {
      edits.set({ drafts, status: edits.get().status === "saving" ? "saving" : "editing", failed: [] });
    },
    async save(changes) {
      const sent = edits.get().drafts;
      edits.set({ drafts: sent, status: "saving", failed: [] });
      const runsDir = changes.find(({ key }) => key === "runsDir")?.value;
      if (typeof runsDir === "string" && (await isFile(runsDir)))
        return edits.set({
          drafts: edits.get().drafts,
          status: "editing",
          failed: ["runsDir"],
          namesFile: true,
        });
      await Promise.allSettled(
        changes.map(async ({ key, value }) => (value === null ? scope.unset(key) : scope.set(key, value))),
      );
      // Reading back is the only way to learn of a refusal that works on every version.
      const { user } = scope.getSnapshot();
      const failed = changes
        .filter(({ key, value }) => JSON.stringify(user?.[key] ?? null) !== JSON.stringify(value))
        .map(({ key }) => key);
      const kept = Object.entries(edits.get().drafts).filter(
        ([key, draft]) => failed.includes(key) || draft !== sent[key],
      );
      edits.set({ drafts: Object.fromEntries(kept), status: kept.length > 0 ? "editing" : "saved", failed });
    },
    warnBeforeUnload() {
      const warn = (event: Event): void => event.preventDefault();
      let isWarning = false;
      const setWarning = (wanted: boolean): void => {
        if (wanted !== isWarning)
          window[wanted ? "addEventListener" : "removeEventListener"]("beforeunload", warn);
        isWarning = wanted;
      };
      const unsubscribe = edits.subscribe(() => setWarning(Object.keys(edits.get().drafts).length > 0));
      return () => {
        unsubscribe();
        setWarning(false);
      };
    },
  };
}

export type EditedForm = Form & Edits & { readonly writable: boolean };

/** The form as it stands, or nothing while DSH has no settings for us. */
export function useForm({ scope, edits, layersOf }: Editor, t: Translate): EditedForm | undefined {
  const subscribe = useCallback((listener: () => void) => scope.subscribe(listener), [scope]);
  const read = (): Snapshot => scope.getSnapshot();
  const snapshot = useSyncExternalStore(subscribe, read, read);
  const state = useCell(edits);
  if (snapshot.value === undefined) return undefined;
  const saved = { layers: layersOf(snapshot), base: snapshot.base, own: snapshot.user ?? {} };
  return { ...readForm(saved, state.drafts, t), ...state, writable: snapshot.writable };
}
