/** One agent's work on one call of `agent()`, as the journal knows it: its session, what it rests on, and its result. */
import { watching } from "../harness/abort.ts";
import { addTokens, NO_TOKENS, type Tokens } from "../protocol.ts";
import type { ChangeLog } from "./changes.ts";
import type { FileUse } from "./file-use.ts";
import type { Basis, Entry, Work } from "./history.ts";
import type { AgentResult } from "./sandbox/messages.ts";

export class Attempt {
  readonly #log: ChangeLog;
  readonly #add: (entry: Entry) => void;
  readonly #work: Work;
  readonly #named: Record<string, number>;
  #session: string | undefined;
  #since: number | undefined;
  #until: number | undefined = 0;
  #hasWritten: boolean;
  #writingCalls = 0;
  #hasEnded = false;

  /** `work` has a basis if the agent has seen the files before its first call: in a copy, or in an earlier workflow. */
  constructor(log: ChangeLog, add: (entry: Entry) => void, work: Work) {
    this.#log = log;
    this.#add = add;
    this.#work = work;
    this.#since = work.basis?.since;
    this.#hasWritten = work.hasWritten ?? false;
    this.#named = { ...work.basis?.named };
  }

  /** The agent has its session. Call it before the first request, so that a kill cannot lose that session. */
  started(session: string): void {
    this.#session = session;
    this.#log.scanIfRested();
    this.#recordUnfinished();
  }

  /** Runs a call of the agent, or of one below it. Once `signal` has aborted, the call waits for no scan. */
  async during<T>(use: FileUse, signal: AbortSignal, run: () => Promise<T>): Promise<T> {
    const aborted = Promise.withResolvers<void>();
    const unlessAborted = (work: Promise<unknown>) =>
      watching(signal, aborted.resolve, Promise.race([work, aborted.promise]));
    const opened = this.#beforeCall(use);
    try {
      await unlessAborted(opened);
      signal.throwIfAborted();
      return await run();
    } finally {
      await unlessAborted(opened.then((close) => close()));
    }
  }

  /** Gives the function to call once the call has returned. */
  async #beforeCall({ named, writes }: FileUse): Promise<() => Promise<void>> {
    const log = this.#log;
    const paths = (await log.watch(named)).filter((path) => this.#named[path] === undefined);
    const close = writes ? await log.open(writes === true ? undefined : writes) : undefined;
    const isNews = this.#since === undefined || paths.length > 0 || (close && !this.#hasWritten);
    const seen = log.changes.length;
    if (close) this.#writingCalls += 1;
    for (const path of paths) this.#named[path] = log.scans;
    this.#since ??= log.scans;
    this.#until = undefined;
    if (isNews) this.#recordUnfinished();
    return async () => {
      await close?.();
      // Only a call that may write anywhere is followed by a scan of everything.
      this.#until = writes === true ? log.scans : undefined;
      if (!close) return;
      this.#writingCalls -= 1;
      this.#hasWritten ||= log.changes.slice(seen).some(({ isOwn, isIgnored }) => isOwn && !isIgnored);
      if (!this.#hasWritten) this.#recordUnfinished();
    };
  }

  /**
   * The agent has ended, having used `tokens` in this workflow. A result whose patch is still being made is recorded
   * at once with `awaitsPatch`, and again when it names the patch.
   */
  ended(result: AgentResult, more: { tokens: Tokens; file?: string; awaitsPatch?: boolean }): void {
    const tokens = addTokens(this.#work.tokens ?? NO_TOKENS, more.tokens);
    const basis = { ...this.#basis(), until: this.#until };
    if (result.outcome !== "done") this.#recordUnfinished({ tokens, basis });
    else this.#add({ type: "result", kept: { ...this.#work, ...more, tokens, basis, result } });
    this.#hasEnded = true;
    this.#log.isOutdated = true;
  }

  #basis(): Basis {
    return { since: this.#since ?? this.#log.scans, named: { ...this.#named } };
  }

  #recordUnfinished(more?: Partial<Work>): void {
    const session = this.#session;
    const hasWritten = this.#hasWritten || this.#writingCalls > 0;
    if (session !== undefined && !this.#hasEnded)
      this.#add({
        type: "started",
        kept: { ...this.#work, basis: this.#basis(), hasWritten, ...more, session },
      });
  }
}
