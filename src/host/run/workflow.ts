/** One workflow as a part of a run: its row, and its script, arguments and return value in the run folder. */
import { isDeepStrictEqual } from "node:util";
import type { Findings, MemberRow, WorkflowRow } from "../protocol.ts";
import { portableJson } from "../text/format.ts";
import { repeatsCalls } from "./attempts.ts";
import { BuiltInResult } from "./built-in-result.ts";
import { joinFindings } from "./findings.ts";
import { fileNameOf } from "./folder.ts";
import type { Presented } from "./presenter.ts";
import type { Run } from "./run.ts";
import { type Summary, summarize } from "./summary.ts";

/** The value of a built-in workflow that a script called. */
export interface BuiltInValue {
  readonly name: string;
  readonly value: unknown;
  readonly file?: string;
}

type Ending =
  | { readonly state: "done"; readonly value: unknown }
  | ({ readonly state: "failed" | "stopped" } & Pick<WorkflowRow, "error" | "isRefused">);

export class RunWorkflow {
  readonly run: Run;
  readonly number: number;
  /** Its own folder, relative to the run's. */
  readonly folder: string;
  readonly #builtIns: BuiltInResult[] = [];
  #shown: Findings | undefined;

  /** The run stays at work from now until `end`. */
  constructor(run: Run, { name, script, args }: { name: string; script: string; args: unknown }) {
    const { workflows = [] } = run.row;
    this.run = run;
    this.number = workflows.length + 1;
    this.folder = `workflows/${this.number}-${fileNameOf(name)}`;
    run.folder.write(`${this.folder}/script.js`, script);
    run.folder.write(`${this.folder}/args.json`, JSON.stringify(args ?? null, null, 2));
    run.update({ workflows: [...workflows, { number: this.number, name, state: "running", phases: [] }] });
    run.refresh();
  }

  update(patch: Partial<WorkflowRow>, when: "now" | "later" = "later"): void {
    const workflows = this.run.row.workflows?.map((row) =>
      row.number === this.number ? { ...row, ...patch } : row,
    );
    this.run.update({ workflows }, when);
  }

  /** The summary of this workflow alone, once it has ended in `state`. A limit shows in the agents that it cut. */
  summaryAs(state: WorkflowRow["state"]): Summary {
    const { row, members } = this.run;
    const workflows = [{ ...row.workflows![this.number - 1]!, state }];
    const own = members.filter(({ workflow }) => workflow === this.number);
    return summarize({
      run: { ...row, endedAt: Date.now(), workflows, limits: [], answer: undefined },
      members: own,
    });
  }

  /** The script calls a built-in workflow. Its value is reported whatever the script does with it. */
  addBuiltIn(name: string, key: string): BuiltInResult {
    const path = `${this.folder}/${fileNameOf(name)}-${this.#builtIns.length + 1}.json`;
    const result = new BuiltInResult(this.run, { name, key }, path, () => this.#showBuiltIns());
    this.#builtIns.push(result);
    this.#showBuiltIns();
    return result;
  }

  /** Gives the file of the return value, if it could be written, and the built-ins' values that the script did not return. */
  end(ending: Ending): { file: string | undefined; notReturned: BuiltInValue[] } {
    const { run } = this;
    const done = ending.state === "done";
    const file = done
      ? run.folder.write(`${this.folder}/result.json`, portableJson(ending.value ?? null))
      : undefined;
    const notReturned: BuiltInValue[] = [];
    for (const result of this.#builtIns) {
      result.flush();
      if (result.value === undefined) continue;
      if (done && isDeepStrictEqual(result.value, ending.value)) result.moveTo(file);
      else notReturned.push({ ...result.row, value: result.value });
    }
    // What a script makes of its reviews would repeat their findings.
    if (done && this.#builtIns.length === 0) this.#showFindings([{ file, value: ending.value }]);
    this.update(done ? { state: "done", file } : ending, "now");
    run.refresh();
    // The reply to the caller names the report.
    run.report.flush();
    return { file, notReturned };
  }

  #showBuiltIns(): void {
    this.update({ builtIns: this.#builtIns.map(({ row }) => row) }, "now");
    this.#showFindings(this.#builtIns.map(({ row, value }) => ({ file: row.file, value })));
  }

  #showFindings(values: readonly Partial<BuiltInValue>[]): void {
    const { records } = this.run;
    const presented = this.#presentedIn(values.filter(({ value }) => value !== undefined));
    const reviews = presented.flatMap(({ tally }) => tally ?? []);
    const fixes = presented.flatMap(({ fix }) => fix ?? []);
    if (reviews.length > 0) this.update({ reviews });
    if (fixes.length > 0) this.update({ fixes });
    const own = presented.flatMap((one) => one.findings ?? []);
    const findings = own.length > 0 ? joinFindings([...this.#otherReviews(), ...own]) : undefined;
    if (!findings || isDeepStrictEqual(findings, this.#shown)) return;
    this.#shown = findings;
    records.add({ type: "findings", root: records.rootId, findings });
  }

  #presentedIn(values: readonly Partial<BuiltInValue>[]): Presented[] {
    return values.flatMap(({ file, value }) => this.run.report.valueIn(file, value).presented ?? []);
  }

  /** What the run's other reviews found, less those whose every task a later workflow has taken over. */
  #otherReviews(): Findings[] {
    const { run, attempts, members } = this.run.summary;
    const { workflows = [] } = run;
    return workflows.flatMap((script) => {
      const { number, file, builtIns = [{ file }] } = script;
      // A review remembers what it found, so a later call with the same arguments gives those findings again.
      const isRepeated = workflows
        .slice(number)
        .some((later) => repeatsCalls(later, script) && later.builtIns?.every((one) => one.file));
      if (number === this.number || isRepeated) return [];
      const isOwn = ({ workflow }: MemberRow): boolean => workflow === number;
      const hadAgents = attempts.some((row) => isOwn(row) || row.earlierWorkflows?.includes(number));
      const isRedone = hadAgents && !script.builtIns && !members.some(isOwn);
      return isRedone
        ? []
        : this.#presentedIn(builtIns.filter((one) => one.file)).flatMap(({ findings }) => findings ?? []);
    });
  }
}
