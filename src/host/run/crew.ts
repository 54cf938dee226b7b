import type { Config } from "../config.ts";
import type { Agent } from "../harness/types.ts";
import { type MemberRow, NO_TOKENS } from "../protocol.ts";
import { plain } from "../text.ts";
import type { KeptResult, RunState } from "./fold.ts";
import type { Journal } from "./journal.ts";
import { Member, Node, type Verdict } from "./member.ts";
import { Run } from "./run.ts";

export interface CrewEvent {
  readonly kind: "start" | "report" | "end";
  readonly member: Member;
  readonly body?: string;
  /** Who has been given this result whole, other than by DSH. */
  readonly handedTo?: Node;
}

/** Parents that resume go before all work that has yet to start. */
const RESUMED = 1;

/** One root's members and the account of their work. Every change of a member's state goes through here. */
export class Crew {
  readonly root = new Node();
  readonly agent: Agent;
  readonly journal: Journal;
  /** Every child of the session, and the workflow agents of the latest run. */
  readonly members = new Map<string, Member>();
  /** Children by `plain` name. */
  readonly named = new Map<string, Member>();
  readonly busy = new Set<Member>();
  /** What each unread notice of DSH's is about, by message id. Its member may have a new task by then. */
  readonly notices = new Map<string, { readonly row: MemberRow; readonly handed: boolean }>();
  /** Called after every change, with the event if there is one. */
  readonly listeners = new Set<(event?: CrewEvent) => void>();
  /** The current or last run. */
  run: Run | undefined;
  /** Counts the allowances. */
  allowance = 0;
  /** The root makes no request until a person writes to it. */
  stopped = false;
  /** A stop has ended members whose notices must not wake the root. */
  hushDue = false;
  rosterDue = false;
  /** Workflow results that a restart kept from the root. */
  kept: readonly KeptResult[] = [];
  readonly #settings: () => Config;
  #current: Run | undefined;
  #workflows = 0;
  #order = 0;
  #tickets = 0;

  constructor(agent: Agent, journal: Journal, settings: () => Config) {
    this.agent = this.root.agent = agent;
    this.journal = journal;
    this.#settings = settings;
  }

  /** The run on the present allowance. There is none until its first member starts. */
  get current(): Run | undefined {
    return this.#current;
  }

  get config(): Config {
    return this.#current?.config ?? this.#settings();
  }

  get atWork(): boolean {
    return this.#workflows > 0 || this.busy.values().some((member) => member.atWork);
  }

  /** Something is still to come from a member or a workflow, if only DSH's notice. */
  get unsettled(): boolean {
    return this.#workflows > 0 || this.busy.size > 0;
  }

  busyBelow(node: Node): Member[] {
    return [...this.busy].filter((member) => member.isBelow(node));
  }

