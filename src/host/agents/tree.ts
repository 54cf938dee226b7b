/** One root with its members and their runs. It records every change of a member, and tells those who wait. */
import type { Config } from "../config.ts";
import type { Agent } from "../harness/types.ts";
import type { Host } from "./host.ts";
import { type MemberRow, NO_TOKENS } from "../protocol.ts";
import { RecordWriter } from "../log/record-writer.ts";
import type { RunState, StoredRun } from "../log/run-fold.ts";
import { folderOfRun } from "../run/folder.ts";
import { plain } from "../text/format.ts";
import { type Details, reservedState, restoredState, rowOf, type State } from "./member-state.ts";
import { Member, type MemberSpec, specOf } from "./member.ts";
import { Run } from "../run/run.ts";
import { Root, type TreeAgent } from "./tree-agent.ts";

export interface TreeEvent {
  readonly kind: "start" | "report" | "end";
  readonly member: Member;
  readonly body?: string;
  /** The id of the agent to which we have given this result. */
  readonly deliveredTo?: string;
}

export class AgentTree {
  readonly host: Host;
  readonly root: Root;
  readonly records: RecordWriter;
  /** Every member that the session has had, by session id. */
  readonly members = new Map<string, Member>();
  /** The children, by the `plain` form of their names. */
  readonly named = new Map<string, Member>();
  readonly busy = new Set<Member>();
  /** The text of each result that waits in an inbox, and its member's row at the time, by message id. */
  readonly unread = new Map<
    string,
    { readonly row: MemberRow; readonly text: string; readonly askedByPerson?: boolean }
  >();
  /** These are called after every change, with the event if there is one. */
  readonly listeners = new Set<(event?: TreeEvent) => void>();
  /** The registry's index of the agents that DSH holds. The tree keeps its own members' entries current. */
  readonly #residents: Map<string, TreeAgent>;
  readonly #runs: Run[] = [];
  /** A root that is not `open` makes no request. While `stopping`, notices of the ended members are yet to come. */
  #phase: "open" | "stopping" | "stopped" = "open";
  #current: Run | undefined;
  #renewals = 0;
  #order = 0;
  #tickets = 0;

  /** Takes over what the log knows of this root. */
  constructor(host: Host, agent: Agent, residents: Map<string, TreeAgent>, stored: RunState) {
    this.host = host;
    this.root = new Root(this, agent);
    this.records = new RecordWriter(host.harness, agent);
    this.#residents = residents.set(agent.id, this.root);
    const { root, run, members, earlier } = stored;
    if (root === agent.id && run !== null) this.#restore([...earlier, { run, members }]);
    // A fork has the records of another root, and its roster says where that root's results are.
    else if (run !== null) this.root.owe("roster");
  }

  get phase(): "open" | "stopping" | "stopped" {
    return this.#phase;
  }

  /** Every run of the session, oldest first. */
  get runs(): readonly Run[] {
    return this.#runs;
  }

  /** The current or last run. */
  get run(): Run | undefined {
    return this.#runs.at(-1);
  }

  /** The run on the present allowance. There is none until its first member or workflow starts. */
  get current(): Run | undefined {
    return this.#current;
  }

  /** How many times the allowance has been renewed. */
  get renewals(): number {
    return this.#renewals;
  }

  get config(): Config {
    return this.#current?.config ?? this.host.config();
  }

  /** A member or a workflow is at work. */
  get atWork(): boolean {
    return this.#current?.hasLiveWorkflow || this.busy.values().some((member) => member.atWork);
  }

  /** Something is still to come from a member or a workflow, if only DSH's notice. */
  get unsettled(): boolean {
    return this.#current?.hasLiveWorkflow || this.busy.size > 0;
  }

  runNumbered(number: number | undefined): Run | undefined {
    return this.#runs.findLast(({ row }) => row.number === number);
  }

  busyBelow(agent: TreeAgent): Member[] {
    return [...this.busy].filter((member) => member.isBelow(agent));
  }

  markStopped(noticesDue: boolean): void {
    this.#phase = noticesDue ? "stopping" : "stopped";
  }

  liftStop(): void {
    this.#phase = "open";
    this.notify();
  }

  /** Closes the current run, unless something of it is at work. The next member or workflow then opens a new one. */
  renew(): void {
    if (this.atWork) return;
    const last = this.#current;
    this.#current = undefined;
    this.#renewals += 1;
    last?.refresh();
  }

