import { isTopLevel } from "../harness/log.ts";
import { noteMessage, textBlock } from "../harness/messages.ts";
import type { Agent, ToolExecution } from "../harness/types.ts";
import type { Host } from "../host.ts";
import { clip, oneLine } from "../text.ts";
import type { CrewEvent } from "./crew.ts";
import type { Crews, Place } from "./crews.ts";
import type { KeptResult } from "./fold.ts";
import { Member } from "./member.ts";
import { costLine, quoteResults, shortfalls, tally } from "./receipt.ts";
import { endMembers } from "./stop.ts";

const MAX_LABEL_CHARS = 80;
/** The most of an agent's result that is kept for handing back. */
const MAX_RESULT_CHARS = 10_000;

interface Call extends Place {
  readonly startedAt: number;
  readonly signal: AbortSignal;
  readonly agents: Member[];
  readonly results: KeptResult[];
}

function receiptFor({ crew, agents, results }: Call, failed: boolean): string {
  const rows = agents.map(({ row }) => row);
  const short = rows.filter(({ state }) => state !== "done").length;
  const all = [...(crew.run?.members ?? [])].map(({ row }) => row);
  return [
    short > 0
      ? `INCOMPLETE: ${short} of this workflow's ${rows.length} agents did not finish (${tally(rows, "en")}).`
      : `Workflow agents: ${tally(rows, "en")}.`,
    ...shortfalls(rows, "en"),
    "A null from an agent is not a clean finding: that part is unchecked, and your answer must say so.",
    ...(crew.run ? [costLine(crew.run.row, all, "en", Date.now())] : []),
    ...(failed ? quoteResults("The script returned nothing, but these agents had finished:", results) : []),
  ].join("\n");
}

/** The crew that a workflow call belongs to: there is one while either mode is on. */
export type WorkflowPlace = (caller: Agent) => Place | undefined;

export function workflowPlace(host: Host, crews: Crews, isArmed: (root: Agent) => boolean): WorkflowPlace {
  return (caller) => {
    if (!isTopLevel(caller)) return crews.find(caller.id);
    if (!(crews.ultra.has(caller) || isArmed(caller)) || host.harness.lacks("runs", caller)) return undefined;
    const crew = crews.open(caller);
    return { crew, node: crew.root };
  };
}

/** Makes members of the agents that a workflow starts, and adds the receipt to its result. */
export function accountForWorkflows(host: Host, crews: Crews, placeOf: WorkflowPlace): void {
  const { harness } = host;
  // DSH runs a workflow call alone, so an agent that its caller gains meanwhile is the workflow's.
  const running = new Map<string, Call>();
  const calls = new WeakMap<ToolExecution, Call>();

  harness.intercept("tools/execute", async (exec, next) => {
    const place =
      exec.agent && exec.name === host.config().workflowToolName ? placeOf(exec.agent) : undefined;
    if (!place || !exec.agent) return next();
    const { crew, node } = place;
    const call: Call = { crew, node, startedAt: Date.now(), signal: exec.signal, agents: [], results: [] };
    const keep = (event?: CrewEvent): void => {
      if (event?.kind !== "end" || event.member.row.state !== "done" || !call.agents.includes(event.member))
        return;
      const result = { name: event.member.row.name, text: clip(event.body ?? "", MAX_RESULT_CHARS) };
      call.results.push(result);
      if (node === crew.root) crew.journal.add({ type: "result", root: crew.agent.id, ...result });
    };
    const close = crew.holdOpen();
    calls.set(exec, call);
    running.set(exec.agent.id, call);
    crew.listeners.add(keep);
    crew.standBy(node);
    try {
      return await next();
    } finally {
      running.delete(exec.agent.id);
      crew.listeners.delete(keep);
      endMembers(crew, call.agents, { state: "stopped", cause: { code: "caller" } });
      close();
    }
  });

  harness.on("agent/created", ({ agent }) => {
    const { parentSession = "", createdAt } = agent.session.header;
    const call = running.get(parentSession);
    if (!call || isTopLevel(agent) || createdAt < call.startedAt || crews.find(agent.id)) return;
    const { crew, node: parent } = call;
    const refusal = crew.current?.full;
    const ultra = parent instanceof Member ? parent.ultra : crews.ultra.has(crew.agent);
    const member = crew.enlist(parent, "workflow", `agent ${call.agents.length + 1}`, ultra);
    call.agents.push(member);
    crews.attach(crew, member, agent);
    // An agent with an outcome is refused its first step, and the script gets a null.
    if (call.signal.aborted) crew.settle(member, { state: "stopped", cause: { code: "caller" } });
    else if (refusal) crew.settle(member, { state: "cut", cause: refusal });
  });

  harness.on("workflow/agent-start", (_, { childId, label }) => {
    const crew = crews.crewOfChild(childId);
    const member = crew?.members.get(childId);
    const name = oneLine(label, MAX_LABEL_CHARS);
    if (member && name) crew?.update(member, { name });
  });

  harness.on("tools/result", ({ agent, name, arguments: output }, { isError }) => {
    const member = name === "structured_output" && !isError ? crews.findMember(agent?.id)?.node : undefined;
    if (member) member.result = JSON.stringify(output);
    return undefined;
  });

  harness.intercept("tools/post-execute", async (exec, result, next) => {
    const decision = await next();
    const call = calls.get(exec);
    if (!call || !exec.agent || call.agents.length === 0) return decision;
    const { crew, node } = call;
    const text = receiptFor(call, result.isError);

    if (node === crew.root && call.results.length > 0)
      crew.journal.add({ type: "handed", root: crew.agent.id });
    if (decision.kind === "accept" && !("value" in decision) && exec.parent === undefined) {
      return { ...decision, content: [textBlock(`${text}\n\n`), ...(decision.content ?? result.content)] };
    }
    // A `run_code` program gets the bare value, and need not pass any of it on.
    const note = noteMessage(exec.agent, { tag: "workflow-receipt", text, summary: host.say().rows.receipt });
    return { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), note] };
  });
}
