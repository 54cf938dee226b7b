/** One member of a tree. `apply` is the only writer of its state, and keeps its slot and timer in step with it. */
import type { Permit } from "../budget/slots.ts";
import type { Agent } from "../harness/types.ts";
import type { Access, MemberRow } from "../protocol.ts";
import {
  type Ending,
  type MemberEvent,
  type OpenTask,
  rowOf,
  type State,
  transition,
} from "./member-state.ts";
import { MemberCopy } from "./member-copy.ts";
import { saveText } from "./member-files.ts";
import type { Run } from "../run/run.ts";
import { TreeAgent } from "./tree-agent.ts";

export interface MemberSpec {
  /** A child's path, or a workflow agent's label. */
  readonly name: string;
  /** A child's result goes to its parent's inbox, and a workflow agent's to the script that called it. */
  readonly resultTo: "inbox" | "caller";
  /** The mode that it was started under. Ultra's rules hold for its members after the mode has ended. */
  readonly mode: "ultra" | "level";
  /** Left out, it runs on the model that its parent is using. */
  readonly model?: string;
  readonly provider?: string;
  readonly effort?: string;
  /** Left out, it has the default of its mode. */
  readonly access?: Access;
}

export function specOf({ name, kind, mode, model, access }: MemberRow): MemberSpec {
  const isChild = kind === "child";
  return {
    name,
    model,
    access,
    resultTo: isChild ? "inbox" : "caller",
    mode: mode ?? (isChild ? "ultra" : "level"),
  };
}

/** A parent that resumes gets a slot before all work that has yet to start. */
const RESUMED_PRIORITY = 1;

export class Member extends TreeAgent {
  declare readonly parent: TreeAgent;
  readonly spec: MemberSpec;
  /** Only a member with `copy` access has this. */
  readonly copy: MemberCopy | undefined;
  #state: State;
  #run: Run;
  #agent: Agent | undefined;
  #slot: Permit | undefined;
  #releaseTimer: NodeJS.Timeout | undefined;
  #sending: AbortController | undefined;
  #answeredTo: TreeAgent | undefined;

  constructor(parent: TreeAgent, spec: MemberSpec, run: Run, state: State) {
    super(parent.tree, parent);
    this.spec = spec;
    this.#state = state;
    this.#run = run;
    this.copy = spec.access === "copy" ? new MemberCopy(this) : undefined;
    run.members.add(this);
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
    return this.#state.details.name;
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

  /** DSH has yet to announce its end. */
  get resident(): boolean {
    return this.#state.session !== "absent" && this.#state.session !== "released";
  }

  /** Something is still to come from it, if only DSH's notice or its patch. */
  get busy(): boolean {
    return this.atWork || this.#state.session === "ending" || this.#state.details.nextPatch !== undefined;
  }

  /** It has begun the last step that a limit grants. */
  get overSteps(): boolean {
    const { steps = 0, lastStep } = this.task ?? {};
    return lastStep !== undefined && steps >= lastStep.step;
  }

  /** The agent that waits for it: its parent, or else the nearest ancestor that is still at work. */
  get supervisor(): TreeAgent {
    return (this.busy ? this.ancestors().find(({ atWork }) => atWork) : this.#answeredTo) ?? this.parent;
  }

  /** The signal of a start or a wake that is still on its way to DSH. */
  get sending(): AbortSignal | undefined {
    return this.#sending?.signal;
  }

  apply(event: MemberEvent): void {
    const before = this.#state;
    const { session, task } = (this.#state = transition(before, event));
    if (this.#state === before) return;
    if (task.phase !== before.task.phase && (task.phase === "ended" || task.phase === "waiting")) {
      this.#slot?.release();
    }
    if (session !== before.session) this.#watchRelease();
    this.tree.memberChanged(this, before);
    this.copy?.follow();
  }

  /** Binds the member to the agent that DSH has created or resumed for it. */
  attach(agent: Agent): void {
    this.#agent = agent;
    this.apply({ type: "sessionCreated", id: agent.id });
  }

  detach(): void {
    this.#agent = undefined;
  }

  beginTask(run: Run, ticket: number, askedByPerson: boolean): void {
    const newRun = run !== this.#run;
    if (newRun) this.#run.letGo(this);
    this.#run = run;
    run.members.add(this);
    this.apply({ type: "taskBegan", ticket, newRun, askedByPerson });
  }

  /**
   * Gives the present task its one outcome, after its result is on disk.
   * `deliveredTo` is the agent to which the caller gives the result.
   */
  end(ending: Ending, deliveredTo?: TreeAgent): void {
    if (!this.atWork) return;
    this.#answeredTo = this.supervisor;
    const { result, details } = this.#state;
    if (result !== "") {
      const earlierFiles = details.file
        ? [...(details.earlierFiles ?? []), details.file]
        : details.earlierFiles;
      this.apply({ type: "described", details: { file: saveText(this, result, "results"), earlierFiles } });
    }
    this.apply({ type: "taskEnded", ending, at: Date.now(), deliveredTo: deliveredTo?.id });
  }

  /** Takes a slot or gets in line for one, unless it has done so. */
  claimSlot(): Permit | undefined {
    const { task } = this;
    if (task === undefined || (this.#slot && !this.#slot.released)) return this.#slot;
    const start = (): void => this.apply({ type: "slotTaken", at: Date.now() });
    const priority = task.phase === "waiting" ? RESUMED_PRIORITY : -task.ticket;
    const slots = this.spec.resultTo === "caller" ? this.#run.workflowSlots : this.#run.slots;
    this.#slot = slots.take(priority, start);
    this.apply({ type: "slotRequested" });
    return this.#slot;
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

  dispose(): void {
    clearTimeout(this.#releaseTimer);
  }

  /** A tool that ignores its signal can keep DSH from releasing a member. Nobody waits for that for ever. */
  #watchRelease(): void {
    clearTimeout(this.#releaseTimer);
    if (this.#state.session !== "ending") return;
    this.#releaseTimer = setTimeout(() => {
      if (this.tree.busyBelow(this).length > 0) this.#watchRelease();
      else this.apply({ type: "releaseOverdue" });
    }, this.tree.config.barrierDrainMs);
  }
}

/** An agent that waits for others gives up its slot. Otherwise parents could hold every slot and wait for ever. */
export function yieldSlot(agent: TreeAgent): void {
  if (agent instanceof Member) agent.apply({ type: "slotYielded" });
}
