/** Keeps `report.md` and `report.json` in the run folder up to date, so that both are whole after a kill. */
import type { Config } from "../config.ts";
import type { Urgency } from "../log/record-writer.ts";
import {
  addTokens,
  describeCause,
  type Findings,
  isAtWork,
  type Language,
  type MemberRow,
  NO_TOKENS,
  parseJson,
  REPORT_FILE,
} from "../protocol.ts";
import { portableJson } from "../text/format.ts";
import type { RunFolder } from "./folder.ts";
import { markdownOf, type ValueSection, withBuiltIns } from "./report-markdown.ts";
import type { Summary } from "./summary.ts";
import { nextStepOf } from "./troubles.ts";

/** A change that is not urgent reaches the reports after this time at the latest. */
const INTERVAL_MS = 1_000;
const STILL_AT_WORK = "it was still at work when this report was written";

/** Says how the page and the report show a workflow's return value, if that has a form of its own, as a review's has. */
export type PresentValue = (
  value: unknown,
  language: Language,
) => { readonly findings: Findings; readonly section: ValueSection } | undefined;

interface Value {
  readonly value: unknown;
  readonly presented: ReturnType<PresentValue>;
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
  readonly #presentValue: PresentValue;
  readonly #summarize: () => Summary;
  /** Each file that the reports quote is read and parsed once while the run is at work, unless it changes. */
  readonly #bodies = new Map<string | undefined, string | undefined>();
  readonly #values = new Map<string | undefined, Value>();
  #isWritten = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(folder: RunFolder, config: Config, presentValue: PresentValue, summarize: () => Summary) {
    this.#folder = folder;
    this.#config = config;
    this.#presentValue = presentValue;
    this.#summarize = summarize;
  }

  changed(when: Urgency): void {
    this.#timer ??= setTimeout(() => this.flush(), INTERVAL_MS).unref();
    // After a kill, a report that is missing is taken for one that the person has deleted.
    if (when === "now" || !this.#isWritten) setImmediate(() => this.flush());
  }

  /** The return value in this file. `known` spares the reading. A file that the person has spoilt or removed gives null. */
  valueIn(file: string | undefined, known?: unknown): Value {
    const parsed = file && this.#values.get(file);
    if (parsed) return parsed;
    const value = known ?? parseJson(this.#read(file)) ?? null;
    const entry = { value, presented: this.#presentValue(value, this.#config.language) };
    this.#values.set(file, entry);
    return entry;
  }

  /** The file has been written anew. */
  forget(file: string): void {
    for (const cache of [this.#bodies, this.#values]) cache.delete(file);
  }

  flush(): void {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#isWritten = true;
    const summary = this.#summarize();
    const { run, members, attempts, unanswered, taskCost } = summary;
    const { cost, workflows = [], limits = [], refused = [], resumes, endedAt } = run;
    const last = new Set(members);
    const json = {
      version: 1,
      complete: summary.isComplete,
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
      workflows: workflows
        .flatMap(withBuiltIns)
        .map(({ name, calledBy, file, error, swallowed, reused, notes }) => ({
          name,
          calledBy,
          value: this.valueIn(file).value,
          error,
          swallowed,
          reused,
          notes,
        })),
    };
    const markdown = markdownOf({
      summary,
      language: this.#config.language,
      read: (file) => this.#read(file),
      sectionOf: ({ file }) => this.valueIn(file).presented?.section,
    });
    this.#folder.write("report.json", `${portableJson(json)}\n`);
    this.#folder.write(REPORT_FILE, markdown);
    if (endedAt !== undefined) for (const cache of [this.#bodies, this.#values]) cache.clear();
  }

  #read(file: string | undefined): string | undefined {
    if (!this.#bodies.has(file)) this.#bodies.set(file, this.#folder.read(file));
    return this.#bodies.get(file);
  }
}
