/** Gathers the changes of a root's runs, and writes them to its log in batches. */
import type { Inboxes } from "../harness/inbox.ts";
import type { Harness } from "../harness/index.ts";
import { persist, writeRecords } from "../harness/internals/records.ts";
import type { Agent } from "../harness/types.ts";
import type { MemberRow, RunRow } from "../protocol.ts";
import type { ProgressRecord, RowsRecord, RunRecord } from "./records.ts";
import { changesBetween } from "./row-changes.ts";

/** Tokens and the current tool change with every step, so they are written at most this often. */
const PROGRESS_MS = 500;
/**
 * Every write sends the run's view to an open page, and a page that loads is sent the records themselves. So a run
 * with more members than this is written in batches, which have only what has changed.
 */
const SMALL_RUN = 20;
/** A batch waits this long for each member, up to a limit. That is longer for a workflow, which has its journal. */
const BATCH_MS = { perMember: 25, most: 1_000, mostInWorkflow: 2_500 };
/** With more members than this, changes of state come in bursts, and wait so long for each other. */
const BURST = { members: 8, ms: 100 };

/** A change of state is recorded `now`. What changes with every step is recorded `later`. */
export type Urgency = "now" | "later";

interface Rows {
  readonly run: RunRow;
  /** By each member's place in the spawn order. */
  readonly members: Map<number, MemberRow>;
}

const holdsResult = ({ members }: Rows): boolean => members.values().some(({ state }) => state === "done");

/** How long a change may wait for others, in milliseconds. */
function waitFor(run: RunRow, when: Urgency, size: number): number {
  if (when === "now" && run.endedAt !== undefined) return 0;
  // A workflow's agents come and go in bursts, and resuming rests on the run folder, not on these records.
  const isInWorkflow = run.workflows?.some(({ state }) => state === "running");
  if (when === "now" && size <= (isInWorkflow ? 0 : SMALL_RUN)) return size > BURST.members ? BURST.ms : 0;
  const most = isInWorkflow ? BATCH_MS.mostInWorkflow : BATCH_MS.most;
  return Math.max(PROGRESS_MS, Math.min(most, size * BATCH_MS.perMember));
}

function progressSince(before: Rows, { root, at, run, members }: Required<RowsRecord>): ProgressRecord {
  const isKnown = ({ order }: MemberRow): boolean => before.members.has(order);
  return {
    type: "progress",
    root,
    at,
    number: run.number,
    run: changesBetween(before.run, run),
    members: members.filter((row) => !isKnown(row)),
    changes: Object.fromEntries(
      members.filter(isKnown).map((row) => [row.order, changesBetween(before.members.get(row.order), row)]),
    ),
  };
}

export class RecordWriter {
  readonly rootId: string;
  readonly #harness: Harness;
  readonly #inboxes: Inboxes;
  readonly #root: Agent;
  readonly #records: RunRecord[] = [];
  /** By the run's number. */
  readonly #changed = new Map<number, Rows & { readonly size: number }>();
  /** What this writer has logged of each run that is live. */
  readonly #written = new Map<number, Rows>();
  #timer: NodeJS.Timeout | undefined;
  #timerEndsAt = Infinity;
  #due = false;
  #closed = false;

  constructor(harness: Harness, inboxes: Inboxes, root: Agent) {
    this.rootId = root.id;
    this.#harness = harness;
    this.#inboxes = inboxes;
    this.#root = root;
  }

  add(record: RunRecord): void {
    this.#records.push(record);
    if (this.#timer === undefined || record.type !== "result") this.#soon();
  }

  /** `size` is the number of the run's members. */
  changed(run: RunRow, member: MemberRow | undefined, when: Urgency, size: number): void {
    const members = this.#changed.get(run.number)?.members ?? new Map<number, MemberRow>();
    if (member) members.set(member.order, member);
    this.#changed.set(run.number, { run, members, size });
    const waitMs = waitFor(run, when, size);
    if (waitMs === 0) return this.#soon();
    if (this.#closed || Date.now() + waitMs >= this.#timerEndsAt) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), waitMs);
    this.#timerEndsAt = Date.now() + waitMs;
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#timerEndsAt = Infinity;
    this.#due = false;
    const changed = [...this.#changed.values()];
    this.#changed.clear();
    const records = [...changed.map((rows) => this.#recordOf(rows, rows.size)), ...this.#records.splice(0)];
    if (records.length === 0 || this.#closed) return;
    try {
      writeRecords(this.#inboxes, this.#root, records);
      // DSH reports a failure itself, at its own next write.
      if (changed.some(holdsResult) || records.some(({ type }) => type === "findings"))
        persist(this.#root).catch(() => {});
    } catch (error) {
      this.#written.clear();
      this.#harness.warn("a run record could not be stored", error);
    }
  }

  close(): void {
    this.#closed = true;
    this.flush();
  }

  #recordOf({ run, members }: Rows, size: number): RunRecord {
    const whole = {
      type: "run",
      root: this.rootId,
      at: Date.now(),
      run,
      members: [...members.values()],
    } as const;
    const before = this.#written.get(run.number);
    const known = before?.members ?? new Map<number, MemberRow>();
    const isLive = run.endedAt === undefined;
    const record = before && isLive && size > SMALL_RUN ? progressSince(before, whole) : whole;
    for (const [order, row] of members) known.set(order, row);
    if (isLive) this.#written.set(run.number, { run, members: known });
    else this.#written.delete(run.number);
    return record;
  }

  /** The write is put off because a session refuses an append from inside one of its own listeners. */
  #soon(): void {
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => this.flush());
  }
}
