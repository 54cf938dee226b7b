/**
 * Keeps `report.md` and `report.json` in the run folder up to date, so that both are whole after a kill.
 * A review's files for CI join them when the run ends.
 */
import type { Config } from "../config.ts";
import type { Urgency } from "../log/record-writer.ts";
import {
  addTokens,
  describeCause,
  isAtWork,
  type MemberRow,
  NO_TOKENS,
  parseJson,
  REPORT_FILE,
} from "../protocol.ts";
import { withoutCredentials } from "../text/credentials.ts";
import { messageOf, portableJson } from "../text/format.ts";
import type { RunFolder } from "./folder.ts";
import type { OutFolder } from "./out-folder.ts";
import type { Presented, Presenter } from "./presenter.ts";
import { markdownOf, withBuiltIns } from "./report-markdown.ts";
import { gateVerdictOf, standingWorkflows } from "./reviews.ts";
import type { Summary } from "./summary.ts";
import { nextStepOf } from "./troubles.ts";

/** A change that is not urgent waits this long. Each write takes time for every member, so a large run waits longer. */
const INTERVAL_MS = { least: 1_000, perMember: 5 };
const STILL_AT_WORK = "it was still at work when this report was written";

export const JSON_REPORT_FILE = "report.json";

/** Where the reports and the files for CI are copied to, once the run has ended. */
interface Copy {
  readonly folder: OutFolder;
  readonly onError: (message: string) => void;
}

interface Value {
  readonly value: unknown;
  readonly presented: Presented | undefined;
}

function agentOf(row: MemberRow): object {
  const { name, state, cause, model, tokens, file, earlierFiles, patch, reused, continued } = row;
  const ending = isAtWork(state)
    ? { outcome: "interrupted", cause: STILL_AT_WORK }
    : { outcome: state, cause: cause && describeCause(cause, "en") };
  return { name, ...ending, model: model ?? null, tokens, file, earlierFiles, patch, reused, continued };
}

export class Report {
  readonly #folder: RunFolder;
  readonly #config: Config;
  readonly #presenter: Presenter;
  readonly #summarize: () => Summary;
  /** Each file that the reports quote is read and parsed once while the run is at work, unless it changes. */
  readonly #bodies = new Map<string | undefined, string | undefined>();
  readonly #values = new Map<string | undefined, Value>();
  #copy: Copy | undefined;
  #isWritten = false;
  #intervalMs = INTERVAL_MS.least;
  #timer: NodeJS.Timeout | undefined;

  constructor(folder: RunFolder, config: Config, presenter: Presenter, summarize: () => Summary) {
    this.#folder = folder;
    this.#config = config;
    this.#presenter = presenter;
    this.#summarize = summarize;
  }

  changed(when: Urgency): void {
    this.#timer ??= setTimeout(() => this.flush(), this.#intervalMs).unref();
    // After a kill, a report that is missing is taken for one that the person has deleted.
    if (when === "now" || !this.#isWritten) setImmediate(() => this.flush());
  }

  /** The return value in this file. `known` spares the reading. A file that the person has spoilt or removed gives null. */
  valueIn(file: string | undefined, known?: unknown): Value {
    const parsed = file && this.#values.get(file);
    if (parsed) return parsed;
    const value = known ?? parseJson(this.#read(file)) ?? null;
    const presented = this.#presenter.present(value, this.#config.language);
    const entry = { value: presented?.value ?? value, presented };
    this.#values.set(file, entry);
    return entry;
  }

  /** The file has been written anew. */
  forget(file: string): void {
    for (const cache of [this.#bodies, this.#values]) cache.delete(file);
  }

  /** The values of the run's reviews and fixes. What a script has made of a built-in's would repeat its findings. */
  presentedValues(): unknown[] {
    return standingWorkflows(this.#summarize())
      .flatMap(({ file, builtIns = [{ file }] }) => builtIns.map((one) => one.file))
      .flatMap((file) => this.valueIn(file).presented?.value ?? []);
  }

  /** Removes what an earlier run has left in that folder. */
  copyTo(copy: Copy | undefined): void {
    this.#copy = copy;
    this.#withCopy((folder) => folder.clear());
  }

  flush(): void {
    if (this.#timer !== undefined) this.#write();
  }

  /** The process is about to exit, also if a signal has left the run no time to end. */
  finish(): void {
    this.#write(true);
  }

  #write(isLast = false): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#isWritten = true;
    const summary = this.#summarize();
    const { run, members, attempts, unanswered, taskCost } = summary;
    const { cost, workflows = [], limits = [], refused = [], resumes, endedAt } = run;
    this.#intervalMs = Math.max(INTERVAL_MS.least, INTERVAL_MS.perMember * attempts.length);
    const last = new Set(members);
    const { language } = this.#config;
    const values = this.presentedValues();
    // A review's own value has none any more, but the script around it may have quoted one.
    const isPublished = values.length > 0 || this.#copy !== undefined;
    const safe = <Part>(part: Part): Part => (isPublished ? withoutCredentials(part) : part);
    const json = {
      version: 1,
      complete: summary.isComplete,
      gate: gateVerdictOf(summary),
      next: nextStepOf(summary),
      unanswered: unanswered && describeCause(unanswered, "en"),
      limits: limits.map(({ code }) => code),
      refused: refused.map(({ name }) => name),
      resumes: resumes?.map((earlier) => earlier.run),
      taskCost,
      cost: { amount: 0, currency: this.#config.maxRunCost.currency, ...cost },
      tokens: cost?.models.reduce((sum, { tokens }) => addTokens(sum, tokens), NO_TOKENS) ?? summary.tokens,
      agents: members.map(agentOf),
      earlierAttempts: attempts.filter((row) => !last.has(row)).map(agentOf),
      patches: run.patches?.rows,
      overlaps: run.patches?.overlaps,
      workflows: workflows
        .flatMap(withBuiltIns)
        .map(({ name, calledBy, file, error, swallowed, reused, notes }) => ({
          name,
          calledBy,
          value: this.valueIn(file).presented?.value ?? safe(this.valueIn(file).value),
          error: safe(error),
          swallowed: safe(swallowed),
          reused,
          notes,
        })),
    };
    const markdown = markdownOf({
      summary,
      language,
      safe,
      read: (file) => safe(this.#read(file)),
      sectionOf: ({ file }) => this.valueIn(file).presented?.section,
    });
    const hasEnded = endedAt !== undefined || isLast;
    const files = {
      [JSON_REPORT_FILE]: `${portableJson(json)}\n`,
      [REPORT_FILE]: markdown,
      ...(hasEnded && this.#presenter.filesOf(values, summary, language)),
    };
    for (const [name, body] of Object.entries(files)) this.#folder.write(name, body);
    if (hasEnded) this.#withCopy((folder) => folder.write(files));
    if (endedAt !== undefined) for (const cache of [this.#bodies, this.#values]) cache.clear();
  }

  #withCopy(act: (folder: OutFolder) => void): void {
    try {
      if (this.#copy) act(this.#copy.folder);
    } catch (error) {
      this.#copy?.onError(messageOf(error));
    }
  }

  #read(file: string | undefined): string | undefined {
    if (!this.#bodies.has(file)) this.#bodies.set(file, this.#folder.read(file));
    return this.#bodies.get(file);
  }
}
