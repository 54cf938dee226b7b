/** Keeps `report.md` and `report.json` in the run folder up to date, so that both are whole after a kill. */
import {
  addTokens,
  describeCause,
  isAtWork,
  isComplete,
  type MemberRow,
  NO_TOKENS,
  REPORT_FILE,
  totalsOf,
  type WorkflowRow,
} from "../protocol.ts";
import { markdownOf } from "./report-markdown.ts";
import type { Run } from "./run.ts";

/** A report lists every member, so that of a large run is written at most this often. */
const INTERVAL_MS = 500;
const SMALL_RUN = 20;
const STILL_AT_WORK = "it was still at work when this report was written";

function agentOf({ name, state, cause, model, tokens, file, earlierFiles, patch }: MemberRow): object {
  const ending = isAtWork(state)
    ? { outcome: "interrupted", cause: STILL_AT_WORK }
    : { outcome: state, cause: cause && describeCause(cause, "en") };
  return { name, ...ending, model: model ?? null, tokens, file, earlierFiles, patch };
}

export class Report {
  readonly #run: Run;
  /** The files that the reports quote. They never change, so each is read once while the run is at work. */
  readonly #bodies = new Map<string | undefined, string | undefined>();
  #timer: NodeJS.Timeout | undefined;
  #due = false;

  constructor(run: Run) {
    this.#run = run;
  }

  changed(when: "now" | "later"): void {
    this.#due = true;
    if (when === "now" && this.#run.members.size <= SMALL_RUN) setImmediate(() => this.flush());
    else this.#timer ??= setTimeout(() => this.flush(), INTERVAL_MS).unref();
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#due) return;
    this.#due = false;
    const { row, rows, folder, config } = this.#run;
    const read = (file: string | undefined): string | undefined => {
      if (!this.#bodies.has(file)) this.#bodies.set(file, folder.read(file));
      return this.#bodies.get(file);
    };
    const valueOf = ({ file }: WorkflowRow): unknown => parse(read(file));
    const json = {
      version: 1,
      complete: row.endedAt !== undefined && isComplete(row, rows),
      cost: { amount: 0, currency: config.maxRunCost.currency, ...row.cost },
      tokens:
        row.cost?.models.reduce((sum, { tokens }) => addTokens(sum, tokens), NO_TOKENS) ??
        totalsOf(rows).tokens,
      agents: rows.map(agentOf),
      workflows: (row.workflows ?? []).map((workflow) => ({
        name: workflow.name,
        value: valueOf(workflow),
        error: workflow.error,
      })),
    };
    folder.write("report.json", `${JSON.stringify(json, null, 2)}\n`);
    folder.write(REPORT_FILE, markdownOf({ run: row, rows, read, valueOf, language: config.language }));
    if (row.endedAt !== undefined) this.#bodies.clear();
  }
}

/** A file that the person has edited or removed gives null. */
function parse(text = "null"): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
