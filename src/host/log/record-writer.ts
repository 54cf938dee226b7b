/** Gathers the changes of a root's runs, and writes them to its log in batches. */
import type { Inboxes } from "../harness/inbox.ts";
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

/** A change of state is recorded `now`. What changes with every step is recorded `later`. */
export type Urgency = "now" | "later";

const holdsResult = (record: RunRecord): boolean =>
  record.type === "findings" ||
  (record.type === "run" && record.members.some(({ state }) => state === "done"));

export class RecordWriter {
  readonly rootId: string;
  readonly #harness: Harness;
  readonly #inboxes: Inboxes;
  readonly #root: Agent;
  readonly #records: RunRecord[] = [];
  /** By the run's number, and then by each member's place in the spawn order. */
  readonly #changed = new Map<number, { run: RunRow; members: Map<number, MemberRow> }>();
  #timer: NodeJS.Timeout | undefined;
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
    this.#changed.set(run.number, { run, members: member ? members.set(member.order, member) : members });
    // A workflow's agents come and go in bursts, and resuming rests on the run folder, not on these records.
    const isBatched = size > (run.workflows?.some(({ state }) => state === "running") ? 0 : SMALL_RUN);
    const delay = size > LARGE_RUN ? 2 * PROGRESS_MS : PROGRESS_MS;
    if (when === "now" && (!isBatched || run.endedAt !== undefined)) this.#soon();
    else if (!this.#closed) this.#timer ??= setTimeout(() => this.flush(), delay);
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#due = false;
    const records: RunRecord[] = [];
    for (const { run, members } of this.#changed.values())
      records.push({ type: "run", root: this.rootId, at: Date.now(), run, members: [...members.values()] });
    this.#changed.clear();
    records.push(...this.#records.splice(0));
    if (records.length === 0 || this.#closed) return;
    try {
      writeRecords(this.#inboxes, this.#root, records);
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
