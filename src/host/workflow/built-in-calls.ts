/** Gives each built-in workflow that one script calls what it has beyond a script's interface. */
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { failWithoutCopy, whyNoCopy } from "../agents/member-access.ts";
import type { InTree } from "../agents/tree.ts";
import { type Copy, type SnapshotKind, wholeOf } from "../git/copy.ts";
import { foldersOf } from "../harness/internals/move.ts";
import { isLimit } from "../protocol.ts";
import type { RunWorkflow } from "../run/workflow.ts";
import { messageOf } from "../text/format.ts";
import type { WorkflowNote } from "../text/workflow.ts";
import type { WorkflowCommands } from "./commands.ts";
import { keyOf } from "./history.ts";
import {
  type BuiltInScope,
  type BuiltInWorkflow,
  type EarlySnapshot,
  Refusal,
  type ScriptScope,
  SnapshotLost,
} from "./sandbox/built-in.ts";
import type { Snapshot } from "./sandbox/messages.ts";

const CALL_KEY_CHARS = 8;
/** How long a call that is broken off has to store what it has. Its snapshot stays until then. */
const WIND_UP_MS = 3_000;

export type WorkflowFacts = Pick<BuiltInScope, "isTyped" | "isFresh" | "taskId" | "model" | "prepared">;

const snapshotOf = ({ cwd, top }: Copy): Snapshot => ({ cwd, top });

export class BuiltInCalls {
  readonly notes: WorkflowNote[] = [];
  /** The message of the latest refusal. */
  refusal: string | undefined;
  readonly #caller: InTree;
  readonly #workflow: RunWorkflow;
  readonly #commands: WorkflowCommands;
  readonly #closing = new AbortController();
  readonly #snapshots = new Map<string, Copy>();
  readonly #lost = new Set<Snapshot>();
  /** One for each call, which aborts when that call is over. */
  readonly #ends: AbortController[] = [];
  readonly #removals: Promise<void>[] = [];

  constructor(caller: InTree, workflow: RunWorkflow, commands: WorkflowCommands) {
    this.#caller = caller;
    this.#workflow = workflow;
    this.#commands = commands;
  }

  /** The copy behind a snapshot, for as long as the call that made it lasts. */
  copyOf(snapshot: Snapshot | undefined): Copy | undefined {
    return snapshot && this.#snapshots.get(snapshot.top);
  }

