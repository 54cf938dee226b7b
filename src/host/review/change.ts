/** What a review is about: the files in scope, with their diffs, as they were when it began. */
import type { ScopeFile } from "../protocol.ts";
import type { Snapshot } from "../workflow/sandbox/messages.ts";

export interface DiffLine {
  readonly kind: "context" | "added" | "removed";
  /** Without its line end. */
  readonly text: string;
  /** Its number in the reviewed code. A removed line has that of the line which follows it there. */
  readonly line: number;
}

export interface Hunk {
  /** The whole `@@` line. */
  readonly header: string;
  readonly lines: readonly DiffLine[];
}

export interface FileChange {
  /** From the workspace, with forward slashes. */
  readonly path: string;
  readonly kind: "added" | "modified" | "deleted" | "renamed" | "submodule" | "whole";
  /** The path that a renamed file had. */
  readonly oldPath?: string;
  /** What the lines do not show, in English: that it is a symbolic link, or that its mode has changed. */
  readonly remark?: string;
  /** A whole file has one hunk of added lines. A file whose name or mode alone has changed has none. */
  readonly hunks: readonly Hunk[];
  /** Equal for equal changes of equal content. */
  readonly digest: string;
}

export interface Change {
  /** `commit` is the merge base. A review of whole files has no base. */
  readonly base?: { readonly name: string; readonly commit: string };
  readonly head?: string;
  /** The path from the repository's top to the workspace: empty, or ending in a slash. */
  readonly prefix: string;
  /** The same for every worktree of one repository. Outside Git it is the workspace's real path. */
  readonly repository: string;
  /** A detached checkout has none. */
  readonly branch?: string;
  /** The id of the checkout's `HEAD`. It differs from `head` only with `--commit`. */
  readonly checkedOut?: string;
  readonly files: readonly FileChange[];
  readonly skipped: readonly ScopeFile[];
  /** The text of `REVIEW.md`. */
  readonly rules?: string;
  /** With `--fail-on`, the changed files that say how to review, from the repository's top and whatever `paths` are. */
  readonly ruleEdits?: readonly string[];
  /** Equal for equal code, whatever `paths` are and whether it is committed or not. */
  readonly code?: string;
  /** The copy of the reviewed code in which the agents work. */
  readonly snapshot?: Snapshot;
  /** The snapshot was not whole yet when the review began. `read` waits until it is. */
  readonly isEarly?: boolean;
  /** Whether the review's `paths` take in this file, changed or not. */
  covers(path: string): boolean;
  /** The text of a file in the reviewed code. There is none for a file that is missing, binary or outside the workspace. */
  read(path: string): Promise<string | undefined>;
  /** How a file differs from a text that it once had. With no difference there is no change. */
  diffFrom(path: string, earlier: string | undefined): Promise<FileChange | undefined>;
  /** Whether the code has changed since the review began. With a snapshot it never has. */
  hasMoved(): Promise<boolean>;
}
