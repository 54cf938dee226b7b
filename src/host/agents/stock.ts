/** Makes members of the subagents that a root starts or wakes with DSH's own tools while a mode is on. */
import { AsyncLocalStorage } from "node:async_hooks";
import { OTHER_DELEGATION } from "../access/policy.ts";
import { headerOf, isTopLevel } from "../harness/log.ts";
import { argumentOf, wakeTargetOf } from "../harness/tools.ts";
import type { Agent, ToolExecution } from "../harness/types.ts";
import type { Cause } from "../protocol.ts";
import { oneLine } from "../text/format.ts";
import type { AgentTree } from "./tree.ts";
import { attachMember, withAccess } from "./member-access.ts";
import type { MemberSpec } from "./member.ts";
import { refusalText } from "./guard.ts";
import type { TreeRegistry } from "./registry.ts";

const MAX_NAME_CHARS = 80;

interface Call {
  readonly tree: AgentTree;
  readonly mode: MemberSpec["mode"];
  readonly exec: ToolExecution;
}

/** A subagent that DSH's `send_message` wakes is no new start. */
const limitOn = ({ tree, exec }: Call): Cause | undefined =>
  tree.refuseStart(wakeTargetOf(exec) === undefined ? "stock" : "task", true);

export class StockAgents {
  readonly #trees: TreeRegistry;
  readonly #modeOf: (root: Agent) => MemberSpec["mode"] | undefined;
  /** DSH may create the subagent only after the call has returned, so the call is found by its async context. */
  readonly #calls = new AsyncLocalStorage<Call | undefined>();

  constructor(trees: TreeRegistry, modeOf: (root: Agent) => MemberSpec["mode"] | undefined) {
    this.#trees = trees;
    this.#modeOf = modeOf;
  }

  refusal(exec: ToolExecution): string | undefined {
    const call = OTHER_DELEGATION.includes(exec.name) ? this.#callOf(exec) : undefined;
    const limit = call && limitOn(call);
    return limit && refusalText(limit);
  }

  /** Runs any tool call. One that delegates nothing must not inherit the context of an earlier one that did. */
  execute<T>(exec: ToolExecution, next: () => T): T {
    const delegates = OTHER_DELEGATION.includes(exec.name) || wakeTargetOf(exec) !== undefined;
    const call = delegates ? this.#callOf(exec) : undefined;
    return call || this.#calls.getStore() ? this.#calls.run(call, next) : next();
  }

  /** DSH has created or resumed an agent. */
  adopt(agent: Agent): void {
    const call = this.#calls.getStore();
    if (call === undefined || isTopLevel(agent) || this.#trees.find(agent.id)) return;
    const { tree, mode, exec } = call;
    if (headerOf(agent.session).parentSession !== tree.root.id) return;
    const limit = limitOn(call);
    const label = argumentOf(exec, "description");
    const name = (typeof label === "string" && oneLine(label, MAX_NAME_CHARS)) || exec.name;
    const spec = withAccess(
      { tree, self: tree.root },
      { kind: "stock", name, mode, model: agent.options.model },
    );
    const member = tree.reserve(tree.root, spec);
    attachMember({ tree, self: member }, agent);
    // A member that has an outcome is refused its first step.
    if (tree.phase !== "open") member.end({ state: "stopped", cause: { code: "person" } });
    else if (limit) member.end({ state: "cut", cause: limit });
  }

  dispose(): void {
    this.#calls.disable();
  }

  /** A turn keeps its limits, so a level that is turned off during a run does not free the rest of that run. */
  #callOf(exec: ToolExecution): Call | undefined {
    const { agent } = exec;
    const mode = agent && (this.#modeOf(agent) ?? (this.#trees.of(agent)?.current && "level"));
    return agent && mode && { tree: this.#trees.open(agent), mode, exec };
  }
}
