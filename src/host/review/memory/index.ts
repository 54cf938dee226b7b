/** The memory of one review: what it need not do again, and the writing down of what it does. */
import { writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import type { ScopeFile } from "../../protocol.ts";
import { messageOf } from "../../text/format.ts";
import { MEMORY_STRINGS } from "../../text/review-memory.ts";
import type { BuiltInScope } from "../../workflow/sandbox/built-in.ts";
import type { Change, FileChange } from "../change.ts";
import { applyDismissals } from "../dismissals/in-review.ts";
import type { Findings } from "../findings/board.ts";
import type { Progress } from "../progress.ts";
import type { ReviewRequest } from "../request.ts";
import { type Earlier, lookUp, whyAllIsRead } from "./earlier.ts";
import { withFiles } from "./files.ts";
import { NOTHING } from "./format.ts";
import type { Circumstances } from "./identity.ts";
import { noteAsLast } from "./last.ts";
import { withProgress } from "./searches.ts";

/**
 * A write takes time in line with the memory's size. After one, the next waits a millisecond for this many entries,
 * so that writing stays a small share of a large review.
 */
const ENTRIES_PER_MS = 10;
const TEXTS_AT_ONCE = 8;

type Scope = Circumstances & Pick<BuiltInScope, "language" | "signal" | "note">;

interface Subject {
  readonly request: ReviewRequest;
  readonly change: Change;
  readonly findings: Findings;
}

/** Whether earlier reviews have left anything for an agent to do. */
export async function leavesWork(scope: Scope, request: ReviewRequest, change: Change): Promise<boolean> {
  const { plan, findings, progress } = await lookUp(scope, request, change);
  const owesCompleteness = request.depth === "ultra" && plan.unchanged.length > 0 && !progress.gaps;
  return plan.toRead.length > 0 || findings.due().length > 0 || owesCompleteness;
}

/** Puts the earlier findings on the board, so it comes before any finder. */
export async function recall(scope: Scope, subject: Subject): Promise<Memory> {
  const say = MEMORY_STRINGS[scope.language];
  const earlier = await lookUp(scope, subject.request, subject.change);
  const { findings } = earlier;
  for (const sentence of whyAllIsRead(earlier, scope.language)) scope.note(sentence);
  if (findings.outside > 0) scope.note(say.outside(findings.outside));
  await findings.restoreTo(subject.findings);
  await applyDismissals(scope, subject, earlier);
  const memory = new Memory(scope, subject, earlier);
  await memory.begin();
  return memory;
}

export class Memory {
  /** A file that has left the change is among these, as its diff since it was last read. */
  readonly toRead: readonly FileChange[];
  readonly unchanged: readonly ScopeFile[];
  /** An agent that was stopped goes on with its context only in a review with the same basis. */
  readonly basis: string;
  /** The search keeps this up to date. */
  readonly progress: Progress;
  readonly #scope: Scope;
  readonly #subject: Subject;
  readonly #earlier: Earlier;
  readonly #textNames = new Map<string, string | undefined>();
  readonly #knownParts: Set<string>;
  readonly #closing = new AbortController();
  #finished: readonly string[] = [];
  #keeping: Promise<unknown> | undefined;
  #writing: Promise<void> | undefined;
  #isDue = false;
  #hasMoved = false;
  #hasFailed = false;

  constructor(scope: Scope, subject: Subject, earlier: Earlier) {
    this.toRead = earlier.plan.toRead;
    this.unchanged = earlier.plan.unchanged.map(({ path }) => ({ path, status: "unchanged" }));
    const { code, isFresh, origin } = earlier.identity;
    this.basis = isFresh ? `${code} ${origin.id}` : code;
    this.progress = earlier.progress;
    this.#scope = scope;
    this.#subject = subject;
    this.#earlier = earlier;
    this.#knownParts = new Set(Object.keys(earlier.progress.parts));
  }

  /** The texts are kept at the start, because the snapshot may be gone when a stopped review is last written down. */
  async begin(): Promise<void> {
    const { change, request } = this.#subject;
    await noteAsLast(this.#earlier).catch((error: unknown) => this.#fail(error));
    const keep = async (path: string): Promise<void> => {
      this.#scope.signal.throwIfAborted();
      // No file ever leaves a commit.
      const text = request.scope.commit ? undefined : await change.read(path);
      const written = text === undefined ? undefined : this.#earlier.texts.write(text);
      this.#textNames.set(path, await written?.catch((error: unknown) => this.#fail(error)));
    };
    for (const { path } of this.toRead) this.#textNames.set(path, undefined);
    const tasks = this.toRead.map((file) => () => keep(file.path));
    const kept = new PQueue({ concurrency: TEXTS_AT_ONCE }).addAll(tasks);
    this.#keeping = kept.catch(() => {});
    // The finders do not wait for an early snapshot, so only what is written down does.
    if (!change.isEarly) await kept;
  }

  /** Has the findings and the progress written down soon. `finished` has all files that need no further finder. */
  save({ finished }: { readonly finished: readonly string[] }): void {
    this.#finished = finished;
    this.#isDue = true;
    this.#writing ??= this.#writeWhileDue();
  }

  /** Writes down the rest. It never rejects. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#writing;
    this.#hasMoved = await this.#subject.change.hasMoved().catch(() => false);
    await this.#write();
  }

  async #writeWhileDue(): Promise<void> {
    const signal = AbortSignal.any([this.#scope.signal, this.#closing.signal]);
    while (this.#isDue) {
      this.#isDue = false;
      const entries = await this.#write();
      await sleep(entries / ENTRIES_PER_MS, undefined, { signal }).catch(() => {});
    }
    this.#writing = undefined;
  }

  /** Gives the number of entries in the memory. */
  async #write(): Promise<number> {
    await this.#keeping;
    const { file, marker, texts, identity, plan, findings: carried } = this.#earlier;
    // All is taken in one step, so that no finder is on record as done without its claims.
    const onBoard = this.#subject.findings.stored();
    const progress = structuredClone(this.progress);
    const finished = new Set(this.#finished);
    const own = this.#hasMoved ? carried.trusted(onBoard) : onBoard;
    for (const key of Object.keys(progress.parts)) this.#knownParts.add(key);

    let entries = 0;
    await file
      .update((stored = NOTHING) => {
        const { findings, written } = carried.mergedInto(stored.findings, own);
        const files = withFiles(stored.files, plan, identity, this.#textNames, finished);
        const searches = withProgress(stored.searches, identity, progress, this.#knownParts, finished);
        entries = files.length + findings.length;
        return {
          content: { ...stored, files, findings, searches },
          afterwards: async () => {
            written();
            await writeFile(marker, "");
            if (this.#closing.signal.aborted) await texts.keepOnly(new Set(files.map(({ text }) => text)));
          },
        };
      })
      .catch((error: unknown) => this.#fail(error));
    return entries;
  }

  #fail(error: unknown): undefined {
    if (!this.#hasFailed) this.#scope.note(MEMORY_STRINGS[this.#scope.language].notSaved(messageOf(error)));
    this.#hasFailed = true;
  }
}
