/** One root with its members and their run. It records every change of a member, and tells those who wait. */
import type { Config } from "../config.ts";
import type { Agent } from "../harness/types.ts";
import type { Host } from "../host.ts";
import { type MemberRow, NO_TOKENS } from "../protocol.ts";
import { Journal } from "../store/journal.ts";
import type { RunState } from "../store/run-fold.ts";
import { plain } from "../text.ts";
import { reservedState, restoredState, rowOf, type State } from "./member-state.ts";
import { Member, type MemberSpec } from "./member.ts";
import { Run } from "./run.ts";
import { Root, type TreeAgent } from "./tree-agent.ts";

export interface TreeEvent {
  readonly kind: "start" | "report" | "end";
  readonly member: Member;
  readonly body?: string;
  /** The id of the agent to which we have given this result whole. */
  readonly deliveredTo?: string;
}

export class AgentTree {
  readonly host: Host;
  readonly root: Root;
  readonly journal: Journal;
  /** Every child of the session, and the workflow agents of the latest run, by session id. */
  readonly members = new Map<string, Member>();
  /** The children, by the `plain` form of their names. */
  readonly named = new Map<string, Member>();
  readonly busy = new Set<Member>();
  /** What each unread notice of DSH's is about, by message id. Its member may have a new task by then. */
  readonly notices = new Map<string, { readonly row: MemberRow; readonly delivered: boolean }>();
  /** These are called after every change, with the event if there is one. */
  readonly listeners = new Set<(event?: TreeEvent) => void>();
  /** The registry's index of the agents that DSH holds. The tree keeps its own members' entries current. */
  readonly #residents: Map<string, TreeAgent>;
  /** A root that is not `open` makes no request. While `stopping`, notices of the ended members are yet to come. */
  #phase: "open" | "stopping" | "stopped" = "open";
  #run: Run | undefined;
  #current: Run | undefined;
  #renewals = 0;
  #workflows = 0;
  #order = 0;
  #tickets = 0;

  /** Takes over what the log knows of this root. */
  constructor(host: Host, agent: Agent, residents: Map<string, TreeAgent>, stored: RunState) {
    this.host = host;
    this.root = new Root(this, agent);
    this.journal = new Journal(host.harness, agent);
    this.#residents = residents.set(agent.id, this.root);
    const { root, run, members, earlier } = stored;
    if (root !== agent.id || run === null) return;

    this.#run = new Run(run, host.config(), () => {});
    for (const row of new Map([...earlier.flat(), ...members].map((last) => [last.id, last])).values()) {
      const spec = {
        name: row.name,
        resultTo: row.kind === "child" ? "inbox" : "caller",
        mode: "ultra",
      } as const;
      const member = new Member(this.members.get(row.parent) ?? this.root, spec, restoredState(row));
      member.owe("droppedMessages");
      this.#index(member);
      this.#order = Math.max(this.#order, row.order);
    }
    for (const { id } of members) this.#run.members.add(this.members.get(id)!);
    this.root.owe("droppedMessages");
    this.root.owe("roster");
    if (members.some(({ state }) => state === "interrupted")) this.root.owe("receipt");
  }

  get phase(): "open" | "stopping" | "stopped" {
    return this.#phase;
  }

  /** The current or last run. */
  get run(): Run | undefined {
    return this.#run;
  }

  /** The run on the present allowance. There is none until its first member starts. */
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

  get atWork(): boolean {
    return this.#workflows > 0 || this.busy.values().some((member) => member.atWork);
  }

  /** Something is still to come from a member or a workflow, if only DSH's notice. */
  get unsettled(): boolean {
    return this.#workflows > 0 || this.busy.size > 0;
  }

  busyBelow(agent: TreeAgent): Member[] {
    return [...this.busy].filter((member) => member.isBelow(agent));
  }

  markStopped(noticesDue: boolean): void {
    this.#phase = noticesDue ? "stopping" : "stopped";
  }

  /** Only a person's message to the root lifts a Stop. A message to a child does not. */
  personWrote(to: TreeAgent): void {
    if (to === this.root) this.#phase = "open";
    this.notify();
    if (this.atWork) return;
    this.#current?.throttle.resume();
    this.#current = undefined;
    this.#renewals += 1;
  }