  /** Takes over what the log knows. Nobody is at work: the fold has seen to that. */
  restore({ run, members, earlier }: RunState): void {
    if (run === null) return;
    this.run = new Run(run, this.#settings(), () => {});
    for (const row of [...earlier.flat(), ...members]) {
      const member =
        this.members.get(row.id) ?? new Member(this.members.get(row.parent) ?? this.root, row, true);
      member.row = row;
      member.mayHaveDropped = true;
      this.#index(member);
      this.#order = Math.max(this.#order, row.order);
    }
    for (const { id } of members) this.run.members.add(this.members.get(id)!);
    this.root.mayHaveDropped = true;
    this.root.untold = members.some(({ state }) => state === "interrupted");
    this.rosterDue = true;
  }

  /** A word to a child is no leave for the root, which can write, to go on after a stop. */
  personWrote(to: Node): void {
    if (to === this.root) this.stopped = this.hushDue = false;
    this.notify();
    if (this.atWork) return;
    this.#current?.throttle.resume();
    this.#current = undefined;
    this.allowance += 1;
  }

  /** A workflow call keeps the run at work between its agents. Returns the end of that. */
  holdOpen(): () => void {
    this.#workflows += 1;
    return () => {
      this.#workflows -= 1;
      this.#changed();
    };
  }

  /** Adds a member whose session does not exist yet. */
  enlist(parent: Node, kind: MemberRow["kind"], name: string, ultra: boolean): Member {
    const order = (this.#order += 1);
    const row = { id: "", parent: parent.agent?.id ?? "", kind, name, order, tokens: NO_TOKENS };
    const member = new Member(parent, { ...row, state: "interrupted", absent: true }, ultra);
    this.#index(member);
    this.begin(member);
    this.#open().started[kind] += 1;
    return member;
  }

  /** Takes back a child whose start failed before anything was recorded. */
  strike(member: Member): void {
    const { run } = this;
    if (run?.members.delete(member)) run.started.child -= 1;
    member.row = { ...member.row, state: "failed" };
    member.live = false;
    this.named.delete(plain(member.row.name));
    this.#changed(member);
  }

  reserve(member: Member, id: string): void {
    this.update(member, { id });
    this.#index(member);
  }

  attach(member: Member, agent: Agent): void {
    Object.assign(member, { agent, live: true, stuck: false });
    const { absent: _, ...row } = member.row;
    member.row = row;
    this.reserve(member, agent.id);
    // A resumed child is at work only once its message is in.
    if (!member.atWork) this.#awaitRelease(member);
  }

  /** Opens a task for a member that has none. */
  begin(member: Member): void {
    const run = this.#open();
    const { cause: _cause, startedAt: _start, endedAt: _end, ...row } = member.row;
    member.row = { ...row, state: "queued", tokens: run.members.has(member) ? row.tokens : NO_TOKENS };
    run.members.add(member);
    this.#disarm(member);
    Object.assign(member, { opened: false, steps: 0, verdict: undefined, result: "", retries: 0 });
    member.ticket = this.#tickets += 1;
    member.showLife();
    this.#changed(member, { kind: "start", member });
  }

  /** Makes sure that a child holds a slot or is in line for one. Workflow agents keep DSH's own width. */
  claimSlot(member: Member): void {
    if ((member.seat && !member.seat.released) || !member.atWork) return;
    const start = (): void => {
      member.showLife();
      this.update(member, { state: "running", startedAt: member.row.startedAt ?? Date.now() });
    };
    if (member.row.kind === "workflow") return member.row.state === "running" ? undefined : start();
    const resumed = member.row.state === "waiting";

    member.seat = this.#open().slots.take(resumed ? RESUMED : -member.ticket, start);
    if (resumed && !member.seat.held) this.update(member, { state: "queued" });
  }

  /** A member that waits for others gives up its slot, or a full house of parents would wait for ever. */
  standBy(node: Node): void {
    if (!(node instanceof Member) || !node.atWork) return;
    this.#vacate(node);
    this.update(node, { state: "waiting" });
  }

  #vacate(member: Member): void {
    member.seat?.release();
    member.seat = undefined;
  }

  update(member: Member, patch: Partial<MemberRow>): void {
    member.row = { ...member.row, ...patch };
    this.#changed(member);
  }

  progress(member: Member, patch: Partial<Pick<MemberRow, "tokens" | "tool">>): void {
    member.row = { ...member.row, ...patch };
    if (this.run?.members.has(member)) this.journal.changed(this.run, member, "later");
  }

  /** Gives the current task its one outcome. */
  settle(member: Member, verdict: Verdict, handed = false): void {
    if (!member.atWork) return;
    const { tool: _, ...row } = member.row;
    member.answeredTo = member.supervisor;
    member.row = member.ended = { ...row, ...verdict, endedAt: Date.now() };
    member.mayHaveDropped ||= verdict.state !== "done";

    this.#vacate(member);
    if (verdict.state === "cut" && verdict.cause) this.run?.hit(verdict.cause);
    // A workflow's result has the receipt for its agents.
    if (member.row.kind === "child") for (const node of member.ancestors()) node.untold = true;
    member.showLife();
    if (member.live) this.#awaitRelease(member);
    this.#changed(member, {
      kind: "end",
      member,
      body: member.result,
      handedTo: handed ? member.answeredTo : undefined,
    });
  }

  /** DSH has let go of the member, and any notice is in its parent's inbox. */
  released(member: Member, verdict: Verdict): void {
    Object.assign(member, { live: false, stuck: false, agent: undefined });
    this.#disarm(member);
    if (member.atWork) this.settle(member, verdict);
    else this.#changed(member);
    if (member.notice) this.notices.set(member.notice, { row: member.row, handed: member.handed });
    Object.assign(member, { result: "", handed: false, notice: undefined });
  }

  reported(member: Member, body: string): void {
    this.notify({ kind: "report", member, body });
  }

  dismiss(): void {
    if (this.run === undefined) return;
    this.run.row = { ...this.run.row, dismissed: true };
    this.journal.changed(this.run, undefined, "now");
  }

  notify(event?: CrewEvent): void {
    for (const listener of this.listeners) listener(event);
  }

  dispose(): void {
    this.journal.close();
    this.#current?.throttle.resume();
    for (const member of this.members.values()) this.#disarm(member);
    this.listeners.clear();
  }

  #index(member: Member): void {
    const { id, kind, name } = member.row;
    if (id !== "") this.members.set(id, member);
    if (kind === "child") this.named.set(plain(name), member);
  }

  #open(): Run {
    if (this.#current) return this.#current;
    for (const member of this.run?.members ?? []) {
      if (member.row.kind === "workflow" && !member.live) this.members.delete(member.row.id);
    }
    const config = this.#settings();
    const row = {
      number: (this.run?.row.number ?? 0) + 1,
      startedAt: Date.now(),
      maxRunTokens: config.maxRunTokens,
    };
    // What is pending belongs to the last run, and its rows must be read before they are reused.
    this.journal.flush();
    return (this.run = this.#current = new Run(row, config, () => this.#changed()));
  }

  /** A tool that ignores its signal can keep DSH from releasing a member. Nobody waits longer than this for it. */
  #awaitRelease(member: Member): void {
    this.#disarm(member);
    member.releaseTimer = setTimeout(() => {
      if (this.busyBelow(member).length > 0) return this.#awaitRelease(member);
      member.stuck = true;
      this.#changed(member);
    }, this.config.barrierDrainMs);
  }

  #disarm(member: Member): void {
    clearTimeout(member.releaseTimer);
    member.releaseTimer = undefined;
  }

  #changed(member?: Member, event?: CrewEvent): void {
    if (member?.busy) this.busy.add(member);
    else if (member) this.busy.delete(member);
    const { run } = this;
    if (run && (run === this.#current || (member && run.members.has(member)))) {
      if (run === this.#current) run.setAtWork(this.atWork);
      this.journal.changed(run, member && run.members.has(member) ? member : undefined, "now");
    }
    this.notify(event);
  }
}
