/** One root with its members and their runs. It indexes the members, and tells those who wait of each change. */
import { AccessProbe } from "../access/probe.ts";
import type { Config } from "../config.ts";
import { modelFor } from "../harness/routes.ts";
import { Changes } from "../harness/changes.ts";
import type { Agent } from "../harness/types.ts";
import { RecordWriter } from "../log/record-writer.ts";
import type { StoredRun } from "../log/run-fold.ts";
import type { Usage } from "../log/usage-fold.ts";
import { type Cause, isRecord, type MemberRow, NO_TOKENS, parseJson, type RunRow } from "../protocol.ts";
import { tasksLeftIn } from "../run/carried.ts";
import { folderOfRun } from "../run/folder.ts";
import { Run } from "../run/run.ts";
import { plain } from "../text/format.ts";
import { isMilestone, updateBudget, updateRecord } from "./bookkeeping.ts";
import type { Host } from "./host.ts";
import type { Kind } from "./kinds.ts";
import { MemberCopy } from "./member-copy.ts";
import { type Details, type MemberEvent, newState, restoredState } from "./member-state.ts";
import { Member, type MemberSpec } from "./member.ts";
import { Patches } from "./patches.ts";
import { Snapshots } from "./snapshots.ts";
import { Root, type TreeAgent } from "./tree-agent.ts";

export interface TreeEvent {
  readonly kind: "start" | "report" | "end";
  readonly member: Member;
  readonly body?: string;
  /** The id of the agent to which we have given this result. */
  readonly deliveredTo?: string;
}

/** An agent with the tree that it is in. */
export interface InTree<Self extends TreeAgent = TreeAgent> {
  readonly tree: AgentTree;
  readonly self: Self;
}

interface UnreadResult {
  /** Its member's row at the time. */
  readonly row: MemberRow;
  readonly text: string;
  readonly askedByPerson?: boolean;
}

export class AgentTree {
  readonly host: Host;
  readonly root: Root;
  readonly records: RecordWriter;
  readonly probe: AccessProbe;
  readonly snapshots: Snapshots;
  readonly patches: Patches = new Patches(this);
  readonly changes = new Changes<TreeEvent>(() => this.config.maxWaitMs);
  /** The text of each result that waits in an inbox, by the id of its message. */
  readonly #unread = new Map<string, UnreadResult>();
  readonly #byId = new Map<string, Member>();
  /** The children, by the `plain` form of their names. */
  readonly #children = new Map<string, Member>();
  readonly #unsettled = new Set<Member>();
  readonly #copies = new Map<Member, MemberCopy>();
  readonly #releaseTimers = new Map<Member, NodeJS.Timeout>();
  /** The registry's index of the agents that DSH holds. The tree keeps its own members' entries current. */
  readonly #residents: Map<string, InTree>;
  readonly #runs: Run[] = [];
  #phase: "open" | "stopping" | "stopped" = "open";
  #current: Run | undefined;
  /** What the runs before the current one have left unfinished, once a workflow has asked. */
  #tasksLeft: ReadonlyMap<string, RunRow> | undefined;
  #isRootInTurn: boolean;
  #renewals = 0;
  #order = 0;
  #tickets = 0;

  /** Takes over what the log knows of this root. */
  constructor(host: Host, agent: Agent, residents: Map<string, InTree>) {
    this.host = host;
    this.root = new Root(agent);
    this.records = new RecordWriter(host.harness, host.inboxes, agent);
    this.probe = new AccessProbe(agent, () => this.config);
    this.snapshots = new Snapshots(host, agent.id);
    this.#isRootInTurn = agent.status !== "idle";
    this.#residents = residents.set(agent.id, { tree: this, self: this.root });
    const { root, run, members, earlier } = host.stored.run(agent);
    if (run !== null) this.root.addNote("contextLost");
    // A fork has the records of another root.
    if (run !== null && root === agent.id) this.#restore([...earlier, { run, members }]);
  }

  /** A root that is not `open` makes no request. While `stopping`, notices of the ended members are yet to come. */
  get phase(): "open" | "stopping" | "stopped" {
    return this.#phase;
  }

