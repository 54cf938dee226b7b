import type { RunRecord } from "./fold.ts";
import type { Member } from "./member.ts";
import type { Run } from "./run.ts";

/** Tokens and the current tool change with every step, so they are written at most this often. */
const PROGRESS_MS = 500;

/** Gathers changes, and writes them to the root's log in batches. */
export class Journal {
  readonly #root: string;
  readonly #write: (records: readonly RunRecord[]) => void;
  readonly #records: RunRecord[] = [];
  readonly #changed = new Map<Run, Set<Member>>();
  #timer: NodeJS.Timeout | undefined;
  #due = false;
  #closed = false;

  constructor(root: string, write: (records: readonly RunRecord[]) => void) {
    this.#root = root;
    this.#write = write;
  }

  add(record: RunRecord): void {
    this.#records.push(record);
    this.#soon();
  }

  changed(run: Run, member: Member | undefined, when: "now" | "later"): void {
    const members = this.#changed.get(run) ?? new Set();
    this.#changed.set(run, member ? members.add(member) : members);
    if (when === "now") this.#soon();
    else if (!this.#closed) this.#timer ??= setTimeout(() => this.flush(), PROGRESS_MS);
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#due = false;
    const records = this.#records.splice(0);
    for (const [run, changed] of this.#changed) {
      const members = [...changed].map(({ row }) => row).filter(({ id }) => id !== "");
      records.push({ type: "run", root: this.#root, run: run.row, members });
    }
    this.#changed.clear();
    if (records.length > 0 && !this.#closed) this.#write(records);
  }

  close(): void {
    this.#closed = true;
    this.flush();
  }

  /** Not at once: a session refuses an append from inside one of its own listeners. */
  #soon(): void {
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => this.flush());
  }
}
