/** One workflow as a part of a run: its row, and its script, arguments and return value in the run folder. */
import { isDeepStrictEqual } from "node:util";
import type { Findings, MemberRow, WorkflowRow } from "../protocol.ts";
import { portableJson } from "../text/format.ts";
import { joinFindings } from "./findings.ts";
import { fileNameOf } from "./folder.ts";
import type { Run } from "./run.ts";
import { type Summary, summarize } from "./summary.ts";

/** The value of a built-in workflow that a script called. */
export interface BuiltInValue {
  readonly name: string;
  readonly value: unknown;
  readonly file?: string;
}

export class RunWorkflow {
  readonly run: Run;
  readonly number: number;
  /** Its own folder, relative to the run's. */
  readonly folder: string;
  readonly #builtIns: BuiltInValue[] = [];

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

  /** The value is reported whatever the script does with it. */
  keepBuiltIn(name: string, value: unknown): void {
    // It is kept as the script gets it, so that it can be compared with what the script returns.
    this.#builtIns.push({ name, value: JSON.parse(JSON.stringify(value)) });
  }

  /** Gives the file of the return value, if it could be written, and the built-ins' values that the script did not return. */
  end(ending: { state: "done"; value: unknown } | { state: "failed" | "stopped"; error?: string }): {
    file: string | undefined;
    notReturned: BuiltInValue[];
  } {
    const { run } = this;
    const done = ending.state === "done";
    const file = done
      ? run.folder.write(`${this.folder}/result.json`, portableJson(ending.value ?? null))
      : undefined;
    const notReturned: BuiltInValue[] = [];
    const called = this.#builtIns.map(({ name, value }, index): BuiltInValue => {
      if (done && isDeepStrictEqual(value, ending.value)) return { name, value, file };
      const path = `${this.folder}/${fileNameOf(name)}-${index + 1}.json`;
      notReturned.push({ name, value, file: run.folder.write(path, portableJson(value)) });
      return notReturned.at(-1)!;
    });
    // What a script makes of its reviews would repeat their findings.
    const own = this.#findingsIn(called.length === 0 && done ? [{ file, value: ending.value }] : called);
    if (own.length > 0) {
      const findings = joinFindings([...this.#otherReviews(), ...own]);
      run.records.add({ type: "findings", root: run.records.rootId, findings });
    }
    if (called.length > 0)
      this.update({ builtIns: called.map((one) => ({ name: one.name, file: one.file })) });
    this.update(done ? { state: "done", file } : ending, "now");
    run.refresh();
    // The reply to the caller names the report.
    run.report.flush();
    return { file, notReturned };
  }

  #findingsIn(values: readonly Partial<BuiltInValue>[]): Findings[] {
    return values.flatMap(
      ({ file, value }) => this.run.report.valueIn(file, value).presented?.findings ?? [],
    );
  }

  /** What the run's other reviews found, less those whose every task a later workflow has taken over. */
  #otherReviews(): Findings[] {
    const { run, attempts, members } = this.run.summary;
    return (run.workflows ?? []).flatMap(({ number, file, builtIns = [{ file }] }) => {
      const isOwn = ({ workflow }: MemberRow): boolean => workflow === number;
      const hadAgents = attempts.some((row) => isOwn(row) || row.earlierWorkflows?.includes(number));
      const isRedone = hadAgents && !members.some(isOwn);
      return isRedone ? [] : this.#findingsIn(builtIns.filter((one) => one.file));
    });
  }
}
