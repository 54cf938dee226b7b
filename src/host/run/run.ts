/** The work that is done on one allowance. A run keeps the settings that it began with, and records its own changes. */
import { Budget } from "../budget/budget.ts";
import { Slots } from "../budget/slots.ts";
import type { Config } from "../config.ts";
import type { RecordWriter, Urgency } from "../log/record-writer.ts";
import type { StoredRun } from "../log/run-fold.ts";
import { type Cause, isAtWork, type MemberRow, REPORT_FILE, type RunRow } from "../protocol.ts";
import { resumesWith } from "./carried.ts";
import { folderOfRun, RunFolder } from "./folder.ts";
import type { Presenter } from "./presenter.ts";
import { Report } from "./report.ts";
import { type Summary, summarize } from "./summary.ts";

/** The time of a crash is not logged, so a live run logs that it is alive: after this share of its age, or a second. */
const HEARTBEAT_SHARE = 0.05;
/** Up to this many members, the report is cheap enough to write whenever one of them ends. */
const SMALL_RUN = 20;
const MAX_REFUSED = 100;
/** Nothing can be logged at a crash, so this stands in the row for as long as the answer is awaited. */
const ANSWER_AWAITED = { answer: { code: "restart" } } as const;

export interface RunContext {
  readonly config: Config;
  readonly records: RecordWriter;
  readonly presenter: Presenter;
  /** How many members DSH keeps alive for one root. The person can change that at any time. */
  readonly poolSize: () => number;
}

export class Run {
  readonly config: Config;
  readonly records: RecordWriter;
  readonly folder: RunFolder;
  readonly report: Report;
  /** The log's fold has dropped some of its rows, so it must not be changed and written again. */
  readonly isAbridged: boolean;
  readonly #poolSize: () => number;
  readonly #slots = { children: new Slots(1), workflow: new Slots(1) };
  /** By spawn order. A member that goes on to a later run leaves its last row here. */
  readonly #members: Map<number, MemberRow>;
  readonly #atWork = new Set<number>();
  #row: RunRow;
  #budget: Budget;
  #isRootInTurn = false;
  #isAnswerDue = false;
  #heartbeat: NodeJS.Timeout | undefined;

