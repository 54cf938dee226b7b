/** Gives a member with `copy` access a copy for as long as it is at work, and records the patch that this leaves. */
import { createHash, randomUUID } from "node:crypto";
import { join } from "node:path";
import { findCheckout } from "../git/checkout.ts";
import { changedFiles, type Copy, copiesFolderIn } from "../git/copies.ts";
import { describePatch } from "../access/sentences.ts";
import { watching } from "../harness/abort.ts";
import type { Delivery } from "../harness/children.ts";
import { foldersOf } from "../harness/internals/move.ts";
import type { Host } from "./host.ts";
import { shortName } from "../protocol.ts";
import { fileNameOf } from "../run/folder.ts";
import { messageOf } from "../text/format.ts";
import type { AgentTree } from "./tree.ts";
import type { Member } from "./member.ts";
import type { Run } from "../run/run.ts";
import type { TreeAgent } from "./tree-agent.ts";

const MAX_CHANGED_FILES = 20;

/** The copies lie beside the sessions' folders, under the `runsDir` that the run began with. */
const copiesFolder = ({ folder }: Run): string => copiesFolderIn(join(folder.path, "..", ".."));

/** A workflow agent's session id is not known before it starts, so the copy is named by root and spawn order. */
const keyOf = ({ tree, row }: Member): string =>
  `${createHash("sha256").update(tree.root.id).digest("hex").slice(0, 12)}-${row.order}`;

/** The folder to copy: the session's workspace, unless the root has moved on to another repository. */
export async function workspaceOf({ root }: AgentTree): Promise<string> {
  const { workspace, current } = foldersOf(root.agent);
  if (current === workspace) return workspace;
  const [first, now] = await Promise.all(
    [workspace, current].map((path) => findCheckout(path).catch(() => {})),
  );
  return first?.top === now?.top ? workspace : current;
}

/** The member in whose copy this one works: itself, or one above it. */
export function copyOwnerOf(member: Member): Member | undefined {
  const parent = member.tree.members.get(member.parent.id);
  return member.copy ? member : parent && copyOwnerOf(parent);
}

/** The patch of the member's last copy, which may be in an earlier run. */
function latestPatch({ tree, run, id }: Member): string | undefined {
  for (let number = run.row.number; number > 0; number -= 1) {
    const earlier = tree.runNumbered(number);
    const row = earlier?.rows.find((each) => each.id === id);
    if (row?.patch ?? row?.changed) return row.patch && earlier?.folder.pathOf(row.patch);
  }
  return undefined;
}

export class MemberCopy {
  readonly #member: Member;
  #present: Copy | undefined;
  /** The run whose folder gets the patch of the present copy. */
  #run: Run;
  /** The end of the last opening or closing. These never overlap. */
  #settled: Promise<unknown> = Promise.resolve();

  constructor(member: Member) {
    this.#member = member;
    this.#run = member.run;
  }

  get present(): Copy | undefined {
    return this.#present;
  }

  /** Makes the copy, unless there is one. It may have to wait for another member's copy to end. */
  open(signal: AbortSignal): Promise<Copy> {
    return this.#next(async () => {
      const member = this.#member;
      const { tree, run, row } = member;
      if (this.#present) return this.#present;
      const nextPatch = run.folder.freeName(`patches/${row.order}-${fileNameOf(shortName(row.name))}.patch`);
      const copy = await tree.host.copies.open({
        root: copiesFolder(run),
        key: keyOf(member),
        workspace: await workspaceOf(tree),
        patchFile: run.folder.pathOf(nextPatch),
        earlierPatch: latestPatch(member),
        signal,
      });
      [this.#present, this.#run] = [copy, run];
      member.showLife();
      member.apply({ type: "described", details: { nextPatch } });
      run.changed(member, "now");
      return copy;
    });
  }

  /** Called after each change of the member's state. The copy ends with the task, once no tool can be writing in it. */
  follow(): void {
    const { atWork, agent, state } = this.#member;
    const copy = this.#present;
    if (copy === undefined || atWork || (state.session === "ending" && agent?.status === "running")) return;
    this.#present = undefined;
    this.#finish(() => copy.close());
  }

  /** Takes up the patch of a copy that was open when DSH was killed. */
  recover(): void {
    const { tree, run, row } = this.#member;
    if (row.nextPatch === undefined) return;
    this.#finish(() => tree.host.copies.recoverOne(copiesFolder(run), keyOf(this.#member)));
  }

  #finish(makePatch: () => Promise<void>): void {
    const member = this.#member;
    const run = this.#run;
    const file = member.row.nextPatch ?? "";
    const finish = async (): Promise<void> => {
      const files = await makePatch()
        .then(() => changedFiles(run.folder.pathOf(file)))
        .catch((error: unknown) => {
          run.update({ folderError: messageOf(error) });
          return undefined;
        });
      const changed = files && { count: files.length, files: files.slice(0, MAX_CHANGED_FILES) };
      // A member that has gone on to a later run meanwhile names the patch from that run's folder.
      const patch =
        changed?.count === 0 ? undefined : member.run.folder.relativePath(run.folder.pathOf(file));
      member.apply({ type: "described", details: { patch, changed, nextPatch: undefined } });
      member.run.changed(member, "now");
    };
    void this.#next(async () => member.tree.host.harness.contain("patch", finish)());
  }

  #next<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#settled.then(work);
    this.#settled = Promise.allSettled([result]);
    return result;
  }
}

/**
 * Holds a delivery back until the member has its copy. It shows as queued meanwhile, and takes no place in DSH's
 * pool, which the children of those who have a copy may need.
 */
export async function afterCopy(
  member: Member,
  delivery: Delivery,
  send: () => Promise<void>,
): Promise<void> {
  if (member.copy && !member.copy.present) {
    delivery.onQueued(member.id || randomUUID());
    await member.copy.open(delivery.signal);
  }
  return send();
}

export const isMakingPatch = (member: Member): boolean =>
  !member.atWork && member.row.nextPatch !== undefined;

/** Resolves when each of these members that has ended has its patch, so that its result can name it. */
export async function patchesMade(
  tree: AgentTree,
  members: readonly Member[],
  signal?: AbortSignal,
): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const check = (): void => {
    if (!members.some(isMakingPatch)) resolve();
  };
  tree.listeners.add(check);
  check();
  await watching(signal, resolve, promise);
  tree.listeners.delete(check);
}

/** Holds a step back while a patch that it would have to name is being made. */
export async function waitForPatches(reader: TreeAgent, signal: AbortSignal): Promise<void> {
  const ending = reader.tree.busyBelow(reader).filter(isMakingPatch);
  if (ending.length === 0) return;
  await patchesMade(reader.tree, ending, signal);
  // The step has taken its messages out of the inbox already.
  if (signal.aborted) reader.owe("droppedMessages");
}

/** A sentence on the patch of a member that has ended. It is empty for one that had no copy. */
export function patchText({ row, run }: Member): string {
  return row.nextPatch === undefined ? describePatch(row, run.folder.path) : "";
}

/** At start, turns the copies that a killed DSH left into patches, whether or not their sessions are opened again. */
export function removeLeftCopies(host: Host): void {
  const { harness, copies } = host;
  harness
    .loaded()
    .then(() => copies.recover(copiesFolderIn(host.config().runsDir)))
    .then((problems) => problems.forEach((problem) => harness.warn(problem)))
    .catch((error: unknown) => harness.warn("the copies of an earlier DSH could not be removed", error));
}
