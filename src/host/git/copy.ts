/** What is asked of a copy of the workspace, and what it then is. */
import type { Dependencies } from "./dependencies.ts";
import type { StartPatches } from "./start-patches.ts";

/** No patch has been made, and the member's changes are still in its copy. */
export class CopyKept extends Error {}

export interface Location {
  /** The folder that holds all copies. */
  readonly root: string;
  readonly workspace: string;
}

export interface SnapshotKind {
  /** It has this commit's files. */
  readonly commit?: string | undefined;
  /** It is given as soon as an agent can start in it, and this runs once it has all of its files. */
  readonly finish?: (copy: MadeCopy) => Promise<void>;
}

export interface CopyRequest {
  /** Is called once the request has its place, so that places are given in the order of the requests. */
  readonly locate: () => Promise<Location>;
  /** Other folders in which the member's last copy may have been left. */
  readonly formerRoots?: readonly string[];
  /** Names the copy, in letters, digits and hyphens. A member keeps its key, so its paths stay true. */
  readonly key: string;
  /** Where the patch goes, also if DSH is killed. With none, the member's changes are thrown away. */
  readonly patchFile: string | undefined;
  /** The member's patch from its last copy. */
  readonly earlierPatch?: string | undefined;
  /** A copy that is only read, and takes none of the four places. */
  readonly snapshot?: SnapshotKind;
  /** A copy for one command. With `listsChanges`, it can tell its `changedFiles`. */
  readonly command?: { readonly commit?: string | undefined; readonly listsChanges?: boolean | undefined };
  /** The copy starts from these. Its patch includes them, unless `isLeftOutOfPatch`. */
  readonly start?: StartPatches & { readonly isLeftOutOfPatch?: boolean | undefined };
  readonly signal: AbortSignal;
}

export interface Copy extends Dependencies {
  /** The top of the copy's repository. */
  readonly top: string;
  /** The workspace inside the copy. */
  readonly cwd: string;
  /** The workspace that was copied, and the top of its repository. */
  readonly workspace: string;
  readonly checkout: string;
  /** The commit whose files it has, if those are not the working files. */
  readonly commit?: string;
  readonly isSubfolder: boolean;
  readonly leavesPatch: boolean;
  readonly hasStartPatches: boolean;
  /** The folders that Python is to search first, from `top`. A project with no Python file has none. */
  readonly sources: readonly string[];
  /** The files that the earlier patch no longer fits, or "missing" if that patch has been deleted. */
  readonly misfits: readonly string[] | "missing";
  /** Of a snapshot with `finish`. Until this resolves, it lacks files and what is said above of their dependencies. */
  readonly whole?: Promise<MadeCopy>;
  /** The files that it started with and that have since been changed or deleted. */
  changedFiles(): Promise<string[]>;
  /** Writes the patch and removes the copy. If the patch cannot be written, the copy stays and this rejects. */
  close(): Promise<void>;
}

export type MadeCopy = Omit<Copy, "close">;

/** Waits until a snapshot has all of its files. */
export const wholeOf = async (snapshot: Copy | undefined): Promise<MadeCopy | undefined> =>
  snapshot?.whole ?? snapshot;
