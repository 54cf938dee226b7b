/** What the page can ask of the host. A new method needs an entry here and a handler in `commands/page.ts`. */
import type { Language } from "./names.ts";
import type { FixBody, FixRow, PatchDiff } from "./patch-views.ts";

export interface Offer {
  /** Why no level can be set in the session, in the person's language. */
  readonly obstacle?: string;
  readonly workflows: readonly string[];
}

export interface RunAddress {
  readonly sessionId: string;
  readonly run: number;
}

/** It is empty if a resume would repeat nothing. */
export interface ResumeWarning {
  /** What would be paid for or edited again, and why. */
  readonly text?: Readonly<Record<Language, string>>;
  /** What the finished results cost. */
  readonly costOfAll?: string;
}

export interface PageMethods {
  /** A page that is not in use counts only while the host knows no language. */
  language(params: { language: Language; inUse: boolean }): null;
  /** Null for a session that is not open. */
  offer(params: { sessionId: string }): Offer | null;
  /** Whether this value of `runsDir` names a file, or a path below one. */
  isFile(params: { runsDir: string }): boolean;
  /** When the settings last changed or the plugin was loaded, in epoch milliseconds. */
  settingsChangedAt(params: object): number;
  resumeWarning(params: RunAddress): ResumeWarning | null;
  /** Has the host compare the patches with the checkout. What it finds reaches the page in the run's projection. */
  checkPatches(params: { sessionId: string }): true | null;
  /** `id` is that of one of the run's `PatchRow`s. */
  diff(params: RunAddress & { id: string }): PatchDiff | null;
  fixRows(params: RunAddress): readonly FixRow[] | null;
  fixBody(params: RunAddress & { id: string }): FixBody | null;
}
