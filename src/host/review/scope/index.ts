/** Works out the change that a review reads. */
import type { Change } from "../change.ts";
import type { ReviewRequest } from "../request.ts";

export interface Workspace {
  readonly folder: string;
  readonly runsDir: string;
  /** A preview has none. */
  snapshot?(commit?: string): Promise<{ readonly cwd: string; readonly top: string } | undefined>;
}

/** Throws a `Refusal` if the change cannot be reviewed. */
export function openChange(
  request: ReviewRequest,
  workspace: Workspace,
  signal: AbortSignal,
): Promise<Change> {
  signal.throwIfAborted();
  return Promise.reject(new Error(`The change in ${workspace.folder} cannot be read yet: ${request.task}`));
}
