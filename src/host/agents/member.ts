/** One member of a tree. It is the only writer of its state, and tells its subscribers of each event that changed it. */
import type { Permit } from "../budget/slots.ts";
import type { Copy } from "../git/copy.ts";
import type { Route } from "../harness/routes.ts";
import type { Agent } from "../harness/types.ts";
import { type Access, type MemberRow, parseJson, shortName } from "../protocol.ts";
import { fileNameOf } from "../run/folder.ts";
import type { Run } from "../run/run.ts";
import { type Kind, KINDS, type Traits } from "./kinds.ts";
import {
  type Details,
  type Ending,
  type Fact,
  type MemberEvent,
  type OpenTask,
  rowOf,
  type State,
  transition,
} from "./member-state.ts";
import { TreeAgent } from "./tree-agent.ts";

/** What it leaves out of its route follows its parent. */
export interface MemberSpec extends Route {
  readonly kind: Kind;
  /** A child's path, or another member's label. */
  readonly name: string;
  /** The mode that it was started under. Ultra's rules hold for its members after the mode has ended. */
  readonly mode: "ultra" | "level";
  /** Left out, it has the default of its mode. */
  readonly access?: Access;
  /** What it changes in its copy is offered to nobody, and is thrown away unless it `keepsPatch`. */
  readonly isScratch?: boolean;
  readonly keepsPatch?: boolean;
  /** The paths of the patches that its copy starts from. */
  readonly patches?: readonly string[];
  /** A limit on its steps, beside `maxAgentSteps`. */
  readonly maxTurns?: number;
  /** How long it may be silent, in the place of `maxWaitMs`. */
  readonly stallMs?: number;
  /** Of the tools that its access allows, it has only these. */
  readonly tools?: readonly string[];
}

/** A text with which the first requests of several agents begin. */
export interface SharedPrefix {
  readonly text: string;
  /** Settles when the request that puts it into the provider's cache has ended. */
  warming?: Promise<void>;
}

/** A task fails with this many `invalidReplies`. */
export const MAX_INVALID_REPLIES = 5;

/** A parent that resumes gets a slot before all work that has yet to start. */
const RESUMED_PRIORITY = 1;

export class Member extends TreeAgent {
  declare readonly parent: TreeAgent;
  readonly traits: Traits;
  /** Set while the provider keeps its request waiting. Gives the time until which its silence is no stall. */
  excusedUntil: (() => number) | undefined;
  /** Its present task's malformed tool calls and invalid structured results. */
  invalidReplies = 0;
  /** What it shares with other agents of a built-in workflow, while it works for that. */
  shared: { readonly snapshot?: Copy; readonly prefix?: SharedPrefix } = {};
  readonly #subscribers: ((event: MemberEvent) => void)[] = [];
  #spec: MemberSpec;
  #state: State;
  #run: Run;
  #agent: Agent | undefined;
  #slot: Permit | undefined;
  #sending: AbortController | undefined;
  #answeredTo: TreeAgent | undefined;

  constructor(parent: TreeAgent, spec: MemberSpec, run: Run, state: State) {
    super(parent);
    this.#spec = spec;
    this.traits = KINDS[spec.kind];
    this.#state = state;
    this.#run = run;
  }

  get spec(): MemberSpec {
    return this.#spec;
  }

  /** The run of its present or last task. */
  get run(): Run {
    return this.#run;
  }

  get state(): State {
    return this.#state;
  }

