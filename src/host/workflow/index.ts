/** Answers the `workflow` tool while a mode is on, starts the workflows that a person types, and tells which have run. */
import { dirname } from "node:path";
import { roomFor, tokensInContext } from "../harness/context-room.ts";
import { headerOf, isTopLevel } from "../harness/log.ts";
import { noteMessage, textBlock } from "../harness/messages.ts";
import { argumentOf, findTool } from "../harness/tools.ts";
import type { Agent, PostToolDecision, ToolExecution, ToolExecutionResult } from "../harness/types.ts";
import { foldersOf } from "../harness/internals/move.ts";
import { toolError, workflowResult } from "../harness/internals/workflow-tool.ts";
import type { Host } from "../agents/host.ts";
import { folderOfRun } from "../run/folder.ts";
import { messageOf } from "../text/format.ts";
import { refusalText } from "../agents/guard.ts";
import { Member, type MemberSpec } from "../agents/member.ts";
import type { TreeRegistry } from "../agents/registry.ts";
import type { TreeAgent } from "../agents/tree-agent.ts";
import type { InTree } from "../agents/tree.ts";
import { type WorkflowReply, replyFor } from "./reply.ts";
import {
  type Invocation,
  lastIncomplete,
  lastInvocation,
  type PastWorkflow,
  withRows,
  resuming,
  type WorkflowId,
} from "./history.ts";
import { workspaceOf } from "./fingerprint.ts";
import { type StaleResults, staleResults } from "./resume-check.ts";
import { Journals } from "./journal.ts";
import { checkArgumentsPassed, isOnlyBuiltIn, type Library } from "./library.ts";
import { recordUnreadable, Runner, type WorkflowCall } from "./runner.ts";
import type { ScriptOutcome } from "./sandbox/index.ts";
import type { ScriptLevel } from "./sandbox/messages.ts";
import { SpareThread } from "./sandbox/spare.ts";
import { readMeta, readScript } from "./script.ts";

/** How a root's workflows are treated now. Without a mode they are DSH's own. */
export type Arming =
  | { readonly mode: MemberSpec["mode"]; readonly level: ScriptLevel }
  | { readonly refusal: string }
  | undefined;

type Call = Omit<WorkflowCall, "caller" | "journals" | "history" | "roots" | "threads"> & {
  /** The workflow that `workflow({ resume: true })` stands for, in place of the last incomplete one. */
  readonly resumes?: WorkflowId;
};

interface Finished {
  readonly runner: Runner;
  readonly outcome: ScriptOutcome;
  readonly reply: WorkflowReply;
}

/** Our answer skips DSH's check of the arguments, so they are checked here. */
async function readInvocation(caller: InTree, exec: ToolExecution): Promise<Invocation> {
  const [source, args] = [argumentOf(exec, "script"), argumentOf(exec, "args")];
  if (typeof source !== "string" || source.trim() === "")
    throw new Error("the argument `script` must be the script's text");
  const meta = readMeta(argumentOf(exec, "meta"), { name: "workflow", description: "" });
  try {
    return { script: await readScript(source, meta), args };
  } catch (error) {
    recordUnreadable(caller, { name: meta.name, script: source, args }, messageOf(error));
    throw error;
  }
}

export class Workflows {
  readonly #host: Host;
  readonly #trees: TreeRegistry;
  readonly #builtIns: Library["builtIns"];
  readonly #armingOf: (root: Agent) => Arming;
  readonly #journals = new WeakMap<Agent, Journals>();
  readonly #threads = new SpareThread();
  readonly #running = new Set<Runner>();
  readonly #replies = new WeakMap<ToolExecution, WorkflowReply>();

