/** What the page is sent of a patch and of a fix, when the person opens them. */
import type { FixItem, FixList } from "./fix.ts";
import type { Language } from "./names.ts";

export interface DiffLine {
  /** `hunk` is the line that begins with `@@`, and `note` is Git's remark on a missing newline. */
  readonly kind: "hunk" | "note" | "context" | "added" | "removed";
  /** In the old file for a removed line, and else in the new one. */
  readonly number?: number;
  readonly text: string;
}

export interface FileDiff {
  readonly path: string;
  readonly kind: "added" | "modified" | "deleted";
  readonly isBinary: boolean;
  readonly added: number;
  readonly removed: number;
  readonly lines: readonly DiffLine[];
  /** Lines, or the ends of long ones, are left out. */
  readonly isCut: boolean;
}

export interface PatchDiff {
  /** The absolute path of the patch, which has all that is left out here. */
  readonly path: string;
  readonly files: readonly FileDiff[];
  readonly moreFiles: number;
}

/** One row of a fix's receipt. */
export interface FixRow extends Pick<FixItem, "id" | "file" | "line" | "claim"> {
  readonly list: FixList;
  readonly reason?: Readonly<Record<Language, string>>;
}

/** What such a row opens to. */
export interface FixBody extends Pick<FixItem, "summary" | "command" | "output"> {
  readonly proof?: { readonly command: string; readonly output: string };
}
