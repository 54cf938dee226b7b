/** A member's state, and the pure function that changes it. docs/contributing/architecture.md has the diagram. */
import { addTokens, type Cause, type MemberRow, NO_TOKENS, type Outcome, type Tokens } from "../protocol.ts";

export interface Ending {
  readonly state: Outcome;
  readonly cause?: Cause;
}

/**
 * DSH's side of a member. It is `absent` until DSH has created its session, `ending` when its task is over and
 * DSH still holds it, and `stuck` when that has lasted longer than `barrierDrainMs`.
 */
type SessionPhase = "absent" | "live" | "ending" | "stuck" | "released";

export interface OpenTask {
  readonly phase: "queued" | "running" | "waiting";
  readonly startedAt?: number;
  /** The model has been given this task. Until then, a turn that ends belongs to the task before. */
  readonly opened?: true;
  /** Only a task from a person or an agent above it starts the count anew, so peers cannot keep each other going. */
  readonly steps: number;
  /** The limit that grants the member one last step, and the number of that step. */
  readonly lastStep?: { readonly cause: Cause; readonly step: number };
  /** How the latest turn ended. It becomes the outcome when DSH releases the member. */
  readonly pendingOutcome?: Ending;
  /** The latest reply hit the model's output limit. */
  readonly truncated?: boolean;
  /** The latest reply ended the turn and had no text. */
  readonly blank?: boolean;
  /** It has been asked once more for its answer. */
  readonly askedAgain?: true;
  /** It waits for a slot, the allowance or the throttle, so the member's silence is not its own. */
  readonly atGate?: boolean;
  /** The tool calls that are under way. */
  readonly tools: readonly string[];
}

type Task =
  | OpenTask
  | ({ readonly phase: "ended"; readonly steps?: number } & Ending &
      Pick<MemberRow, "startedAt" | "endedAt">);

/** The part of a member's row that no transition decides. */
export type Details = Omit<MemberRow, "state" | "cause" | "tool" | "startedAt" | "endedAt" | "absent">;

export interface State {
  readonly session: SessionPhase;
  readonly task: Task;
  /** The place of its present or last task in the queue. Parallel spawns ask for their slots in any order. */
  readonly ticket: number;
  readonly details: Details;
  /** The outcome of the last task that ended. It outlasts the start of the next. */
  readonly lastOutcome?: Outcome;
  /** The latest text or structured output of the task. */
  readonly result: string;
  /** The result is the text of a reply that called no tool. */
  readonly answered?: boolean;
  /** The id of the agent to which we gave the latest result. DSH's notice would repeat it there. */
  readonly deliveredTo?: string;
  /** The person gave it its present or last task, in its own view. */
  readonly askedByPerson?: boolean;
  /** A request has passed our gate. */
  readonly metered?: true;
}

/** What others tell a member of its work. */
export type Fact =
  | { readonly type: "identified"; readonly id: string }
  | { readonly type: "briefSaved"; readonly brief: MemberRow["brief"] }
  | { readonly type: "copyOpened"; readonly nextPatch: string }
  | ({ readonly type: "patchWritten" } & Pick<MemberRow, "patch" | "changed" | "scratch">)
  | { readonly type: "patchFailed"; readonly unmadePatch: string; readonly detail: string }
  | { readonly type: "askedAgain" | "stepStarted" | "stepHeld" | "requestHeld" | "requestLeftGate" }
  | { readonly type: "stepAdmitted"; readonly resetsSteps: boolean }
  | { readonly type: "lastStepGranted"; readonly cause: Cause }
  | { readonly type: "replied"; readonly text: string }
  | { readonly type: "answered"; readonly blank: boolean }
  | { readonly type: "replyFinished"; readonly truncated: boolean }
  | { readonly type: "tokensUsed"; readonly tokens: Tokens; readonly model?: string }
  | { readonly type: "toolStarted" | "toolEnded"; readonly name: string }
  | { readonly type: "turnEnded"; readonly ending: Ending };

/** Only the member's own methods raise the events that change the phase of its task or of its session. */
export type MemberEvent =
  | Fact
  | { readonly type: "sessionCreated" | "releaseOverdue" | "sessionReleased" | "startUndone" }
  | { readonly type: "slotRequested" | "slotYielded" }
  | { readonly type: "slotTaken"; readonly at: number }
  | {
      readonly type: "taskBegan";
      readonly ticket: number;
      readonly newRun: boolean;
      readonly askedByPerson?: boolean;
      readonly details?: Partial<Details>;
    }
  | ({ readonly type: "taskEnded"; readonly ending: Ending; readonly at: number } & Pick<
      State,
      "deliveredTo"
    > &
      Pick<MemberRow, "file" | "unread">);

/** What a member has in one run does not go with it into the next. */
const NEW_IN_RUN = {
  tokens: NO_TOKENS,
  file: undefined,
  earlierFiles: undefined,
  patch: undefined,
  changed: undefined,
  includes: undefined,
  scratch: undefined,
  unmadePatch: undefined,
  brief: undefined,
  workflow: undefined,
  continued: undefined,
};

/** The state of a member that is about to get its first task. */
export function newState(details: Details): State {
  return restoredState({ ...details, state: "failed", absent: true });
}

/** A result is its own task's, so with the next task it becomes an earlier one. */
function withoutResult({ file, earlierFiles }: Details): Partial<Details> {
  return { file: undefined, earlierFiles: file ? [...(earlierFiles ?? []), file] : earlierFiles };
}

