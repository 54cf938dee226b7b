/** For one running workflow: hands out earlier work that still holds, and keeps its own for a later workflow. */
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Tokens } from "../protocol.ts";
import { Attempt } from "./attempt.ts";
import { ChangeLog } from "./changes.ts";
import type { Workspace } from "./fingerprint.ts";
import {
  type Basis,
  type EarlierWork,
  entriesOf,
  type Entry,
  isFinished,
  type KeptResult,
  type PastWorkflow,
  reusableIn,
  type StartedAgent,
  type Work,
} from "./history.ts";
import type { Journal } from "./journal.ts";
import type { AgentResult } from "./sandbox/messages.ts";
import { type NotReused, Validity } from "./validity.ts";

export type { NotReused };

/** How long the end of an incomplete workflow, and so a Stop, waits for the last scan. */
const LAST_SCAN_MS = 5_000;

/** `keep` takes up earlier work whatever has changed until now, and `fresh` takes up none. */
export type Reuse = "keep" | "fresh";

/** A call of `agent()`, with the model that would answer it. */
export type Call = Pick<Work, "key" | "model" | "isModelFixed">;

/** What an earlier workflow has left for a call. `tokens` is what that work has used, and `model` what did it. */
export type Earlier =
  | {
      readonly type: "finished";
      readonly result: AgentResult;
      readonly model?: string;
      readonly tokens?: Tokens;
    }
  /** An agent that was stopped, cut or interrupted, or that failed. `session` is its id. */
  | ({ readonly type: "unfinished" } & StartedAgent);

export interface ResumeSetting {
  readonly history: readonly PastWorkflow[];
  readonly journal: Journal;
  readonly workspace: Workspace;
  readonly reuse?: Reuse;
  /** The script is likely to start no agent of its own, so the workspace is scanned only once it does. */
  readonly isLazy?: boolean;
  /** The patch of an agent that had ended when DSH was killed, once it is made. Undefined if it is lost. */
  patchOf?(session: string): Promise<Pick<AgentResult, "patch" | "changed"> | undefined>;
}

/** The packed state that the latest workflow began with. */
export const lastBaseIn = (history: readonly PastWorkflow[]): string | undefined =>
  history.flatMap((past) => entriesOf(past, "base")).at(-1)?.packed;

/** The work of an agent with a copy is its patch, and the person may have deleted that run's folder. */
export const hasLostPatch = ({ patch }: AgentResult): boolean => patch !== undefined && !existsSync(patch);

export class Resumption {
  readonly #setting: ResumeSetting;
  #tracking: { log: ChangeLog; validity: Validity; ready: Promise<void> } | undefined;
  readonly #earlier: Map<string, EarlierWork[]>;
  readonly #taken = new Set<string>();
  readonly #passedOver = new Set<string>();
  readonly #ending = new AbortController();
  /** The latest workflow left results behind, so this one has to say what became of them. */
  readonly #owesWord: boolean;
  #reused = 0;
  /** Why a call that had an earlier result was run again all the same. */
  #missed: NotReused | undefined;

  constructor(setting: ResumeSetting) {
    const { history } = setting;
    const earlier = reusableIn(history);
    this.#setting = setting;
    this.#earlier = Map.groupBy(earlier, ({ kept }) => kept.key);
    this.#owesWord = earlier.some(({ kept, past }) => past === history.at(-1) && isFinished(kept));
    if (!setting.isLazy) this.#track();
  }

  #track() {
    if (this.#tracking) return this.#tracking;
    const { history, journal, workspace, reuse } = this.#setting;
    const earlier = reusableIn(history);
    const log = new ChangeLog(workspace, lastBaseIn(history), (entry) => journal.add(entry));
    const validity = new Validity(log, workspace.root);
    const ready = earlier.length > 0 && reuse !== "fresh" ? validity.prepare(earlier) : Promise.resolve();
    return (this.#tracking = { log, validity, ready });
  }

  get #log(): ChangeLog {
    return this.#track().log;
  }

  /** If there is earlier work, no agent may start until the files have been seen as they were. */
  ready(): Promise<void> {
    return this.#track().ready;
  }