  constructor({ config, records, presenter, poolSize }: RunContext, stored: StoredRun) {
    const { run: row, members, isAbridged = false } = stored;
    this.isAbridged = isAbridged;
    this.#poolSize = poolSize;
    this.config = config;
    this.records = records;
    this.#row = row;
    this.#members = new Map(members.map((member) => [member.order, member]));
    this.#budget = new Budget(config, row, () => this.#recordCost());
    const folder = row.folder ?? folderOfRun(config.runsDir, records.rootId, row.number);
    this.folder = new RunFolder(folder, (folderError) => {
      if (this.#row.folderError === undefined) this.update({ folderError });
    });
    this.report = new Report(this.folder, config, presenter, () => this.summary);
  }

  get row(): RunRow {
    return this.#row;
  }

  get budget(): Budget {
    return this.#budget;
  }

  /** Every member's row, in spawn order. */
  get members(): MemberRow[] {
    return [...this.#members.values()].sort((a, b) => a.order - b.order);
  }

  get summary(): Summary {
    return summarize({ run: this.#row, members: this.members });
  }

  get reportPath(): string {
    return this.folder.pathOf(REPORT_FILE);
  }

  get hasLiveWorkflow(): boolean {
    return this.#row.workflows?.some(({ state }) => state === "running") ?? false;
  }

  /** More members are at work than there are slots for children. */
  get isShortOfSlots(): boolean {
    return this.#atWork.size > this.config.maxConcurrentSubagents;
  }

  /** Workflow agents have slots of their own, and no more than DSH's pool holds. */
  slots(of: "children" | "workflow"): Slots {
    const { maxConcurrentSubagents, maxConcurrentWorkflowAgents } = this.config;
    const size =
      of === "children" ? maxConcurrentSubagents : Math.min(maxConcurrentWorkflowAgents, this.#poolSize());
    this.#slots[of].resize(size);
    return this.#slots[of];
  }

  /** Gives a run that has ended the means to answer a person's question to one of its members. */
  renewBudget(): void {
    this.#budget = new Budget(this.config, this.#row, () => this.#recordCost());
  }

  /** Returns false if the run had reached this limit before. */
  addLimit({ code }: Cause): boolean {
    const { limits = [] } = this.#row;
    const isNew = !limits.some((limit) => limit.code === code);
    if (isNew) this.update({ limits: [...limits, { code }] });
    return isNew;
  }

  /** A limit has kept a child from starting. */
  addRefused(name: string, { code }: Cause): void {
    const { refused = [] } = this.#row;
    if (refused.length < MAX_REFUSED && !refused.some((one) => one.name === name))
      this.update({ refused: [...refused, { name, code }] });
  }

  /** This run takes up work that an earlier one left unfinished, and with it that run's gate. */
  carryOn(earlier: RunRow): void {
    const { number, resumes, failOn = earlier.failOn } = this.#row;
    if (earlier.number !== number && !resumes?.some(({ run }) => run === earlier.number))
      this.update({ resumes: resumesWith(this.#row, earlier), ...(failOn && { failOn }) });
  }

  /** The root is in a turn that has to end with its answer. */
  expectAnswer(): void {
    if (!this.#isAnswerDue && this.#row.endedAt === undefined) this.update(ANSWER_AWAITED);
    this.#isAnswerDue = true;
  }

  /** Only the first call for an answer that is due counts, since one end of a turn is heard of in several ways. */
  settleAnswer(answer: NonNullable<RunRow["answer"]>): void {
    if (!this.#isAnswerDue) return;
    this.#isAnswerDue = false;
    this.update({ answer });
  }

  showPause(pausedUntil: number | undefined): void {
    if (pausedUntil !== this.#row.pausedUntil && this.#row.endedAt === undefined)
      this.update({ pausedUntil });
  }

  /** The current run lasts for as long as the root's turn, which may start more members. */
  setRootInTurn(isInTurn: boolean): void {
    this.#isRootInTurn = isInTurn;
    if (!isInTurn) this.refresh();
  }

  /** Changes the run's row. */
  update(patch: Partial<RunRow>, when: Urgency = "now"): void {
    this.#row = { ...this.#row, ...patch };
    this.#record(undefined, when);
  }

  /** A member that has no id yet is listed only while it is at work, since its start may still be taken back. */
  updateMember(row: MemberRow, when: Urgency): void {
    if (isAtWork(row.state)) this.#atWork.add(row.order);
    else this.#atWork.delete(row.order);
    if (row.id !== "") this.#members.set(row.order, row);
    this.#record(row.id === "" ? undefined : row, when);
    if (when === "now") this.refresh();
  }

  /** Ends the run when nothing of it is at work any more, and opens it again when something is. */
  refresh(): void {
    const atWork = this.hasLiveWorkflow || this.#isRootInTurn || this.#atWork.size > 0;
    const { startedAt, endedAt } = this.#row;
    if (atWork && endedAt !== undefined) {
      this.update({
        startedAt: startedAt + Date.now() - endedAt,
        endedAt: undefined,
        dismissed: undefined,
        ...(this.#isAnswerDue && ANSWER_AWAITED),
      });
    }
    if (atWork) this.#heartbeat ??= this.#nextHeartbeat();
    if (atWork || endedAt !== undefined) return;
    this.update({ endedAt: Date.now(), pausedUntil: undefined });
    this.close();
  }

  /** Stops the timers, and brings the report up to date. */
  close(): void {
    clearTimeout(this.#heartbeat);
    this.#heartbeat = undefined;
    this.report.flush();
  }

  #record(member: MemberRow | undefined, when: Urgency): void {
    this.records.changed(this.#row, member, when, this.#members.size);
    const hasNewResult = member !== undefined && !isAtWork(member.state) && this.#members.size <= SMALL_RUN;
    this.report.changed(hasNewResult || this.#row.endedAt !== undefined ? when : "later");
  }

  /** A run from format 1 has no account of its root, so it never gets a cost. */
  #recordCost(): void {
    if (this.#row.maxRunCost === undefined) return;
    // A request that was cancelled can be reported after the run has ended.
    this.update({ cost: this.#budget.cost }, this.#row.endedAt === undefined ? "later" : "now");
  }

  #nextHeartbeat(): NodeJS.Timeout {
    const beat = (): void => {
      this.update({});
      this.#heartbeat = this.#nextHeartbeat();
    };
    return setTimeout(beat, Math.max(1_000, (Date.now() - this.#row.startedAt) * HEARTBEAT_SHARE)).unref();
  }
}
