/** Decides which access a member gets, or why it is refused. */
import type { Config } from "../config.ts";
import type { Access } from "../protocol.ts";

export const ACCESS_LEVELS = ["read", "shell", "copy", "shared"] as const satisfies Access[];

/** What holds for every member that is started under one mode of one root, at this moment. */
export interface Bounds {
  /** The mode is Ultra, and `singleWriter` is on. */
  readonly oneWriter: boolean;
  readonly planning: boolean;
  /** The person has set the root's own sandbox to read-only. */
  readonly readOnlyRoot: boolean;
}

export interface Situation extends Bounds {
  /** The access of the member that asks. The root has none. */
  readonly parent: Access | undefined;
  /** Why no member can have a shell that DSH confines. */
  readonly noShell: string | undefined;
  /** Why no copy can be made and confined. */
  readonly noCopy: string | undefined;
}

export const isOneWriter = (mode: "ultra" | "level", config: Config): boolean =>
  mode === "ultra" && config.singleWriter;

/** Plan mode does not count here: it ends, and the member then has what it would have had without it. */
export function defaultAccess(oneWriter: boolean, parent: Access | undefined): Access {
  return oneWriter || (parent ?? "shared") !== "shared" ? "read" : "shared";
}

/** What a member has now, of the access that it was started with. */
export function presentAccess(granted: Access, { oneWriter, planning, readOnlyRoot }: Bounds): Access {
  if (granted === "shared" && (oneWriter || planning)) return "read";
  if (granted === "copy" && (planning || readOnlyRoot)) return "shell";
  return granted;
}

/** A clause that says why a new member cannot have this access, or nothing if it can. */
export function whyNot(access: Access, situation: Situation): string | undefined {
  const { parent, oneWriter, planning, readOnlyRoot, noShell, noCopy } = situation;
  if (access === "read") return undefined;
  if (access !== "shell" && planning) return "plan mode is on";
  if (parent === "read" || (parent === "shell" && access !== "shell"))
    return `no agent has more than its parent, which has ${parent}`;
  if (access === "shell") return noShell;
  if (parent === "copy") return "the children of an agent with a copy only read that copy";
  if (readOnlyRoot) return "the session is read-only";
  if (access === "copy") return noCopy;
  return oneWriter ? "only the root writes in the checkout (singleWriter)" : undefined;
}

export function availableAccess(situation: Situation): Access[] {
  return ACCESS_LEVELS.filter((access) => whyNot(access, situation) === undefined);
}
