/** Gathers the changes of a run, and writes them to the root's log in batches. */
import type { Harness } from "../harness/index.ts";
import { persist, writeRecords } from "../harness/internals/records.ts";
import type { Agent } from "../harness/types.ts";
import type { MemberRow, RunRow } from "../protocol.ts";
import type { RunRecord } from "./records.ts";

/** Tokens and the current tool change with every step, so they are written at most this often. */
const PROGRESS_MS = 500;
/** Every write sends the run's view to an open page, so a run with more members than this is written in batches. */
const SMALL_RUN = 20;
/** The view grows with the run up to its limit of rows, so batches of a run with more members than this wait twice as long. */
const LARGE_RUN = 40;

/** Something whose row is read when the batch is written. */
interface Source<Row> {
  readonly row: Row;
}

const holdsResult = (record: RunRecord): boolean =>
  record.type === "run" && record.members.some(({ state }) => state === "done");

export class RecordWriter {
  readonly #harness: Harness;
  readonly #root: Agent;
  readonly #records: RunRecord[] = [];
  readonly #changed = new Map<Source<RunRow>, Set<Source<MemberRow>>>();
  #timer: NodeJS.Timeout | undefined;
  #due = false;
  #closed = false;

  constructor(harness: Harness, root: Agent) {
    this.#harness = harness;
    this.#root = root;
  }

  add(record: RunRecord): void {
    this.#records.push(record);
    if (this.#timer === undefined || record.type !== "result") this.#soon();
  }

  changed(
    run: Source<RunRow> & { readonly members: { readonly size: number } },
    member: Source<MemberRow> | undefined,
    when: "now" | "later",
  ): void {
    const members = this.#changed.get(run) ?? new Set();
    this.#changed.set(run, member ? members.add(member) : members);
    const { size } = run.members;
    // A workflow's agents come and go in bursts, and resuming rests on the run folder, not on these records.
    const isBatched = size > (run.row.workflows?.some(({ state }) => state === "running") ? 0 : SMALL_RUN);
    const delay = size > LARGE_RUN ? 2 * PROGRESS_MS : PROGRESS_MS;
    if (when === "now" && (!isBatched || run.row.endedAt !== undefined)) this.#soon();
    else if (!this.#closed) this.#timer ??= setTimeout(() => this.flush(), delay);
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#due = false;
    const records: RunRecord[] = [];
    for (const [run, changed] of this.#changed) {
      const members = [...changed].map(({ row }) => row).filter(({ id }) => id !== "");
      records.push({ type: "run", root: this.#root.id, at: Date.now(), run: run.row, members });
    }
    this.#changed.clear();
    records.push(...this.#records.splice(0));
    if (records.length === 0 || this.#closed) return;
    try {
      writeRecords(this.#root, records);
      // DSH reports a failure itself, at its own next write.
      if (records.some(holdsResult)) persist(this.#root).catch(() => {});
    } catch (error) {
      this.#harness.warn("a run record could not be stored", error);
    }
  }

  close(): void {
    this.#closed = true;
    this.flush();
  }

  /** The write is put off because a session refuses an append from inside one of its own listeners. */
  #soon(): void {
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => this.flush());
  }
}
