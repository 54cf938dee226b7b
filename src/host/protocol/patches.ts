/** The patches that a run offers to the person, and how each stands to the checkout. */

/** What `apply` calls a fix's judged whole. */
export const WHOLE_FIX = "fix";

/** What a person reads for each state of a patch, in receipts and on the page alike. */
export const PATCH_LABELS = {
  present: { en: "in the checkout", zh: "已在工作区中" },
  pending: { en: "not in the checkout", zh: "尚未应用" },
  conflict: { en: "in conflict with the checkout", zh: "与工作区冲突" },
  missing: { en: "deleted or unreadable", zh: "已删除或无法读取" },
} as const;

export type PatchState = keyof typeof PATCH_LABELS;

export interface PatchRow {
  /** What `/ultracode-run apply` takes: its member's id, its finding's id, or `fix`. */
  readonly id: string;
  /** The member's short name, or else the id. */
  readonly name: string;
  readonly kind: "member" | "whole" | "finding";
  /** Relative to the folder of the run. */
  readonly file: string;
  /** `apply` takes it with no argument. */
  readonly isDefault?: true;
  /** The id of another patch that holds this one. */
  readonly partOf?: string;
  readonly state: PatchState;
  /** The first of the files that are in conflict. */
  readonly conflicts?: readonly string[];
}

/** Patches that change the same or neighbouring lines, so that `git apply` takes only one of them. */
interface Overlap {
  readonly ids: readonly string[];
  /** The first of the files in which they do. */
  readonly files: readonly string[];
}

export interface RunPatches {
  /** The top of the checkout that they were made for. */
  readonly checkout: string;
  readonly rows: readonly PatchRow[];
  /** An overlap is listed until all of its patches are in the checkout. */
  readonly overlaps: readonly Overlap[];
}

/** What `apply` has done with one patch. */
export interface PatchNews {
  readonly name: string;
  /** Its absolute path. */
  readonly patch: string;
  readonly result: "applied" | "conflict";
  /** The first of the files that it changed, or of those in conflict. */
  readonly files: readonly string[];
}
