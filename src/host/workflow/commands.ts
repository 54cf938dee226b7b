/** Runs the commands of one workflow, each in a fresh copy of the workspace and in DSH's sandbox. */
import { randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import { lstat } from "node:fs/promises";
import { relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { whyNoCommand } from "../agents/member-access.ts";
import { copyKey } from "../agents/member-copy.ts";
import type { MemberSpec } from "../agents/member.ts";
import type { InTree } from "../agents/tree.ts";
import { CACHE } from "../git/caches.ts";
import { type Copy, wholeOf } from "../git/copy.ts";
import { pathInside } from "../git/paths.ts";
import { copiesFolder } from "../git/places.ts";
import { pythonVariables } from "../git/python.ts";
import { Misfit } from "../git/start-patches.ts";
import { runConfined } from "../harness/shell.ts";
import type { Language } from "../protocol.ts";
import { COMMAND_REASONS, type CommandReason } from "../text/exec.ts";
import { messageOf } from "../text/format.ts";
import type { CommandNotRun, CommandOptions, CommandRan } from "./sandbox/built-in.ts";
import { lookIntervalMs } from "./silence.ts";

const DEFAULT_TIMEOUT_MS = 120_000;
const MAX_TIMEOUT_MS = 600_000;
/** A test runner says at the end what failed. */
const KEPT_CHARS = { start: 10_000, end: 20_000 };

interface CommandCall extends Omit<CommandOptions, "snapshot"> {
  readonly snapshot?: Copy | undefined;
  /** The result is to have `changed`, for which every file is read once more. */
  readonly listsChanges?: boolean;
  readonly language: Language;
  readonly signal?: AbortSignal;
}

/** The copy is gone when the output is read, and each one has another path. */
function withRelativePaths(output: string, cwd: string): string {
  return output
    .replaceAll(`${pathToFileURL(cwd).href}/`, "")
    .replaceAll(cwd + sep, "")
    .replaceAll(`${cwd}\n`, ".\n");
}

function startAndEnd(output: string): string {
  const { start, end } = KEPT_CHARS;
  const omitted = output.length - start - end;
  if (omitted <= 0) return output;
  return `${output.slice(0, start)}\n[${omitted} characters are left out.]\n${output.slice(-end)}`.toWellFormed();
}

/** When each of these files of the copy was last touched, by its path from the top. No program can set that time back. */
async function changeTimes({ top, cwd }: Copy, paths: readonly string[]): Promise<Map<string, bigint>> {
  const times = new Map<string, bigint>();
  for (const file of paths.map((path) => resolve(cwd, path))) {
    const stats = pathInside(top, file) && (await lstat(file, { bigint: true }).catch(() => undefined));
    if (stats && stats.isFile()) times.set(relative(top, file).replaceAll(sep, "/"), stats.ctimeNs);
  }
  return times;
}

export class WorkflowCommands {
  readonly #caller: InTree;
  readonly #mode: MemberSpec["mode"];
  readonly #closing = new AbortController();
  /** The commands that have not ended, and the removals of copies. */
  readonly #pending = new Set<Promise<unknown>>();

  constructor(caller: InTree, mode: MemberSpec["mode"]) {
    this.#caller = caller;
    this.#mode = mode;
  }

  whyNot(language: Language): string | undefined {
    return whyNoCommand(this.#caller, this.#mode)?.(COMMAND_REASONS[language]);
  }

  /** Rejects only if the workflow has ended, or the call's signal has aborted. */
  async run(command: string, call: CommandCall): Promise<CommandRan | CommandNotRun> {
    const { tree, self } = this.#caller;
    const signal = AbortSignal.any([this.#closing.signal, ...(call.signal ? [call.signal] : [])]);
    setMaxListeners(0, signal);
    // A command has a time limit of its own, so the agent that waits for it has not stalled.
    const life = setInterval(() => self.showLife(), lookIntervalMs(tree));
    try {
      return await this.#track(this.#runInCopy(command, call, signal));
    } catch (error) {
      signal.throwIfAborted();
      const type = error instanceof Misfit ? "misfit" : "failed";
      const reason: CommandReason = (say) => say[type](messageOf(error));
      return { type, reason: reason(COMMAND_REASONS[call.language]) };
    } finally {
      clearInterval(life);
    }
  }

  /** Ends the commands, and waits until their copies are gone. */
  async close(): Promise<void> {
    this.#closing.abort();
    while (this.#pending.size > 0) await Promise.allSettled(this.#pending);
  }

  #track<T>(work: Promise<T>): Promise<T> {
    const tracked = work.finally(() => this.#pending.delete(tracked));
    this.#pending.add(tracked);
    return tracked;
  }

  async #runInCopy(
    command: string,
    call: CommandCall,
    signal: AbortSignal,
  ): Promise<CommandRan | CommandNotRun> {
    const { tree } = this.#caller;
    const { commit, patches, overlay, listsChanges, lookFor, watched = [], language } = call;
    const refusal = (): CommandNotRun | undefined => {
      const reason = this.whyNot(language);
      return reason === undefined ? undefined : { type: "refused", reason };
    };
    const refused = refusal();
    if (refused) return refused;
    const snapshot = await wholeOf(call.snapshot);
    const copy = await tree.host.copies.open({
      locate: async () => ({
        root: await copiesFolder(tree.config),
        workspace: snapshot?.cwd ?? (await tree.probe.workspace()),
      }),
      key: copyKey(tree.root.id, `x${randomBytes(4).toString("hex")}`),
      patchFile: undefined,
      command: { commit, listsChanges },
      start: { patches, overlay },
      signal,
    });
    try {
      // The person may have changed the session's permission during the wait for the copy.
      const late = refusal();
      if (late) return late;
      const before = await changeTimes(copy, watched);
      const { output, ...ending } = await runConfined(tree.root.agent, {
        command,
        workdir: copy.cwd,
        env: pythonVariables({ top: copy.top, sources: (snapshot ?? copy).sources }),
        timeoutMs: Math.min(call.timeoutMs ?? DEFAULT_TIMEOUT_MS, MAX_TIMEOUT_MS),
        signal,
      });
      signal.throwIfAborted();
      const text = stripVTControlCharacters(output);
      const shown = withRelativePaths(text, copy.cwd);
      const after = await changeTimes(copy, watched);
      const touched = [...before.keys()].filter((path) => after.get(path) !== before.get(path));
      const edited = listsChanges ? await copy.changedFiles() : [];
      return {
        type: "ran",
        ...ending,
        output: startAndEnd(shown),
        isFound: lookFor !== undefined && (text.includes(lookFor) || shown.includes(lookFor)),
        changed: [...new Set([...edited, ...touched])].filter((path) => !CACHE.test(path)),
      };
    } finally {
      // The caller need not wait for this.
      void this.#track(
        copy.close().catch((error: unknown) => tree.host.harness.warn("a copy could not be removed", error)),
      );
    }
  }
}
