/** Records how the workspace changes while one workflow runs, and whether the workflow's own calls did it. */
import { realLocation } from "../git/paths.ts";
import { messageOf } from "../text/format.ts";
import { type Change, ScannerThread, type Workspace } from "./fingerprint.ts";
import type { Entry, SeenChange, WritingCall } from "./history.ts";

/** While a call may write, the journal is told this often that DSH is alive, which dates a kill. */
export const ALIVE_MS = 100;
/** Scans that nothing waits for are this far apart, and further in a workspace that is slow to scan. */
const MIN_REST_MS = 2_000;
const REST_FACTOR = 20;

export const mayHaveMade = (call: WritingCall, { path }: Change): boolean => (call.path ?? path) === path;

export class ChangeLog {
  readonly thread: ScannerThread;
  readonly changes: SeenChange[] = [];
  /** How many scans have ended, not counting the first. */
  scans = 0;
  /** Why the workspace can no longer be followed. */
  failure: string | undefined;
  /** An agent has ended since the last scan began, so the script's next calls come after some time. */
  isOutdated = false;
  /** The first scan has ended. */
  readonly started: Promise<void>;
  readonly #add: (entry: Entry) => void;
  readonly #open = new Set<WritingCall>();
  readonly #running = new Set<Promise<unknown>>();
  #calls = 0;
  #lastScan: Promise<void>;
  #nextScan: Promise<void> | undefined;
  #restUntil = Infinity;
  #aliveTimer: NodeJS.Timeout | undefined;
  #isClosed = false;

  /** `earlier` is the packed state that an earlier workflow began with. */
  constructor(workspace: Workspace, earlier: string | undefined, add: (entry: Entry) => void) {
    this.thread = new ScannerThread(workspace);
    this.#add = (entry) => this.#isClosed || add(entry);
    this.#lastScan = this.started = this.#timed(async () =>
      this.#add({ type: "base", packed: await this.thread.call("start", earlier) }),
    );
  }

  /** Waits for a scan that begins after this call. All who ask before it begins share it. */
  scan(): Promise<void> {
    return (this.#lastScan = this.#nextScan ??=
      this.#lastScan.then(() => {
        this.#nextScan = undefined;
        this.isOutdated = false;
        return this.#timed(async () => this.#record(await this.thread.call("scan")));
      }));
  }

  scanIfOutdated(): Promise<void> {
    return this.isOutdated ? this.scan() : this.#lastScan;
  }

  /** Scans now and then, so that someone's edit counts only against the agents that began before it. */
  scanIfRested(): void {
    if (Date.now() >= this.#restUntil) void this.scan();
  }

  /** Watches those of the paths that do not count for every agent, and gives their real paths. */
  async watch(paths: readonly string[]): Promise<string[]> {
    await this.started;
    if (paths.length === 0) return [];
    const watched = await this.ask(() => this.thread.call("watch", paths));
    if (watched?.changes.length) this.#record(watched.changes);
    return watched?.paths ?? [];
  }

  /**
   * A call is about to write to `file`, or with none anywhere. What has changed until now is someone else's, and
   * what changes from now is the call's, until the function that this gives has been called and has ended.
   */
  async open(file: string | undefined): Promise<() => Promise<void>> {
    const path = file && (await realLocation(file).catch(() => file));
    const scan = (): Promise<unknown> =>
      path ? this.ask(async () => this.#record(await this.thread.call("scanFile", path))) : this.scan();
    if (![...this.#open].some((other) => other.path === undefined)) await scan();
    const call = { id: ++this.#calls, at: Date.now(), path };
    const returned = Promise.withResolvers<void>();
    this.#open.add(call);
    this.#running.add(returned.promise);
    this.#add({ type: "call", call });
    if (!this.#isClosed)
      this.#aliveTimer ??= setInterval(() => this.#add({ type: "alive", at: Date.now() }), ALIVE_MS);
    return async () => {
      await scan();
      this.#open.delete(call);
      this.#running.delete(returned.promise);
      this.#add({ type: "returned", id: call.id });
      if (this.#open.size === 0) {
        clearInterval(this.#aliveTimer);
        this.#aliveTimer = undefined;
      }
      returned.resolve();
    };
  }

  /** Waits for the calls that are still running, and scans a last time. */
  async settle(): Promise<void> {
    await Promise.all(this.#running);
    await this.scan();
  }

  close(): void {
    this.#isClosed = true;
    clearInterval(this.#aliveTimer);
    this.thread.close();
  }

  /** Does work that needs the thread. After one failure nothing is known, so no more is done. */
  async ask<T>(work: () => Promise<T>): Promise<T | undefined> {
    if (this.failure !== undefined) return undefined;
    try {
      return await work();
    } catch (error) {
      this.failure ??= messageOf(error);
      this.#add({ type: "scanFailed", detail: this.failure });
      return undefined;
    }
  }

  async #timed(scan: () => Promise<void>): Promise<void> {
    const startedAt = Date.now();
    this.#restUntil = Infinity;
    await this.ask(scan);
    this.#restUntil = Date.now() + Math.max(MIN_REST_MS, REST_FACTOR * (Date.now() - startedAt));
  }

  #record(found: readonly Change[]): void {
    const scan = ++this.scans;
    const calls = [...this.#open];
    const changes = found.map((change) => ({
      ...change,
      scan,
      isOwn: calls.some((call) => mayHaveMade(call, change)),
    }));
    for (const change of changes) this.changes.push(change);
    if (changes.length > 0) this.#add({ type: "changes", changes });
  }
}