  /** Earlier work on the same call. Each is handed out once, so identical calls stay distinct. */
  async take(call: Call): Promise<Earlier | undefined> {
    const candidates = this.#earlier.get(call.key)?.filter(({ kept }) => !this.#taken.has(kept.id)) ?? [];
    if (candidates.length > 0) await this.#log.scanIfOutdated();
    let missed: NotReused | undefined;
    for (const work of candidates) {
      const kept = isFinished(work.kept) ? await this.#withPatch(work.kept) : work.kept;
      if (this.#ending.signal.aborted) return undefined;
      const objection = this.#objection(work, call);
      if (this.#taken.has(work.kept.id)) continue;
      if (kept && !objection) return this.#takeUp(kept);
      this.#passedOver.add(work.kept.id);
      if (isFinished(work.kept)) missed ??= objection ?? { code: "noPatch" };
    }
    this.#missed = missed ?? this.#missed;
    return undefined;
  }

  /** An agent is going to work on the call, as a new one or going on from `earlier`. */
  begin(call: Call, { earlier, hasCopy }: { earlier?: StartedAgent; hasCopy?: boolean } = {}): Attempt {
    const { key, model, isModelFixed } = call;
    const basis = earlier?.basis ?? (hasCopy ? { since: this.#log.scans } : undefined);
    const { id = randomUUID(), tokens, hasWritten } = earlier ?? {};
    const work = { id, key, model, isModelFixed, tokens, hasWritten, basis };
    const add = (entry: Entry): void => {
      if (!this.#ending.signal.aborted) this.#setting.journal.add(entry);
    };
    return new Attempt(this.#log, add, work);
  }

  /** Call it once every agent has ended. */
  async end(isComplete: boolean): Promise<{ reused: number; notReused?: NotReused }> {
    const { journal } = this.#setting;
    this.#ending.abort();
    const log = this.#tracking?.log;
    if (log && !isComplete)
      await Promise.race([log.settle(), sleep(LAST_SCAN_MS, undefined, { ref: false })]);
    log?.close();
    if (isComplete) journal.add({ type: "completed", settled: [...this.#taken, ...this.#passedOver] });
    journal.close();
    const reused = this.#reused;
    const notReused =
      this.#missed ?? (reused === 0 && log && this.#owesWord && ({ code: "different" } as const));
    return { reused, ...(notReused && { notReused }) };
  }

  #objection(work: EarlierWork, { model }: Call): NotReused | undefined {
    const { reuse } = this.#setting;
    if (reuse === "fresh") return { code: "fresh" };
    const objection = this.#track().validity.objection(work, model);
    // An agent cannot go on in its session with another model.
    const mayKeep = reuse === "keep" && (isFinished(work.kept) || objection?.code !== "model");
    return mayKeep && this.#log.changes.every(({ isIgnored }) => isIgnored) ? undefined : objection;
  }

  /** Undefined if the result's patch is lost. */
  async #withPatch({ awaitsPatch, ...kept }: KeptResult): Promise<KeptResult | undefined> {
    const patch = awaitsPatch ? await this.#setting.patchOf?.(kept.result.id ?? "") : {};
    const result = { ...kept.result, ...patch };
    return patch && !hasLostPatch(result) ? { ...kept, result } : undefined;
  }

  /** The work holds now, so it is recorded as this workflow's, and rests on the files as they are now. */
  #takeUp(earlier: EarlierWork["kept"]): Earlier {
    const { journal } = this.#setting;
    const { scans } = this.#log;
    const named = Object.fromEntries(Object.keys(earlier.basis?.named ?? {}).map((path) => [path, scans]));
    const basis: Basis = { since: scans, until: scans, named };
    const kept = { ...earlier, basis };
    this.#taken.add(kept.id);
    if (!isFinished(kept)) {
      journal.add({ type: "started", kept });
      return { ...kept, type: "unfinished" };
    }
    this.#reused += 1;
    journal.add({ type: "result", kept });
    return {
      type: "finished",
      result: { ...kept.result, reused: true },
      model: kept.model,
      tokens: kept.tokens,
    };
  }
}
