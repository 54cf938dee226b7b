/** What the page can ask of the host. A new method needs an entry here and a handler in `commands/page.ts`. */
import type { FindingBody, FindingGroup, FindingSlice, Slice, UnreadFile } from "./findings.ts";
import type { Language } from "./names.ts";
import type { FixBody, FixRow, PatchDiff } from "./patch-views.ts";
import type { MemberRow } from "./run.ts";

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

/** The answer is in the page's language. */
export type ReviewAddress = RunAddress & { readonly language: Language };

/** Null for a session that is not open, and `gone` if the run's folder does not have it. */
type FromFolder<Value> = Value | "gone" | null;

/** `review` is an index of the view's `reviews`. */
export interface ReviewMethods {
  /** Of all the run's reviews together. While the run is at work, only the confirmed ones count. */
  findings(params: ReviewAddress & Slice & { group: FindingGroup }): FromFolder<FindingSlice>;
  finding(params: ReviewAddress & { key: string }): FromFolder<FindingBody>;
  confirmedIds(params: ReviewAddress): FromFolder<readonly string[]>;
  unreadFiles(params: ReviewAddress & Slice & { review: number }): FromFolder<readonly UnreadFile[]>;
  /** The options and words of a built-in review, by default of the session's last one. */
  reviewLine(params: RunAddress & { review?: number }): { line?: string } | null;
}

export interface PageMethods extends ReviewMethods {
  /** A page that is not in use counts only while the host knows no language. */
  language(params: { language: Language; inUse: boolean }): null;
  /** Null for a session that is not open. */
  offer(params: { sessionId: string }): Offer | null;
  /** Whether this value of `runsDir` names a file, or a path below one. */
  isFile(params: { runsDir: string }): boolean;
  /** When the settings last changed or the plugin was loaded, in epoch milliseconds. */
  settingsChangedAt(params: object): number;
  /** The rows of the latest run, with those that its view leaves out. With `id`, only that member's. */
  members(params: RunAddress & { id?: string }): readonly MemberRow[] | null;
  resumeWarning(params: RunAddress): ResumeWarning | null;
  /** Has the host compare the patches with the checkout. What it finds reaches the page in the run's projection. */
  checkPatches(params: { sessionId: string }): true | null;
  /** `id` is that of one of the run's `PatchRow`s. */
  diff(params: RunAddress & { id: string }): PatchDiff | null;
  fixRows(params: RunAddress): readonly FixRow[] | null;
  fixBody(params: RunAddress & { id: string }): FixBody | null;
}
