/** One workflow as a part of a run: its row, and its script, arguments and return value in the run folder. */
import type { Findings, MemberRow, WorkflowRow } from "../protocol.ts";
import { portableJson } from "../text/format.ts";
import { joinFindings } from "./findings.ts";
import { fileNameOf } from "./folder.ts";
import type { Run } from "./run.ts";
import { type Summary, summarize } from "./summary.ts";

export class RunWorkflow {
  readonly run: Run;
  readonly number: number;
  /** Its own folder, relative to the run's. */
  readonly folder: string;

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

  /** Returns the file that holds the return value, if there is one and it could be written. */
  end(
    ending: { state: "done"; value: unknown } | { state: "failed" | "stopped"; error?: string },
  ): string | undefined {
    const { run } = this;
    const done = ending.state === "done";
    const file = done
      ? run.folder.write(`${this.folder}/result.json`, portableJson(ending.value ?? null))
      : undefined;
    const own = done && run.report.valueIn(file, ending.value).presented?.findings;
    if (own) {
      const findings = joinFindings([...this.#otherReviews(), own]);
      run.records.add({ type: "findings", root: run.records.rootId, findings });
    }
    this.update(done ? { state: "done", file } : ending, "now");
    run.refresh();
    // The reply to the caller names the report.
    run.report.flush();
    return file;
  }

  /** What the run's other reviews found, less those whose every task a later workflow has taken over. */
  #otherReviews(): Findings[] {
    const { run, attempts, members } = this.run.summary;
    return (run.workflows ?? []).flatMap(({ number, file }) => {
      const isOwn = ({ workflow }: MemberRow): boolean => workflow === number;
      const isRedone = attempts.some(isOwn) && !members.some(isOwn);
      return (file && !isRedone && this.run.report.valueIn(file).presented?.findings) || [];
    });
  }
}
