/** For one running workflow: hands out earlier results that still hold, and keeps its own for a later workflow. */
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type Fingerprint, takeFingerprint, type Workspace } from "./fingerprint.ts";
import { type ReusableResult, reusableIn, type PastWorkflow } from "./history.ts";
import type { Journal } from "./journal.ts";
import type { AgentResult } from "./sandbox/messages.ts";

/** While agents write, walks of the workspace are spaced by this many times their own length. */
const REST_FACTOR = 2;
/** How long the end of an incomplete workflow, and so a Stop, waits for the last walk. */
const LAST_WALK_MS = 5_000;

/** Why earlier results were not reused. */
export type NotReused =
  | { readonly code: "changed"; readonly path?: string }
  | { readonly code: "unknown"; readonly detail: string }
  | { readonly code: "different" | "noPatch" };

function difference(then: Fingerprint, now: Fingerprint): NotReused | undefined {
  if ("unknown" in then) return { code: "unknown", detail: then.unknown };
  if ("unknown" in now) return { code: "unknown", detail: now.unknown };
  if (then.hash === now.hash) return undefined;
  return { code: "changed", ...(now.newest.changedAt > then.newest.changedAt && { path: now.newest.path }) };
}

/** The work of an agent with a copy is its patch, and the person may have deleted that run's folder. */
function missingPatch({ patch }: AgentResult): NotReused | undefined {
  return patch === undefined || existsSync(patch) ? undefined : { code: "noPatch" };
}

export class Resumption {
  readonly #journal: Journal;
  readonly #workspace: Workspace;
  readonly #reusable: Map<string, ReusableResult[]>;
  readonly #reused = new Set<string>();
  readonly #passedOver = new Set<string>();
  readonly #ending = new AbortController();
  readonly #givingUp = new AbortController();
  /** The latest workflow left results behind, so this one has to say what became of them. */
  readonly #owesWord: boolean;
  /** Why a call that had an earlier result was run again all the same. */
  #missed: NotReused | undefined;
  /** Counts the moments at which one of this workflow's agents may have written. */
  #writes = 0;
  #recordedWrites = -1;
  #recording: Promise<void> | undefined;
  /** The fingerprint that reuse is judged by. It is dropped whenever time or an agent may have outdated it. */
  #present: Promise<Fingerprint> | undefined;

  constructor(history: readonly PastWorkflow[], journal: Journal, workspace: Workspace) {
    this.#journal = journal;
    this.#workspace = workspace;
    this.#reusable = Map.groupBy(reusableIn(history), ({ kept }) => kept.key);
    this.#owesWord = reusableIn(history.slice(-1)).length > 0;
    this.#record();
  }

  /** If there are earlier results, no agent may start until the files have been seen as they were. */
  async ready(): Promise<void> {
    if (this.#reusable.size > 0) await this.#fingerprint();
  }

  /** An earlier result of the same call. Each is handed out once, so identical calls stay distinct. */
  async take(key: string): Promise<AgentResult | undefined> {
    const unused = () => this.#reusable.get(key)?.filter(({ kept }) => !this.#reused.has(kept.id)) ?? [];
    if (unused().length === 0) return undefined;
    const now = await this.#fingerprint();
    if (this.#ending.signal.aborted) return undefined;
    let change: NotReused | undefined;
    for (const { kept, fingerprint } of unused()) {
      change = difference(fingerprint, now) ?? missingPatch(kept.result);
      if (change) {
        this.#passedOver.add(kept.id);
        continue;
      }
      this.#reused.add(kept.id);
      this.#journal.add({ type: "result", kept: { ...kept, writes: 0 } });
      return { ...kept.result, reused: true };
    }
    this.#missed = change ?? this.#missed;
    return undefined;
  }

  /** An agent may have changed the workspace. Returns the count to pass to `keep` with its result. */
  noteWrite(): number {
    this.#writes += 1;
    this.#present = undefined;
    this.#record();
    return this.#writes;
  }

  /** An agent has ended. Only a finished result is kept. */
  keep(key: string, result: AgentResult, writes: number, file?: string): void {
    this.#present = undefined;
    if (result.outcome !== "done") return;
    this.#journal.add({ type: "result", kept: { id: randomUUID(), key, writes, result, file } });
  }

  /** Call it once every agent has ended. */
  async end(isComplete: boolean): Promise<{ reused: number; notReused?: NotReused }> {
    this.#ending.abort();
    if (isComplete) {
      this.#recordedWrites = Infinity;
      this.#journal.add({ type: "completed", settled: [...this.#reused, ...this.#passedOver] });
    } else {
      // A command that was stopped, or left running, may have written since its call was noted.
      if (this.#writes > 0) this.noteWrite();
      const timer = setTimeout(() => this.#givingUp.abort(), LAST_WALK_MS);
      await this.#recording;
      clearTimeout(timer);
    }
    this.#givingUp.abort();
    this.#journal.close();
    const reused = this.#reused.size;
    const notReused = this.#missed ?? (reused === 0 && this.#owesWord && ({ code: "different" } as const));
    return { reused, ...(notReused && { notReused }) };
  }

  #fingerprint(): Promise<Fingerprint> {
    return (this.#present ??= takeFingerprint(this.#workspace, this.#givingUp.signal));
  }

  /**
   * Records the files at the start and after each write, so that a kill leaves a recent record. If no agent
   * writes, the first record stands, and an edit that the person makes during the run counts as a change.
   */
  #record(): void {
    const catchUp = async (): Promise<void> => {
      let restUntil = 0;
      do {
        const rest = restUntil - Date.now();
        if (rest > 0) await sleep(rest, undefined, { signal: this.#ending.signal }).catch(() => {});
        const [writes, startedAt] = [this.#writes, Date.now()];
        const fingerprint = await this.#fingerprint();
        if (this.#recordedWrites > writes) break;
        this.#recordedWrites = writes;
        this.#journal.add({ type: "files", fingerprint, writes });
        restUntil = Date.now() + REST_FACTOR * (Date.now() - startedAt);
      } while (this.#recordedWrites < this.#writes);
      this.#recording = undefined;
    };
    this.#recording ??= catchUp();
  }
}