  async run(builtIn: BuiltInWorkflow, scope: ScriptScope, facts: WorkflowFacts): Promise<unknown> {
    const { tree, self } = this.#caller;
    const { run } = this.#workflow;
    const ended = new AbortController();
    const signal = AbortSignal.any([this.#closing.signal, ended.signal]);
    signal.throwIfAborted();
    this.#ends.push(ended);
    const key = keyOf([builtIn.name, scope.args]).slice(0, CALL_KEY_CHARS);
    const result = this.#workflow.addBuiltIn(builtIn.name, key);
    const folder = foldersOf(self.agent!).current;
    const language = tree.host.language();
    // It is called from a timer, where a throw would end DSH's process.
    const contained =
      <Value>(soFar: () => Value, otherwise?: () => Value) =>
      (): Value | undefined => {
        try {
          return soFar();
        } catch (error) {
          tree.host.harness.warn(`${builtIn.name} could not give its result so far`, error);
          return otherwise?.();
        }
      };
    try {
      const value = await builtIn.run({
        ...scope,
        ...facts,
        agent: {
          settled: (prompt, options) =>
            this.#unlessLost(options.snapshot, () =>
              scope.agent.settled(prompt, { ...options, builtIn: key }),
            ),
        },
        signal,
        language,
        priceOf: (tokens) => run.budget.priceOf(facts.model ?? "", tokens),
        refusal() {
          const verdict = run.budget.mayStart("workflow");
          return verdict === true ? undefined : verdict;
        },
        note: (text) => void this.notes.push(() => text),
        exec: (command, { snapshot, ...options } = {}) =>
          this.#unlessLost(snapshot, () =>
            this.#commands.run(command, {
              ...options,
              snapshot: this.copyOf(snapshot),
              listsChanges: true,
              language,
              signal,
            }),
          ),
        whyNoCommand: () => this.#commands.whyNot(language),
        workspace: {
          folder,
          runsDir: run.config.runsDir,
          home: run.config.home,
          snapshot: async (commit) => {
            const copy = await this.#snapshot(folder, { commit }, signal, ended.signal);
            return copy && snapshotOf(copy);
          },
          earlySnapshot: async (finish) => {
            const copy = await this.#snapshot(folder, { finish }, signal, ended.signal);
            return copy && this.#watchUntilWhole(copy, signal);
          },
          keep(name, body) {
            const file = run.folder.add(name, body);
            if (file === undefined) throw new Error(run.row.folderError);
            return run.folder.pathOf(file);
          },
        },
        report: (soFar) => ended.signal.aborted || result.report(contained(soFar, () => result.value)),
        show: (shown) => void (result.forPage = contained(shown)),
        fallShort(cause, { canResume }) {
          if (signal.aborted) return;
          if (isLimit(cause)) tree.reachLimit(cause, true, run);
          result.fallShort({ cause, canResume });
        },
      });
      if (!ended.signal.aborted) result.report(() => value);
      return value;
    } catch (error) {
      if (error instanceof Refusal) this.refusal = error.message;
      throw error;
    } finally {
      result.flush();
      ended.abort();
    }
  }

  /** Ends the calls that are still running, and waits until their snapshots are gone. */
  async close(): Promise<void> {
    this.#closing.abort();
    const running = this.#ends.filter(({ signal }) => !signal.aborted);
    if (running.length > 0) {
      const ends = Promise.all(running.map(({ signal }) => once(signal, "abort")));
      await Promise.race([ends, sleep(WIND_UP_MS, undefined, { ref: false })]);
    }
    for (const ended of running) ended.abort();
    await Promise.all(this.#removals);
  }

  async #unlessLost<Result>(snapshot: Snapshot | undefined, work: () => Promise<Result>): Promise<Result> {
    const check = (): void => {
      if (snapshot && this.#lost.has(snapshot)) throw new SnapshotLost(snapshot);
    };
    check();
    return work().finally(check);
  }

  #watchUntilWhole(copy: Copy, signal: AbortSignal): EarlySnapshot {
    const snapshot = snapshotOf(copy);
    const lose = (error: unknown): never => {
      signal.throwIfAborted();
      this.#lost.add(snapshot);
      const agents = this.#caller.tree.unsettledBelow().filter(({ shared }) => shared.snapshot === copy);
      failWithoutCopy(agents, error);
      throw new SnapshotLost(snapshot);
    };
    const whole = wholeOf(copy).catch(lose);
    // The built-in need not wait for it.
    whole.catch(() => {});
    return { snapshot, whole };
  }

  async #snapshot(
    folder: string,
    kind: SnapshotKind,
    signal: AbortSignal,
    end: AbortSignal,
  ): Promise<Copy | undefined> {
    const { tree } = this.#caller;
    signal.throwIfAborted();
    if (whyNoCopy(tree)) return undefined;
    const ended = once(end, "abort");
    const opened = tree.snapshots.open(folder, kind, signal).catch((error: unknown) => {
      if (!signal.aborted) this.notes.push((say) => say.noSnapshot(messageOf(error)));
    });
    const remove = async (): Promise<void> => {
      const copy = await opened;
      if (!copy) return;
      this.#snapshots.set(copy.top, copy);
      await ended;
      this.#snapshots.delete(copy.top);
      await copy
        .close()
        .catch((error: unknown) => tree.host.harness.warn("a copy could not be removed", error));
    };
    this.#removals.push(remove());
    const copy = await opened;
    signal.throwIfAborted();
    return copy ?? undefined;
  }
}