/** The state of a member that the log tells of. The fold has ended every task by then. */
export function restoredState(row: MemberRow): State {
  const { state, cause, startedAt, endedAt, absent, tool: _, ...details } = row;
  const task = { phase: "ended", state: state as Outcome, cause, startedAt, endedAt } as const;
  return { session: absent ? "absent" : "released", task, ticket: 0, details, result: "" };
}

export function rowOf({ session, task, details }: State): MemberRow {
  const shown =
    task.phase === "ended"
      ? { state: task.state, cause: task.cause, endedAt: task.endedAt }
      : { state: task.phase, tool: task.tools.at(-1) };
  return { ...details, ...shown, startedAt: task.startedAt, ...(session === "absent" && { absent: true }) };
}

/** What an event changes in a task that is at work. */
function taskChange(task: OpenTask, event: MemberEvent): Partial<OpenTask> | undefined {
  switch (event.type) {
    case "slotTaken":
      return task.phase === "running"
        ? undefined
        : { phase: "running", startedAt: task.startedAt ?? event.at };
    case "slotRequested":
      return task.phase === "waiting" ? { phase: "queued" } : undefined;
    case "slotYielded":
      return { phase: "waiting" };
    case "stepAdmitted":
      return {
        opened: true,
        pendingOutcome: undefined,
        ...(event.resetsSteps && { steps: 0, lastStep: undefined }),
      };
    case "lastStepGranted":
      return { lastStep: { cause: event.cause, step: task.steps + 1 } };
    case "stepHeld":
      return { atGate: true };
    case "stepStarted":
      return { steps: task.steps + 1, blank: false };
    case "askedAgain":
      return { askedAgain: true };
    case "requestLeftGate":
      return { atGate: false };
    case "replyFinished":
      return { truncated: event.truncated };
    case "toolStarted":
      return { tools: [...task.tools, event.name] };
    case "toolEnded":
      return { tools: task.tools.filter((_, index) => index !== task.tools.lastIndexOf(event.name)) };
    case "turnEnded":
      return task.opened && { pendingOutcome: event.ending };
    default:
      return undefined;
  }
}

/** Returns `state` itself for an event that does not apply to it. */
export function transition(state: State, event: MemberEvent): State {
  const { session, task, details } = state;
  const withDetails = (change: Partial<Details>): State => ({ ...state, details: { ...details, ...change } });
  switch (event.type) {
    case "sessionCreated":
      // A resumed child is at work only once its message is in.
      return { ...state, session: task.phase === "ended" ? "ending" : "live" };
    case "identified":
      return event.id === details.id ? state : withDetails({ id: event.id });
    case "releaseOverdue":
      return session === "ending" ? { ...state, session: "stuck" } : state;
    case "sessionReleased": {
      const next = session === "absent" ? "absent" : "released";
      return { ...state, session: next, result: "", deliveredTo: undefined };
    }
    case "startUndone":
      return task.phase === "ended" ? { ...state, session: "absent" } : state;
    case "briefSaved":
      return withDetails({ brief: event.brief });
    case "copyOpened":
      return withDetails({ nextPatch: event.nextPatch });
    case "patchWritten":
      return withDetails({
        patch: event.patch,
        changed: event.changed,
        scratch: event.scratch,
        nextPatch: undefined,
        unmadePatch: undefined,
      });
    case "patchFailed": {
      const { unmadePatch, detail } = event;
      const next = withDetails({ patch: undefined, changed: undefined, nextPatch: undefined, unmadePatch });
      // The patch is the work of a member with a copy, so its task has failed, whatever it answered.
      const ending = { state: "failed", cause: { code: "noPatch", detail } } as const;
      return task.phase === "ended" ? { ...next, task: { ...task, ...ending }, lastOutcome: "failed" } : next;
    }
    case "tokensUsed":
      return withDetails({
        tokens: addTokens(details.tokens, event.tokens),
        model: event.model ?? details.model,
      });
    case "taskBegan":
      if (task.phase !== "ended") return state;
      return {
        ...state,
        session: session === "ending" || session === "stuck" ? "live" : session,
        task: { phase: "queued", steps: task.steps ?? 0, tools: [] },
        ticket: event.ticket,
        details: {
          ...details,
          ...(event.newRun ? NEW_IN_RUN : withoutResult(details)),
          unread: undefined,
          ...event.details,
        },
        askedByPerson: event.askedByPerson,
        result: "",
      };
    default:
  }
  if (task.phase === "ended") return state;
  switch (event.type) {
    case "taskEnded":
      return {
        ...state,
        session: session === "live" ? "ending" : session,
        task: {
          phase: "ended",
          ...event.ending,
          startedAt: task.startedAt,
          endedAt: event.at,
          steps: task.steps,
        },
        details: {
          ...details,
          file: event.file,
          unread: event.unread,
        },
        lastOutcome: event.ending.state,
        deliveredTo: event.deliveredTo ?? state.deliveredTo,
      };
    case "replied":
      return { ...state, result: event.text, answered: false, deliveredTo: undefined };
    case "answered":
      return { ...state, answered: !event.blank, task: { ...task, blank: event.blank } };
    case "requestHeld":
      return { ...state, metered: true, task: { ...task, atGate: true } };
    default: {
      const change = taskChange(task, event);
      return change ? { ...state, task: { ...task, ...change } } : state;
    }
  }
}
