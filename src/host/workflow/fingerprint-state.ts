/** How the state of one file, ref or index is written down, and when two states are the same. */

export interface Workspace {
  readonly root: string;
  /** The folder that the agents start in, which may be outside the root. */
  readonly current?: string;
  /** Folders that do not count. */
  readonly skip: readonly string[];
}

/**
 * `stamp:digest`, where the stamp stands for a file's size and times, and the digest for its content. A file that
 * was not read has no digest, and one that had only just changed has no stamp. A missing file has no state.
 */
export type State = string;

export interface Change {
  /** The real path of a file, or the path at which Git keeps its index or a ref. */
  readonly path: string;
  /** It is not among the files that count for every agent, and is watched because a call named it. */
  readonly isIgnored?: boolean;
  readonly before?: State;
  readonly after?: State;
  /** When the file last changed, or for a missing one its folder. */
  readonly at: number;
}

export function isSame(a: State | undefined, b: State | undefined): boolean {
  if (a === b) return true;
  const parts = b?.split(":");
  return a?.split(":").some((part, index) => part !== "" && part === parts?.[index]) ?? false;
}
