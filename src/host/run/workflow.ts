/** One workflow as a part of a run: its row, and its script, arguments and return value in the run folder. */
import { isDeepStrictEqual } from "node:util";
import type { Findings, ReviewRow, WorkflowRow } from "../protocol.ts";
import { portableJson } from "../text/format.ts";
import { BuiltInResult } from "./built-in-result.ts";
import { joinFindings } from "./findings.ts";
import { fileNameOf } from "./folder.ts";
import { standingWorkflows } from "./reviews.ts";
import type { Run } from "./run.ts";
import { type Summary, summarize } from "./summary.ts";

/** The value of a built-in workflow that a script called. */
export interface BuiltInValue {
  readonly name: string;
  readonly value: unknown;
  readonly file?: string;
}

type ShownValue = Pick<ReviewRow, "file" | "annex" | "parts"> & { readonly value: unknown };

type Ending =
  | { readonly state: "done"; readonly value: unknown }
  | ({ readonly state: "failed" | "stopped" } & Pick<WorkflowRow, "error" | "isRefused">);

export class RunWorkflow {
  readonly run: Run;
  readonly number: number;
  /** Its own folder, relative to the run's. */
  readonly folder: string;
  readonly #builtIns: BuiltInResult[] = [];
  #findings: readonly Findings[] = [];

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
    if (done && this.#builtIns.length === 0) this.#show([{ file, value: ending.value }]);
    this.update(done ? { state: "done", file } : ending, "now");
    this.#recordFindings();
    run.refresh();
    // The reply to the caller names the report.
    run.report.flush();
    return { file, notReturned };
  }

  #showBuiltIns(): void {
    this.update({ builtIns: this.#builtIns.map(({ row }) => row) }, "now");
    this.#show(this.#builtIns.map(({ row, value, shown }) => ({ file: row.file, value, ...shown })));
  }

  /** Puts the counts of these values in the row. The page fetches the rest from their files. */
  #show(values: readonly ShownValue[]): void {
    const all = values.flatMap(({ value, ...where }) => {
      const presented =
        value === undefined ? undefined : this.run.report.valueIn(where.file, value).presented;
      return presented ? { ...presented, where } : [];
    });
    const reviews = all.flatMap(({ tally, where }) => (tally ? { ...tally, ...where } : []));
    const fixes = all.flatMap(({ fix }) => fix ?? []);
    if (reviews.length > 0) this.update({ reviews });
    if (fixes.length > 0) this.update({ fixes });
    this.#findings = all.flatMap(({ findings }) => findings ?? []);
  }

  /** The log gets the first findings of the run's reviews once, at the end of a workflow that has a review. */
  #recordFindings(): void {
    if (this.#findings.length === 0) return;
    const { records, report, summary } = this.run;
    const all = standingWorkflows(summary).flatMap(({ number, reviews = [] }) =>
      number === this.number
        ? this.#findings
        : reviews.flatMap(({ file }) => (file && report.valueIn(file).presented?.findings) || []),
    );
    records.add({ type: "findings", root: records.rootId, findings: joinFindings(all) });
  }
}