  /** Every run of the session, oldest first. */
  get runs(): readonly Run[] {
    return this.#runs;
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

  /** Every child that the session has had, oldest first. */
  get children(): Member[] {
    return [...this.#children.values()];
  }

  /** A member or a workflow is at work. */
  get atWork(): boolean {
    return this.#current?.hasLiveWorkflow || this.#unsettled.values().some((member) => member.atWork);
  }

  /** Something is still to come from a member or a workflow, if only DSH's notice. */
  get unsettled(): boolean {
    return this.#current?.hasLiveWorkflow || this.#unsettled.size > 0;
  }

  member(id: string | undefined): Member | undefined {
    return this.#byId.get(id ?? "");
  }

  childNamed(path: string): Member | undefined {
    return this.#children.get(plain(path));
  }

  /** Only a member with `copy` access has one. */
  copyOf(member: Member): MemberCopy | undefined {
    return this.#copies.get(member);
  }

  keepUnread(messageId: string, result: UnreadResult | undefined): void {
    if (result) this.#unread.set(messageId, result);
    else this.#unread.delete(messageId);
  }

  unread(messageId: string): UnreadResult | undefined {
    return this.#unread.get(messageId);
  }

  unsettledBelow(agent: TreeAgent = this.root): Member[] {
    return [...this.#unsettled].filter((member) => member.isBelow(agent));
  }

  /** The members below an agent whose present or last task is in the latest run. */
  latestBelow(agent: TreeAgent): Member[] {
    const run = this.#runs.at(-1);
    return [...this.#byId.values()].filter((member) => member.run === run && member.isBelow(agent));
  }

  /** Since when the agent and all below it have been silent. Time that the provider keeps them waiting does not count. */
  silentSince(agent: TreeAgent): number {
    const members = [...this.#unsettled].filter((member) => member === agent || member.isBelow(agent));
    return members.reduce((since, member) => Math.max(since, member.excusedUntil?.() ?? 0), agent.heardAt);
  }

  markStopped(noticesDue: boolean): void {
    this.#phase = noticesDue ? "stopping" : "stopped";
    this.changes.emit();
  }

  liftStop(): void {
    this.#phase = "open";
    this.changes.emit();
  }

  setRootInTurn(isInTurn: boolean): void {
    this.#isRootInTurn = isInTurn;
    // Any other end of the turn has settled the answer by now.
    if (!isInTurn) this.settleAnswer({ code: "unload" });
    this.#current?.setRootInTurn(isInTurn);
  }

  /** Records whether the root's answer came, if one was due. */
  settleAnswer(answer: NonNullable<RunRow["answer"]>): void {
    this.#runs.at(-1)?.settleAnswer(answer);
  }

  /**
   * Call this at the start of a turn that resumes the last run. If only the root's answer is left, that run goes on
   * itself, with a new allowance. A child that is continued ties the next run to its own without this.
   */
  resumeLast(): void {
    const last = this.#runs.at(-1);
    const resume = this.#current ? undefined : last?.summary.resume;
    if (!last || !resume) return;
    if (resume.script) return this.openRun().carryOn(last.row);
    if (resume.children.length > 0) return;
    last.renewBudget();
    this.#makeCurrent(last).refresh();
  }

  /** Closes the current run, unless something of it is at work. The next member or workflow then opens a new one. */
  renew(): void {
    if (this.atWork) return;
    this.#current?.setRootInTurn(false);
    this.#current = undefined;
    this.#renewals += 1;
  }

  /** A request of the root counts only while the root is in a turn, and so not a compaction that the person asked for. */
  chargeRoot(usage: Usage): void {
    if (this.#isRootInTurn) this.#current?.budget.chargeRoot(usage);
  }

  /** Notes a limit on a run, and for the root's next step unless the root hears of it another way. */
  reachLimit(cause: Cause, isTold: boolean, run = this.#current): void {
    if (run?.addLimit(cause) && run === this.#current) this.root.addNote(`limit:${cause.code}`);
    if (isTold) this.root.dropNote(`limit:${cause.code}`);
  }

  /** Why a member of this kind, or a further task, may not start now. A limit that forbids it counts as reached. */
  refuseStart(kind: Kind | "task", isTold = false): Cause | undefined {
    const verdict = this.#current?.budget.mayStart(kind) ?? true;
    if (verdict === true) return undefined;
    this.reachLimit(verdict, isTold);
    return verdict;
  }

  /** Adds a member whose session does not exist yet, and counts it against the run's limits. */
  reserve(parent: TreeAgent, spec: MemberSpec, more: Partial<Details> = {}): Member {
    const run = this.openRun();
    const { kind, name, mode, access } = spec;
    const model = parent.agent ? modelFor(parent.agent, spec) : spec.model;
    const place = { id: "", parent: parent.id, order: (this.#order += 1) };
    const details = { ...place, kind, mode, name, model, access, tokens: NO_TOKENS, ...more };
    const member = this.#adopt(new Member(parent, spec, run, newState(details)));
    const left = more.task && this.#leftBefore(run).get(more.task);
    if (left) run.carryOn(left);
    if (!more.reused) run.budget.countStart(kind, 1);
    member.beginTask(run, (this.#tickets += 1), false);
    return member;
  }

  /** As `reserve`, for a member that goes on in the session that it had in an earlier workflow. */
  reserveAgain(member: Member, spec: MemberSpec, more: Partial<Details> = {}): Member {
    const run = this.openRun();
    const { id, workflow, earlierWorkflows = [] } = member.row;
    const history = {
      continued: true as const,
      earlierWorkflows: member.run === run && workflow ? [...earlierWorkflows, workflow] : undefined,
    };
    const details = { ...more, ...history, id, name: spec.name, mode: spec.mode };
    run.carryOn(member.run.row);
    run.budget.countStart(spec.kind, 1);
    member.reassign(spec).beginTask(run, (this.#tickets += 1), false, details);
    return member;
  }

  /**
   * Opens a task for a member that has none. A person's question belongs to the run that the member is in,
   * and is answered even if that run has spent its allowance. Any other task belongs to the current run.
   */
  beginTask(member: Member, askedBy: "agent" | "person" = "agent"): void {
    if (member.atWork) return;
    const isQuestion = askedBy === "person";
    const run = isQuestion && !member.run.isAbridged ? member.run : this.openRun();
    if (isQuestion && run.row.endedAt !== undefined) run.renewBudget();
    if (member.row.state !== "done") run.carryOn(member.run.row);
    member.beginTask(run, (this.#tickets += 1), isQuestion);
  }

  /** Returns the current run, which begins now if there is none. */
  openRun(): Run {
    if (this.#current) return this.#current;
    const { maxRunTokens, maxRunCost, runsDir } = this.host.config();
    const number = (this.#runs.at(-1)?.row.number ?? 0) + 1;
    const folder = folderOfRun(runsDir, this.root.id, number);
    const row = { number, startedAt: Date.now(), maxRunTokens, maxRunCost, folder };
    const run = this.#makeCurrent(this.#addRun({ run: row, members: [] }));
    for (const usage of this.host.stored.turnUsage(this.root.agent)) run.budget.chargeRoot(usage);
    return run;
  }

  dispose(): void {
    this.setRootInTurn(false);
    this.records.close();
    for (const run of this.#runs) run.close();
    for (const timer of this.#releaseTimers.values()) clearTimeout(timer);
    // The session may have been opened again by now, with a new tree.
    for (const [id, { tree }] of this.#residents) if (tree === this) this.#residents.delete(id);
  }

  #makeCurrent(run: Run): Run {
    this.#current = run;
    this.#tasksLeft = undefined;
    if (this.#isRootInTurn) {
      run.setRootInTurn(true);
      run.expectAnswer();
    }
    return run;
  }

  #leftBefore(current: Run): ReadonlyMap<string, RunRow> {
    return (this.#tasksLeft ??= tasksLeftIn(
      this.#runs.flatMap((run) => (run === current ? [] : run.summary)),
    ));
  }

  #addRun(stored: StoredRun): Run {
    const { config, harness, presenter } = this.host;
    const poolSize = (): number => harness.children.poolSize();
    const run = new Run({ config: config(), records: this.records, presenter, poolSize }, stored);
    this.#runs.push(run);
    return run;
  }

  #restore(stored: readonly StoredRun[]): void {
    const runs = stored.map((one) => this.#addRun(one));
    const last = new Map(runs.flatMap((run) => run.members.map((row) => [row.id, { row, run }] as const)));
    for (const { row, run } of last.values()) {
      const { kind, name, model, access, mode = kind === "child" ? "ultra" : "level" } = row;
      const parent = this.member(row.parent) ?? this.root;
      const member = new Member(parent, { kind, name, model, access, mode }, run, restoredState(row));
      this.copyOf(this.#adopt(member))?.recover();
      member.addNote("messagesDropped");
      this.#order = Math.max(this.#order, row.order);
    }
    this.root.addNote("messagesDropped");
    const latest = runs.at(-1)!;
    const { isComplete, unanswered, counts } = latest.summary;
    this.root.isReceiptDue = counts.interrupted > 0;
    // The plugin has been loaded again while the root still answers.
    if (unanswered?.code === "unload" && this.#isRootInTurn) latest.expectAnswer();
    // The report on disk is from before the run's end, unless the person has deleted it.
    const report = parseJson(latest.folder.read("report.json"));
    const wasCutShort = this.root.isReceiptDue || unanswered?.code === "restart";
    if (isRecord(report) && (wasCutShort || report.complete !== isComplete)) latest.report.changed("now");
  }

  #adopt(member: Member): Member {
    if (member.spec.kind === "child") this.#children.set(plain(member.name), member);
    this.#index(member);
    member.subscribe((event) => isMilestone(event) && this.#index(member));
    member.subscribe((event) => updateBudget(member, event));
    member.subscribe((event) => updateRecord(member, event));
    member.subscribe((event) => isMilestone(event) && this.#hear(member, event));
    if (member.spec.access === "copy") this.#copies.set(member, new MemberCopy(member, this));
    return member;
  }

  #index(member: Member): void {
    const { id } = member;
    // A workflow agent has a stand-in for its id until it gets its session.
    if (id !== "") this.#byId.set(id, member);
    if (member.resident) this.#residents.set(id, { tree: this, self: member });
    else this.#residents.delete(id);
    if (member.unsettled) this.#unsettled.add(member);
    else this.#unsettled.delete(member);
  }

  #hear(member: Member, event: MemberEvent): void {
    const { run, state } = member;
    this.#watchRelease(member);
    // After a Stop or a restart, no step of the root follows the last patch.
    if (event.type === "patchWritten" && run.row.endedAt !== undefined) void this.patches.refresh();
    if (event.type === "startUndone" && member.id === "") {
      // Nothing has been recorded of it, so it does not count, and its name is free again.
      run.budget.countStart(member.spec.kind, -1);
      this.#children.delete(plain(member.name));
    }
    if (["taskBegan", "taskEnded", "slotTaken"].includes(event.type)) member.showLife();
    if (event.type === "taskBegan") return this.changes.emit({ kind: "start", member });
    if (event.type !== "taskEnded" || member.id === "") return this.changes.emit();

    const { ending } = event;
    if (ending.state !== "done") member.addNote("messagesDropped");
    if (ending.state === "cut" && ending.cause) this.reachLimit(ending.cause, false, run);
    // A workflow's reply carries the receipt for its agents.
    if (member.traits.resultTo === "inbox") for (const above of member.ancestors()) above.isReceiptDue = true;
    this.changes.emit({ kind: "end", member, body: state.result, deliveredTo: state.deliveredTo });
  }

  /** A tool that ignores its signal can keep DSH from releasing a member. Nobody waits for that for ever. */
  #watchRelease(member: Member): void {
    clearTimeout(this.#releaseTimers.get(member));
    if (member.state.session !== "ending") return void this.#releaseTimers.delete(member);
    const giveUp = (): void =>
      this.unsettledBelow(member).length > 0 ? this.#watchRelease(member) : member.stopAwaitingRelease();
    this.#releaseTimers.set(member, setTimeout(giveUp, this.config.barrierDrainMs));
  }
}
