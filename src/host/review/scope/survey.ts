/** What is found out about a workspace in one pass, with or without Git. */
import type { RawName } from "../../git/git.ts";
import type { ScopeFile } from "../../protocol.ts";
import type { SkipReason } from "../../text/scope.ts";
import type { Change } from "../change.ts";
import type { ScopeRequest } from "../request.ts";
import type { Paths } from "./paths.ts";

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

export interface Survey extends Pick<
  Change,
  "base" | "head" | "branch" | "checkedOut" | "files" | "skipped" | "rules" | "ruleEdits" | "code"
> {
  /** The files that may be read, by their paths. A name is from the workspace. */
  readonly names: ReadonlyMap<string, RawName>;
  /** The untracked files that are named like secrets, also those outside the review's paths. */
  readonly secrets: readonly RawName[];
}

export const RULES_FILE = "REVIEW.md";

export const skippedFiles = (reasons: Iterable<readonly [string, SkipReason]>): ScopeFile[] =>
  Array.from(reasons, ([path, reason]) => ({ path, status: "skipped" as const, reason })).sort((a, b) =>
    a.path < b.path ? -1 : 1,
  );