  /** Adds a member whose session does not exist yet, and counts it against the run's limits. */
  reserve(parent: TreeAgent, spec: MemberSpec, details: Partial<Details> = {}): Member {
    const run = this.openRun();
    const kind = spec.resultTo === "inbox" ? "child" : "workflow";
    const { name, mode, access } = spec;
    const model = spec.model ?? parent.agent?.session.requestHeader()?.config.model;
    const row = {
      id: "",
      parent: parent.id,
      kind,
      mode,
      name,
      model,
      access,
      order: (this.#order += 1),
      tokens: NO_TOKENS,
    } as const;
    const member = new Member(parent, spec, run, reservedState({ ...row, ...details }, (this.#tickets += 1)));
    if (!details.reused) run.budget.countStart(member.row.kind, 1);
    this.memberChanged(member);
    return member;
  }

  /** Takes back a member whose start failed before anything was recorded. */
  rollBack(member: Member): void {
    member.run.members.delete(member);
    member.run.budget.countStart(member.row.kind, -1);
    member.apply({ type: "startUndone" });
    this.named.delete(plain(member.name));
  }

  /**
   * Opens a task for a member that has none. A person's question belongs to the run that the member is in,
   * and is answered even if that run has spent its allowance. Any other task belongs to the current run.
   */
  beginTask(member: Member, askedBy: "agent" | "person" = "agent"): void {
    if (member.atWork) return;
    const isRunAtWork = member.run === this.#current ? this.atWork : member.run.row.endedAt === undefined;
    const isQuestion = askedBy === "person";
    if (isQuestion && !isRunAtWork) member.run.renewAllowance();
    member.beginTask(isQuestion ? member.run : this.openRun(), (this.#tickets += 1), isQuestion);
  }

  /** Returns the current run, which begins now if there is none. */
  openRun(): Run {
    if (this.#current) return this.#current;
    const { maxRunTokens, maxRunCost, runsDir } = this.host.config();
    const number = (this.run?.row.number ?? 0) + 1;
    const folder = folderOfRun(runsDir, this.root.id, number);
    this.#current = new Run(this, { number, startedAt: Date.now(), maxRunTokens, maxRunCost, folder });
    this.#runs.push(this.#current);
    for (const usage of this.host.stored.turnUsage(this.root.agent)) this.#current.chargeRoot(usage);
    return this.#current;
  }

  /** A member calls this after each change of its state. `before` is left out for a new member. */
  memberChanged(member: Member, before?: State): void {
    const { run } = member;
    const { task, session, details, result, deliveredTo } = member.state;
    const listed = run.members.has(member);
    const sameName = details.id === before?.details.id && details.name === before.details.name;
    const sameCopy = details.nextPatch === before?.details.nextPatch;
    if (before && task.phase === before.task.phase && session === before.session && sameName && sameCopy) {
      const progressed = details !== before.details || member.row.tool !== rowOf(before).tool;
      if (progressed && listed) run.changed(member, "later");
      return;
    }
    // A workflow agent has a stand-in for its id until it gets its session.
    if (before && !sameName) this.members.delete(before.details.id);
    this.#index(member);
    const wasAtWork = before !== undefined && before.task.phase !== "ended";
    const ended = wasAtWork && task.phase === "ended" && listed;
    const began = !wasAtWork && member.atWork;
    if (before && before.task.phase !== "ended" && task.phase === "ended")
      run.budget.leave(before.task.ticket);
    // A script may ask for any number of agents, so nothing is kept back for those that it has queued.
    if (began && task.phase !== "ended") run.budget.join(task.ticket, details.kind !== "workflow");
    if (began || ended || task.phase === "running") member.showLife();
    if (ended) {
      if (task.state !== "done") member.owe("droppedMessages");
      if (task.state === "cut" && task.cause) run.budget.hit(task.cause);
      // A workflow's result carries the receipt for its agents.
      if (member.spec.resultTo === "inbox") for (const above of member.ancestors()) above.owe("receipt");
    }
    // DSH's release of a member shows in no row.
    if (member.atWork || wasAtWork || session === "absent") run.changed(listed ? member : undefined, "now");
    run.refresh();
    const event: TreeEvent = ended
      ? { kind: "end", member, body: result, deliveredTo }
      : { kind: "start", member };
    this.notify(began || ended ? event : undefined);
  }

  notify(event?: TreeEvent): void {
    for (const listener of this.listeners) listener(event);
  }

  dispose(): void {
    this.root.setInTurn(false);
    this.records.close();
    for (const run of this.#runs) run.close();
    for (const member of this.members.values()) member.dispose();
    this.listeners.clear();
    // The session may have been opened again by now, with a new tree.
    for (const [id, { tree }] of this.#residents) if (tree === this) this.#residents.delete(id);
  }

  #restore(runs: readonly StoredRun[]): void {
    const lastRows = new Map(runs.flatMap(({ members }) => members.map((row) => [row.id, row] as const)));
    const isLast = (row: MemberRow): boolean => lastRows.get(row.id) === row;
    const runOf = new Map<MemberRow, Run>();
    for (const { run: row, members } of runs) {
      const run = new Run(
        this,
        row,
        members.filter((member) => !isLast(member)),
      );
      this.#runs.push(run);
      for (const member of members) runOf.set(member, run);
    }
    for (const row of lastRows.values()) {
      const member = new Member(
        this.members.get(row.parent) ?? this.root,
        specOf(row),
        runOf.get(row)!,
        restoredState(row),
      );
      member.owe("droppedMessages");
      this.#index(member);
      member.copy?.recover();
      this.#order = Math.max(this.#order, row.order);
    }
    this.root.owe("droppedMessages");
    this.root.owe("roster");
    if (!this.run?.rows.some(({ state }) => state === "interrupted")) return;
    this.root.owe("receipt");
    // The report on disk still has those members at work, unless the person has deleted it.
    if (this.run.folder.read("report.json") !== undefined) this.run.report.changed("now");
  }

  #index(member: Member): void {
    const { id, name, spec } = member;
    if (id !== "") this.members.set(id, member);
    if (spec.resultTo === "inbox") this.named.set(plain(name), member);
    if (member.resident) this.#residents.set(id, member);
    else this.#residents.delete(id);
    if (member.busy) this.busy.add(member);
    else this.busy.delete(member);
  }
}
