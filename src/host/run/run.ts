/** The work that is done on one allowance. A run keeps the settings that it began with, and records its own changes. */
import { Budget } from "../budget/budget.ts";
import { Ledger } from "../budget/ledger.ts";
import { Prices } from "../budget/prices.ts";
import { Slots } from "../budget/slots.ts";
import type { Config } from "../config.ts";
import { type MemberRow, REPORT_FILE, type RunRow, type Tokens } from "../protocol.ts";
import { folderOfRun, RunFolder } from "./folder.ts";
import type { Usage } from "../log/usage-fold.ts";
import type { AgentTree } from "../agents/tree.ts";
import type { Member } from "../agents/member.ts";
import { Report } from "./report.ts";

/** The time of a crash is not logged, so a live run logs that it is alive: after this share of its age, or a second. */
const HEARTBEAT_SHARE = 0.05;

export class Run {
  readonly tree: AgentTree;
  readonly config: Config;
  readonly slots: Slots;
  readonly folder: RunFolder;
  readonly report = new Report(this);
  readonly members = new Set<Member>();
  /** The last rows here of the members that have gone on to a later run. */
  readonly #movedOn: MemberRow[];
  readonly #workflowSlots = new Slots(1);
  readonly #ledger: Ledger;
  #budget: Budget;
  #row: RunRow;
  #heartbeat: NodeJS.Timeout | undefined;

  constructor(tree: AgentTree, row: RunRow, movedOn: readonly MemberRow[] = []) {
    const config = tree.host.config();
    const folder = row.folder ?? folderOfRun(config.runsDir, tree.root.id, row.number);
    this.tree = tree;
    this.config = config;
    this.#row = row;
    this.#movedOn = [...movedOn];
    this.slots = new Slots(config.maxConcurrentSubagents);
    this.#ledger = new Ledger(
      new Prices((row.maxRunCost ?? config.maxRunCost).currency, config.prices),
      row.cost,
    );
    this.#budget = this.#newAllowance();
    this.folder = new RunFolder(folder, (folderError) => {
      if (this.#row.folderError === undefined) this.update({ folderError });
    });
  }

  get row(): RunRow {
    return this.#row;
  }

  get budget(): Budget {
    return this.#budget;
  }

  /** Workflow agents have slots of their own: no more than DSH's pool holds, which the person can change at any time. */
  get workflowSlots(): Slots {
    const pool = this.tree.host.harness.children.poolSize();
    this.#workflowSlots.resize(Math.min(this.config.maxConcurrentWorkflowAgents, pool));
    return this.#workflowSlots;
  }

  /** Every member's row, in spawn order. */
  get rows(): MemberRow[] {
    return [...this.#movedOn, ...this.members.values().map(({ row }) => row)].toSorted(
      (a, b) => a.order - b.order,
    );
  }

  get reportPath(): string {
    return this.folder.pathOf(REPORT_FILE);
  }

  get hasLiveWorkflow(): boolean {
    return this.#row.workflows?.some(({ state }) => state === "running") ?? false;
  }

  /** Gives a run that has ended the means to answer a person's question to one of its members. */
  renewAllowance(): void {
    this.#budget = this.#newAllowance();
  }

  /** `ticket` is that of the member's task, and is left out for a request that is no step. */
  chargeMember(
    ticket: number | undefined,
    model: string,
    tokens: Tokens | undefined,
    isAnswer: boolean,
  ): void {
    if (tokens) this.#book(model, tokens);
    this.#budget.settle(ticket, model, tokens, isAnswer);
  }

  chargeRoot({ model, tokens, isStep }: Usage): void {
    this.#book(model, tokens);
    this.#budget.chargeRoot(model, tokens, isStep);
  }

  showPause(pausedUntil: number | undefined): void {
    if (pausedUntil !== this.#row.pausedUntil && this.#row.endedAt === undefined)
      this.update({ pausedUntil });
  }

  /** Keeps the member's present row, because its next task belongs to another run. */
  letGo(member: Member): void {
    this.tree.records.flush();
    if (this.members.delete(member)) this.#movedOn.push(member.row);
  }

  /** Changes the run's row. What changes with every step is recorded `later`. */
  update(patch: Partial<RunRow>, when: "now" | "later" = "now"): void {
    this.#row = { ...this.#row, ...patch };
    this.changed(undefined, when);
  }

  /** Records the run, and the member if one is given, in the log and in the report. */
  changed(member: Member | undefined, when: "now" | "later"): void {
    this.tree.records.changed(this, member, when);
    this.report.changed(when);
  }

  /** Ends the run when nothing of it is at work any more, and opens it again when something is. */
  refresh(): void {
    const { busy, current, root } = this.tree;
    const atWork =
      this.hasLiveWorkflow ||
      (current === this && root.inTurn) ||
      busy.values().some((member) => member.run === this && member.atWork);
    const { startedAt, endedAt } = this.#row;
    if (atWork && endedAt !== undefined) {
      this.update({ startedAt: startedAt + Date.now() - endedAt, endedAt: undefined, dismissed: undefined });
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

  #newAllowance(): Budget {
    return new Budget(this.config, (cause) => {
      const { limits = [] } = this.#row;
      if (!limits.some(({ code }) => code === cause.code)) this.update({ limits: [...limits, cause] });
    });
  }

  /** A run from format 1 has no account of its root, so it never gets a cost. */
  #book(model: string, tokens: Tokens): void {
    if (this.#row.maxRunCost === undefined) return;
    this.#ledger.add(model, tokens);
    // A request that was cancelled can be reported after the run has ended.
    this.update({ cost: this.#ledger.cost }, this.#row.endedAt === undefined ? "later" : "now");
  }

  #nextHeartbeat(): NodeJS.Timeout {
    const beat = (): void => {
      this.changed(undefined, "now");
      this.#heartbeat = this.#nextHeartbeat();
    };
    return setTimeout(beat, Math.max(1_000, (Date.now() - this.#row.startedAt) * HEARTBEAT_SHARE)).unref();
  }
}