  get row(): MemberRow {
    return rowOf(this.#state);
  }

  /** Empty until DSH has created the session, or an id has been reserved for it. */
  get id(): string {
    return this.#state.details.id;
  }

  get name(): string {
    return this.spec.name;
  }

  get agent(): Agent | undefined {
    return this.#agent;
  }

  /** The task that it is at work on, if any. */
  get task(): OpenTask | undefined {
    const { task } = this.#state;
    return task.phase === "ended" ? undefined : task;
  }

  get atWork(): boolean {
    return this.task !== undefined;
  }

  /** DSH holds its session, and has yet to announce its end. */
  get resident(): boolean {
    return this.#state.session !== "absent" && this.#state.session !== "released";
  }

  get isMakingPatch(): boolean {
    return !this.atWork && this.#state.details.nextPatch !== undefined;
  }

  /** Something is still to come from it, if only DSH's notice or its patch. */
  get unsettled(): boolean {
    return this.atWork || this.#state.session === "ending" || this.isMakingPatch;
  }

  /** It has begun the last step that a limit grants. */
  get overSteps(): boolean {
    const { steps = 0, lastStep } = this.task ?? {};
    return lastStep !== undefined && steps >= lastStep.step;
  }

  /** The agent that waits for it: its parent, or else the nearest ancestor that is still at work. */
  get supervisor(): TreeAgent {
    return (this.unsettled ? this.ancestors().find(({ atWork }) => atWork) : this.#answeredTo) ?? this.parent;
  }

  /** The signal of a start or a wake that is still on its way to DSH. */
  get sending(): AbortSignal | undefined {
    return this.#sending?.signal;
  }

  subscribe(subscriber: (event: MemberEvent) => void): void {
    this.#subscribers.push(subscriber);
  }

  /** Takes in a fact about its work. No such fact begins or ends a task, or changes what DSH holds. */
  observe(fact: Fact): void {
    this.#apply(fact);
  }

  /** Its request has made progress. `excusedUntil` is for one that the provider may now keep waiting. */
  heardFrom(excusedUntil?: () => number): void {
    this.excusedUntil = excusedUntil;
    this.showLife();
  }

  /** Binds the member to the agent that DSH has created or resumed for it. */
  attach(agent: Agent): void {
    this.#agent = agent;
    this.#apply({ type: "identified", id: agent.id });
    this.#apply({ type: "sessionCreated" });
  }

  detach(): void {
    this.#agent = undefined;
  }

  /** A later workflow takes it over, and may know it by another name. Its kind and its access stay. */
  reassign(spec: MemberSpec): this {
    this.#spec = spec;
    return this;
  }

  beginTask(run: Run, ticket: number, askedByPerson: boolean, details?: Partial<Details>): void {
    const newRun = run !== this.#run;
    this.#run = run;
    this.invalidReplies = 0;
    this.#apply({ type: "taskBegan", ticket, newRun, askedByPerson, details });
  }

  /**
   * Gives the present task its one outcome, after its result is on disk. `deliveredTo` is the agent to which the
   * caller gives the result, and `unread` is what the person had queued for the member.
   */
  end(ending: Ending, { deliveredTo, unread }: { deliveredTo?: string; unread?: string } = {}): void {
    if (!this.atWork) return;
    this.#answeredTo = this.supervisor;
    this.#slot?.release();
    const { result } = this.#state;
    const file = result === "" ? undefined : this.saveText(result, "results");
    this.#apply({ type: "taskEnded", ending, at: Date.now(), file, deliveredTo, unread });
  }

  /** DSH has let go of the member, and any notice is in its parent's inbox. */
  release(ending: Ending): void {
    this.detach();
    this.end(ending);
    this.#apply({ type: "sessionReleased" });
  }

  /** Its start has failed, so it has no session to be continued in. */
  undoStart(ending: Ending): void {
    this.release(ending);
    this.#apply({ type: "startUndone" });
  }

  stopAwaitingRelease(): void {
    this.#apply({ type: "releaseOverdue" });
  }

  /** Takes a slot or gets in line for one, unless it has done so. */
  claimSlot(): Permit | undefined {
    const { task } = this;
    if (task === undefined || (this.#slot && !this.#slot.released)) return this.#slot;
    const start = (): void => this.#apply({ type: "slotTaken", at: Date.now() });
    const priority = task.phase === "waiting" ? RESUMED_PRIORITY : -this.#state.ticket;
    this.#slot = this.#run.slots(this.traits.slots).take(priority, start);
    this.#apply({ type: "slotRequested" });
    return this.#slot;
  }

  /** A member that waits for others gives up its slot. Otherwise parents could hold every slot and wait for ever. */
  yieldSlot(): void {
    this.#slot?.release();
    this.#apply({ type: "slotYielded" });
  }

  /** Runs a start or a wake, which `abortSending` can cut short. */
  async send(deliver: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const sending = (this.#sending = new AbortController());
    try {
      await deliver(sending.signal);
    } finally {
      if (this.#sending === sending) this.#sending = undefined;
    }
  }

  abortSending(): void {
    this.#sending?.abort();
  }

  /** The name of one of its files in the run folder, without the extension. */
  fileIn(folder: string): string {
    return `${folder}/${this.#state.details.order}-${fileNameOf(shortName(this.name))}`;
  }

  /** Writes a text to a new file of its run. Returns undefined if that fails. */
  saveText(text: string, folder: "results" | "reports" | "briefs"): string | undefined {
    const isJson = this.spec.kind === "workflow" && /^[[{]/.test(text) && parseJson(text) !== undefined;
    return this.#run.folder.add(`${this.fileIn(folder)}.${isJson ? "json" : "md"}`, text);
  }

  #apply(event: MemberEvent): void {
    const before = this.#state;
    this.#state = transition(before, event);
    if (this.#state !== before) for (const subscriber of this.#subscribers) subscriber(event);
  }
}
