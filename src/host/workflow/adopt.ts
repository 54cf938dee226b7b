/** Makes members of the agents that DSH's workflow engine starts, and adds the receipt to the workflow's result. */
import { roomFor } from "../harness/context-room.ts";
import { isTopLevel } from "../harness/log.ts";
import { noteMessage, textBlock } from "../harness/messages.ts";
import { argumentOf } from "../harness/tools.ts";
import type { Agent, PostToolDecision, ToolExecution, ToolExecutionResult } from "../harness/types.ts";
import type { Host } from "../host.ts";
import { oneLine } from "../text.ts";
import type { TreeEvent } from "../tree/agent-tree.ts";
import { confineMember, refuseIfSpent } from "../tree/guard.ts";
import { Member, type MemberSpec, yieldSlot } from "../tree/member.ts";
import { costLines, shortfalls, tally } from "../tree/receipt.ts";
import type { TreeRegistry } from "../tree/registry.ts";
import { placeOfResult } from "../tree/member-files.ts";
import { takeKeptResults } from "../tree/prompt.ts";
import { RunWorkflow } from "../tree/run-workflow.ts";
import { endMembers } from "../tree/stop.ts";
import type { TreeAgent } from "../tree/tree-agent.ts";

const MAX_LABEL_CHARS = 80;

interface Call {
  readonly caller: TreeAgent;
  readonly startedAt: number;
  readonly signal: AbortSignal;
  readonly agents: Member[];
}

function receiptFor({ caller: { tree }, agents }: Call, failed: boolean): string {
  const rows = agents.map(({ row }) => row);
  const short = rows.filter(({ state }) => state !== "done").length;
  const all = [...(tree.run?.members ?? [])].map(({ row }) => row);
  return [
    short > 0
      ? `INCOMPLETE: ${short} of this workflow's ${rows.length} agents did not finish (${tally(rows, "en")}).`
      : `Workflow agents: ${tally(rows, "en")}.`,
    ...shortfalls(rows, "en"),
    "A null from an agent is not a clean finding: that part is unchecked, and your answer must say so.",
    ...(tree.run ? costLines(tree.run.row, all, "en", Date.now()) : []),
    ...(failed
      ? takeKeptResults(
          tree,
          "The script returned nothing, but these agents had finished:",
          roomFor(tree.root.agent, "tool") - 2000,
        )
      : []),
  ].join("\n");
}

/** The mode under which a root's workflows run, if one is on. */
type ModeOf = (root: Agent) => MemberSpec["mode"] | undefined;

export class Workflows {
  readonly #host: Host;
  readonly #trees: TreeRegistry;
  readonly #modeOf: ModeOf;
  /** DSH runs a workflow call alone, so an agent that its caller gains meanwhile is the workflow's. */
  readonly #running = new Map<string, Call>();
  readonly #calls = new WeakMap<ToolExecution, Call>();

  constructor(host: Host, trees: TreeRegistry, modeOf: ModeOf) {
    this.#host = host;
    this.#trees = trees;
    this.#modeOf = modeOf;
  }

  refusal(exec: ToolExecution): string | undefined {
    const caller = this.#callerOf(exec);
    if (caller && argumentOf(exec, "run_in_background")) {
      return "A background workflow could not be limited or stopped. Call it again without run_in_background.";
    }
    return caller && refuseIfSpent(caller.tree, "workflow");
  }

  async execute(exec: ToolExecution, next: () => Promise<ToolExecutionResult>): Promise<ToolExecutionResult> {
    const caller = this.#callerOf(exec);
    if (caller === undefined) return next();
    const { tree } = caller;
    const call: Call = { caller, startedAt: Date.now(), signal: exec.signal, agents: [] };
    const keep = (event?: TreeEvent): void => {
      if (event?.kind !== "end" || event.member.row.state !== "done" || !call.agents.includes(event.member))
        return;
      const at = placeOfResult(event.member);
      const result = { name: event.member.name, ...(at ? { at } : { text: event.body }) };
      if (caller === tree.root) tree.journal.add({ type: "result", root: caller.id, ...result });
    };
    const workflow = new RunWorkflow(tree.openRun(), {
      name: "workflow",
      script: String(argumentOf(exec, "script")),
      args: argumentOf(exec, "args"),
    });
    let result: ToolExecutionResult | undefined;
    this.#calls.set(exec, call);
    this.#running.set(caller.id, call);
    tree.listeners.add(keep);
    yieldSlot(caller);
    try {
      return (result = await next());
    } finally {
      this.#running.delete(caller.id);
      tree.listeners.delete(keep);
      endMembers(call.agents, { state: "stopped", cause: { code: "caller" } });
      workflow.end(
        result?.isError === false
          ? { state: "done", value: result.value }
          : exec.signal.aborted
            ? { state: "stopped" }
            : { state: "failed", error: result?.error.message },
      );
    }
  }

  adopt(agent: Agent): void {
    const { parentSession = "", createdAt } = agent.session.header;
    const call = this.#running.get(parentSession);
    if (!call || isTopLevel(agent) || createdAt < call.startedAt || this.#trees.find(agent.id)) return;
    const { caller } = call;
    const refusal = caller.tree.current?.allowance.full;
    const mode =
      caller instanceof Member ? caller.spec.mode : (this.#modeOf(caller.tree.root.agent) ?? "level");
    const member = caller.tree.reserve(caller, {
      name: `agent ${call.agents.length + 1}`,
      resultTo: "caller",
      mode,
    });
    call.agents.push(member);
    member.attach(agent);
    confineMember(member);
    // An agent with an outcome is refused its first step, and the script gets a null.
    if (call.signal.aborted) member.end({ state: "stopped", cause: { code: "caller" } });
    else if (refusal) member.end({ state: "cut", cause: refusal });
  }

  label(id: string, label: string): void {
    const name = oneLine(label, MAX_LABEL_CHARS);
    for (const { members } of name ? this.#trees.all : [])
      members.get(id)?.apply({ type: "described", details: { name } });
  }

  addReceipt(exec: ToolExecution, result: ToolExecutionResult, decision: PostToolDecision): PostToolDecision {
    const call = this.#calls.get(exec);
    if (!call || !exec.agent || call.agents.length === 0) return decision;
    const { root, journal } = call.caller.tree;
    const text = receiptFor(call, result.isError);
    if (call.caller === root) journal.add({ type: "handed", root: root.id });
    if (decision.kind === "accept" && !("value" in decision) && exec.parent === undefined) {
      return { ...decision, content: [textBlock(`${text}\n\n`), ...(decision.content ?? result.content)] };
    }
    // A `run_code` program gets the bare value, and need not pass any of it on.
    const note = noteMessage(exec.agent, {
      tag: "workflow-receipt",
      text,
      summary: this.#host.say().rows.receipt,
    });
    return { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), note] };
  }

  /** The agent that makes this call, if it is a workflow call under either mode. */
  #callerOf({ agent, name }: ToolExecution): TreeAgent | undefined {
    if (agent === undefined || name !== this.#host.config().workflowToolName) return undefined;
    if (!isTopLevel(agent)) return this.#trees.find(agent.id);
    return this.#modeOf(agent) && !this.#host.harness.lacks("runs", agent)
      ? this.#trees.open(agent).root
      : undefined;
  }
}