  /** Keeps the run at work between the agents of a workflow. Returns the function that ends this. */
  holdOpen(): () => void {
    this.#workflows += 1;
    return () => {
      this.#workflows -= 1;
      this.#runChanged();
    };
  }

  /** Adds a member whose session does not exist yet, and counts it against the run's limits. */
  reserve(parent: TreeAgent, spec: MemberSpec): Member {
    const kind = spec.resultTo === "inbox" ? "child" : "workflow";
    const order = (this.#order += 1);
    const details = { id: "", parent: parent.id, kind, name: spec.name, order, tokens: NO_TOKENS } as const;
    const member = new Member(parent, spec, reservedState(details, (this.#tickets += 1)));
    this.openRun().add(member);
    this.memberChanged(member);
    return member;
  }

  /** Takes back a child whose start failed before anything was recorded. */
  rollBack(member: Member): void {
    this.#run?.remove(member);
    member.apply({ type: "startUndone" });
    this.named.delete(plain(member.name));
  }

  /** Opens a task for a member that has none. */
  beginTask(member: Member): void {
    if (member.atWork) return;
    const { members } = this.openRun();
    const newRun = !members.has(member);
    members.add(member);
    member.apply({ type: "taskBegan", ticket: (this.#tickets += 1), newRun });
  }

  /** Returns the current run, which begins now if there is none. */
  openRun(): Run {
    if (this.#current) return this.#current;
    for (const member of this.#run?.members ?? []) {
      if (member.spec.resultTo === "caller" && !member.resident) this.members.delete(member.id);
    }
    const config = this.host.config();
    const number = (this.#run?.row.number ?? 0) + 1;
    const row = { number, startedAt: Date.now(), maxRunTokens: config.maxRunTokens };
    // The pending records belong to the last run, and its members' rows must be read before they change.
    this.journal.flush();
    return (this.#run = this.#current = new Run(row, config, () => this.#runChanged()));
  }

  /** A member calls this after each change of its state. `before` is left out for a new member. */
  memberChanged(member: Member, before?: State): void {
    const { task, session, details, result, deliveredTo } = member.state;
    const sameName = details.id === before?.details.id && details.name === before.details.name;
    if (before && task.phase === before.task.phase && session === before.session && sameName) {
      const progressed = details !== before.details || member.row.tool !== rowOf(before).tool;
      if (progressed && this.#run?.members.has(member)) this.journal.changed(this.#run, member, "later");
      return;
    }
    this.#index(member);
    const wasAtWork = before !== undefined && before.task.phase !== "ended";
    const ended = wasAtWork && task.phase === "ended" && this.#run?.members.has(member);
    const began = !wasAtWork && member.atWork;
    if (began || ended || task.phase === "running") member.showLife();
    if (ended) {
      if (task.state !== "done") member.owe("droppedMessages");
      if (task.state === "cut" && task.cause) this.#run?.allowance.hit(task.cause);
      // A workflow's result carries the receipt for its agents.
      if (member.spec.resultTo === "inbox") for (const above of member.ancestors()) above.owe("receipt");
    }
    const event: TreeEvent = ended
      ? { kind: "end", member, body: result, deliveredTo }
      : { kind: "start", member };
    this.#runChanged(member, began || ended ? event : undefined);
  }

  notify(event?: TreeEvent): void {
    for (const listener of this.listeners) listener(event);
  }

  dispose(): void {
    this.journal.close();
    this.#current?.throttle.resume();
    for (const member of this.members.values()) member.dispose();
    this.listeners.clear();
    // The session may have been opened again by now, with a new tree.
    for (const [id, { tree }] of this.#residents) if (tree === this) this.#residents.delete(id);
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

  #runChanged(member?: Member, event?: TreeEvent): void {
    const run = this.#run;
    const listed = member && run?.members.has(member) ? member : undefined;
    this.#current?.setAtWork(this.atWork);
    if (run && (listed || run === this.#current)) this.journal.changed(run, listed, "now");
    this.notify(event);
  }
}
