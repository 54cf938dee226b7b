/** What is found out about a workspace in one pass, with or without Git. */
import type { Version } from "../../git/changes.ts";
import type { RawName } from "../../git/git.ts";
import type { ScopeFile } from "../../protocol.ts";
import type { SkipReason } from "../../text/scope.ts";
import type { Change } from "../change.ts";
import type { ScopeRequest } from "../request.ts";
import type { Paths } from "./paths.ts";
import type { Staged } from "./staging.ts";

export interface SurveyRequest {
  readonly scope: ScopeRequest;
  readonly paths: Paths;
  /** With `--fail-on`, the change does not set its own rules. */
  readonly isGate: boolean;
  /** DSH's home. */
  readonly home: string;
  /** Whether a file is DSH's or the plugin's own, and so no part of the workspace. */
  readonly isOwn: (path: string) => boolean;
  readonly signal: AbortSignal;
}

/** What is needed to bring back the files as a survey found them. */
export interface Restorable extends Pick<Staged, "code" | "leftOut"> {
  readonly files: readonly (Version & { readonly name: RawName })[];
  /** The content that the checkout's Git lacks, by its id. */
  readonly uncommitted: ReadonlyMap<string, Buffer | undefined>;
}

export interface Survey extends Pick<
  Change,
  "base" | "head" | "branch" | "checkedOut" | "files" | "skipped" | "rules" | "ruleEdits" | "code"
> {
  /** The files that may be read, by their paths. A name is from the workspace. */
  readonly names: ReadonlyMap<string, RawName>;
  /** The untracked files that are named like secrets, also those outside the review's paths. */
  readonly secrets: readonly RawName[];
  readonly restorable?: Restorable | undefined;
}

export const RULES_FILE = "REVIEW.md";

export const skippedFiles = (reasons: Iterable<readonly [string, SkipReason]>): ScopeFile[] =>
  Array.from(reasons, ([path, reason]) => ({ path, status: "skipped" as const, reason })).sort((a, b) =>
    a.path < b.path ? -1 : 1,
  );
