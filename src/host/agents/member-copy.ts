/** Gives a member with `copy` access a copy for as long as it is at work, and records the patch that this leaves. */
import { createHash } from "node:crypto";
import { join } from "node:path";
import PQueue from "p-queue";
import type { AccessProbe } from "../access/probe.ts";
import { changedFiles } from "../git/copies.ts";
import { type Copy, CopyKept, wholeOf } from "../git/copy.ts";
import { allCopiesFolders, copiesFolder } from "../git/places.ts";
import type { Run } from "../run/run.ts";
import { messageOf } from "../text/format.ts";
import type { Host } from "./host.ts";
import type { Member } from "./member.ts";

const MAX_CHANGED_FILES = 20;
/** The part of the run folder for patches that nobody is offered. After a kill, only the path tells such a patch. */
const SCRATCH = "scratch";

/** What a copy needs of its member's tree. */
interface Tree {
  readonly host: Host;
  readonly root: { readonly id: string };
  readonly runs: readonly Run[];
  readonly probe: AccessProbe;
}

export const copyKey = (rootId: string, name: string | number): string =>
  `${createHash("sha256").update(rootId).digest("hex").slice(0, 12)}-${name}`;

export class MemberCopy {
  readonly #member: Member;
  readonly #tree: Tree;
  /** A workflow agent's session id is not known before it starts, so the copy is named by root and spawn order. */
  readonly #key: string;
  /** Openings and closings never overlap. */
  readonly #queue = new PQueue({ concurrency: 1 });
  #present: Copy | undefined;
  /** The run whose folder gets the patch of the present copy. */
  #run: Run;

  constructor(member: Member, tree: Tree) {
    this.#member = member;
    this.#tree = tree;
    this.#key = copyKey(tree.root.id, member.row.order);
    this.#run = member.run;
    member.subscribe(() => this.closeIfDone());
  }

  get present(): Copy | undefined {
    return this.#present;
  }

  /** Makes the copy, unless there is one. It may have to wait for another member's copy to end. */
  open(signal: AbortSignal): Promise<Copy> {
    return this.#queue.add(async () => {
      const member = this.#member;
      const { run } = member;
      if (this.#present) return this.#present;
      const { isScratch, keepsPatch, patches } = member.spec;
      const nextPatch = run.folder.freeName(`${member.fileIn(keepsPatch ? SCRATCH : "patches")}.patch`);
      const snapshot = await wholeOf(member.shared.snapshot);
      const made = await this.#tree.host.copies.open({
        locate: async () => ({
          root: await copiesFolder(this.#folders(run)),
          workspace: snapshot?.cwd ?? (await this.#tree.probe.workspace()),
        }),
        formerRoots: allCopiesFolders(this.#folders(run)),
        key: this.#key,
        patchFile: isScratch && !keepsPatch ? undefined : run.folder.pathOf(nextPatch),
        start: { patches, isLeftOutOfPatch: isScratch },
        earlierPatch: this.#latestPatch(),
        signal,
      });
      // The member is told of the person's checkout, and not of the snapshot between the two.
      const { workspace, checkout, commit, leftOut, sources } = snapshot ?? made;
      const copy = { ...made, workspace, checkout, commit, leftOut, sources };
      [this.#present, this.#run] = [copy, run];
      member.showLife();
      member.observe({ type: "copyOpened", nextPatch });
      return copy;
    });
  }

  /** The copy ends with the task, once no tool can be writing in it. */
  closeIfDone(): void {
    const { atWork, agent, state } = this.#member;
    const copy = this.#present;
    if (copy === undefined || atWork || (state.session === "ending" && agent?.status === "running")) return;
    this.#present = undefined;
    this.#finish(() => copy.close());
  }

  /** Takes up the patch of a copy that was open when DSH was killed. */
  recover(): void {
    const { run, isMakingPatch } = this.#member;
    if (!isMakingPatch) return;
    this.#finish(() => this.#tree.host.copies.recoverOne(allCopiesFolders(this.#folders(run)), this.#key));
  }

  /** With the `runsDir` that the run began with. */
  #folders({ folder }: Run): { home: string; runsDir: string } {
    return { home: this.#tree.host.config().home, runsDir: join(folder.path, "..", "..") };
  }

  /** The patch of the member's last copy, which may be in an earlier run. */
  #latestPatch(): string | undefined {
    for (const { members, folder } of this.#tree.runs.toReversed()) {
      const row = members.find(({ id }) => id === this.#member.id);
      const work = this.#member.spec.keepsPatch ? row?.scratch : row;
      // A patch that could not be made is tried again before the next copy.
      const patch = row?.unmadePatch ?? work?.patch;
      if (patch ?? work?.changed) return patch && folder.pathOf(patch);
    }
    return undefined;
  }

  #finish(makePatch: () => Promise<void>): void {
    const member = this.#member;
    const run = this.#run;
    const { nextPatch = "" } = member.row;
    const path = run.folder.pathOf(nextPatch);
    const { harness } = this.#tree.host;
    const filesOfPatch = async (): Promise<string[]> => {
      await makePatch().catch((error: unknown) => {
        if (error instanceof CopyKept) throw error;
        harness.warn("a copy could not be removed", error);
      });
      return changedFiles(path);
    };
    const finish = async (): Promise<void> => {
      const files = await filesOfPatch().catch(messageOf);
      // A member that has gone on to a later run meanwhile names the patch from that run's folder.
      const patch = member.run.folder.relativePath(path);
      if (typeof files === "string")
        return member.observe({ type: "patchFailed", unmadePatch: patch, detail: files });
      const changed = { count: files.length, files: files.slice(0, MAX_CHANGED_FILES) };
      const work = { patch: files.length > 0 ? patch : undefined, changed };
      member.observe({
        type: "patchWritten",
        ...(nextPatch.startsWith(`${SCRATCH}/`) ? { scratch: work } : work),
      });
    };
    void this.#queue.add(harness.contain("patch", finish));
  }
}

/** At start, turns the copies that a killed DSH left into patches, whether or not their sessions are opened again. */
export function removeLeftCopies({ harness, copies, config }: Host): void {
  harness
    .loaded()
    .then(() => copies.recover(allCopiesFolders(config())))
    .then((problems) => problems.forEach((problem) => harness.warn(problem)))
    .catch((error: unknown) => harness.warn("the copies of an earlier DSH could not be removed", error));
}