  constructor(
    host: Host,
    trees: TreeRegistry,
    builtIns: Library["builtIns"],
    armingOf: (root: Agent) => Arming,
  ) {
    this.#host = host;
    this.#trees = trees;
    this.#builtIns = builtIns;
    this.#armingOf = armingOf;
    host.harness.onUnload(() => this.#threads.drop());
  }

  /** An agent's turn begins. Under a level a workflow is likely to follow. */
  async prepare(agent: Agent): Promise<void> {
    const arming = isTopLevel(agent) ? this.#armingOf(agent) : undefined;
    if (arming && "mode" in arming && arming.mode === "level") await this.getReady(agent);
  }

  /** Loads what any workflow of this root needs. */
  async getReady(root: Agent): Promise<void> {
    this.#threads.prepare();
    await Promise.all([import("acorn"), this.#journalsOf(root).history()]);
  }

  roots({ session }: Agent): Library {
    const home = this.#host.harness.settings.home();
    return { project: headerOf(session).cwd ?? process.cwd(), home, builtIns: this.#builtIns };
  }

  /** The last script that the root ran, with its arguments, other than one that only resumed another. */
  async lastScript(root: Agent): Promise<Invocation | undefined> {
    return lastInvocation(await this.#journalsOf(root).history());
  }

  /** What a resume of this workflow would run. Nothing, if its journal is gone. */
  async resumable(root: Agent, id: WorkflowId): Promise<Invocation | undefined> {
    return lastIncomplete(resuming(id, await this.#journalsOf(root).history()));
  }

  /** The finished results that a resume on `model` would pay for again. It makes no request and starts nothing. */
  async staleResults(
    root: Agent,
    id: WorkflowId,
    model: string | undefined,
  ): Promise<StaleResults | undefined> {
    const script = await this.resumable(root, id);
    // A review is not asked about: it reads again what has changed.
    if (!script || isOnlyBuiltIn(script.script, this.roots(root))) return undefined;
    const config = this.#host.config();
    const workspace = workspaceOf(this.roots(root), config.runsDir, foldersOf(root).current);
    return staleResults({ history: resuming(id, await this.#historyOf(root)), workspace, config, model });
  }

  refusal(exec: ToolExecution): string | undefined {
    const arming = this.#armingFor(exec);
    if (arming === undefined || "refusal" in arming) return arming?.refusal;
    const caller = this.#trees.find(exec.agent?.id);
    const off = this.#host.whyOff("runs", exec.agent);
    if (off || !caller) return off;
    const limit = caller.tree.refuseStart("workflow");
    return limit ? refusalText(limit) : this.#refuseIfNoRoom(caller);
  }

  /** Answers a workflow call that is ours. Any other call goes to `next`, and is watched for writes. */
  async execute(exec: ToolExecution, next: () => Promise<ToolExecutionResult>): Promise<ToolExecutionResult> {
    const arming = this.#armingFor(exec);
    if (arming && exec.agent) {
      if ("refusal" in arming) return toolError(arming.refusal);
      // A throw would hand the call to DSH's engine, which no limit of ours holds.
      return this.#answer(exec, exec.agent, arming).catch((error: unknown) =>
        toolError(`The workflow cannot be run: ${messageOf(error)}`),
      );
    }
    const member = this.#trees.findMember(exec.agent?.id)?.self;
    if (!member) return next();
    const watched = [...this.#running].reduce(
      (run, { agents }) =>
        () =>
          agents.watchCall(member, exec, run),
      next,
    );
    return watched();
  }

  async turnStopping(self: TreeAgent): Promise<void> {
    if (self instanceof Member) for (const { agents } of this.#running) await agents.turnStopping(self);
  }

  /** Puts our own text in the place of DSH's rendering, which cuts a long value in the middle. */
  withReply(exec: ToolExecution, decision: PostToolDecision): PostToolDecision {
    const answer = this.#replies.get(exec);
    if (!answer || !exec.agent) return decision;
    if (decision.kind === "accept" && !("value" in decision) && exec.parent === undefined)
      return { ...decision, content: [textBlock(answer.whole)] };
    // A `run_code` program gets the bare value, and need not pass any of it on.
    const text = [answer.error, answer.receipt].filter(Boolean).join("\n");
    const note = noteMessage(exec.agent, {
      tag: "workflow-receipt",
      text,
      summary: this.#host.say().rows.receipt,
    });
    return { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), note] };
  }

  /** Runs a workflow that the person has typed, for a root that is in a turn. Its reply is to go in a message. */
  start(root: Agent, call: Omit<Call, "mode">): Promise<Finished> {
    const arming = this.#armingOf(root);
    const { mode, level } = arming && "mode" in arming ? arming : ({ mode: "level", level: null } as const);
    const caller = this.#rootOf(root);
    const model = call.picked?.model;
    if (model) caller.tree.openRun().budget.expectRoot(model, tokensInContext(root));
    return this.#run(caller, { ...call, mode, invocation: { ...call.invocation, level } }, "message");
  }

  async #answer(
    exec: ToolExecution,
    agent: Agent,
    { mode, level }: Extract<Arming, { mode: unknown }>,
  ): Promise<ToolExecutionResult> {
    const caller = this.#trees.find(agent.id) ?? this.#rootOf(agent);
    const invocation = { ...(await readInvocation(caller, exec)), level };
    checkArgumentsPassed(invocation.script, invocation.args, this.roots(agent));
    const { runner, outcome, reply } = await this.#run(
      caller,
      { invocation, mode, signal: exec.signal },
      "tool",
    );
    this.#replies.set(exec, reply);
    if (outcome.type !== "returned") return toolError(reply.error ?? "");
    return workflowResult(exec, { agentsStarted: runner.agents.started, result: outcome.value });
  }

  async #run(caller: InTree, call: Call, carrier: "message" | "tool"): Promise<Finished> {
    const agent = caller.self.agent!;
    const { root, records } = caller.tree;
    const journals = this.#journalsOf(root.agent);
    const history = await this.#historyOf(root.agent);
    call.signal.throwIfAborted();
    const roots = this.roots(agent);
    const runner = new Runner({
      ...call,
      caller,
      journals,
      history: call.resumes ? resuming(call.resumes, history) : history,
      roots,
      threads: this.#threads,
    });
    this.#running.add(runner);
    const ending = await runner.run().finally(() => this.#running.delete(runner));

    // After a stop, the root gets the finished results with the person's next message, which has more room.
    const isDeferred = caller.self === root && (ending.outcome.type === "stopped" || call.signal.aborted);
    if (isDeferred) root.addNote("runStopped");
    else if (caller.self === root) records.add({ type: "handed", root: root.id });
    const reply = replyFor(runner, ending, roomFor(agent, carrier), !isDeferred);
    return { runner, outcome: ending.outcome, reply };
  }

  #rootOf(agent: Agent): InTree {
    const tree = this.#trees.open(agent);
    return { tree, self: tree.root };
  }

  #armingFor({ agent, name }: ToolExecution): Arming {
    if (agent === undefined || name !== this.#host.config().workflowToolName || !findTool(agent, name))
      return undefined;
    if (isTopLevel(agent)) return this.#host.harness.lacks("runs", agent) ? undefined : this.#armingOf(agent);
    const member = this.#trees.findMember(agent.id)?.self;
    return member && { mode: member.spec.mode, level: null };
  }

  /** A member keeps its place in DSH's pool while its workflow runs. If all did, no agent could start again. */
  #refuseIfNoRoom({ tree, self }: InTree): string | undefined {
    if (self === tree.root) return undefined;
    const waiting = tree
      .unsettledBelow()
      .filter(({ resident, task }) => resident && task?.phase === "waiting");
    const callers = [...this.#running]
      .map(({ caller }) => caller.self)
      .filter((other) => other.isBelow(tree.root));
    const hasRoom = new Set([self, ...waiting, ...callers]).size < this.#host.harness.children.poolSize();
    return hasRoom ? undefined : "DSH has no room for the agents of one more workflow. Do the work yourself.";
  }

  async #historyOf(root: Agent): Promise<PastWorkflow[]> {
    const history = await this.#journalsOf(root).history();
    return history.map((past) => withRows(past, (session) => this.#trees.of(root)?.member(session)?.row));
  }

  #journalsOf(root: Agent): Journals {
    const journals =
      this.#journals.get(root) ?? new Journals(dirname(folderOfRun(this.#host.config().runsDir, root.id, 1)));
    this.#journals.set(root, journals);
    return journals;
  }
}
