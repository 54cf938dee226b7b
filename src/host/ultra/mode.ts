/** Turns Ultra on and off for a root, and gives the agents of its tree their tools. */
import { isTopLevel } from "../harness/log.ts";
import { hasAgentTeams } from "../harness/tools.ts";
import { freeToHide } from "../harness/toolset.ts";
import type { Agent, ToolDefinition, ToolExecution, ToolExecutionResult } from "../harness/types.ts";
import type { Host } from "../agents/host.ts";
import { type Cause, LIMIT_ERROR, TOOLS, ULTRA_COMMAND } from "../protocol.ts";
import { clip, messageOf } from "../text/format.ts";
import type { AgentTree } from "../agents/tree.ts";
import type { TreeRegistry } from "../agents/registry.ts";
import { hiddenTools, LimitError } from "./guard.ts";
import { nativeToolsWithNames } from "./native-tools.ts";
import { MAX_TEXT_CHARS } from "./parameters.ts";
import { GUIDANCE, MAX_SHARED_CHARS } from "./prompt.ts";
import { type InUltra, UltraSession } from "./session.ts";
import { ultraTools } from "./tools.ts";

function record({ records }: AgentTree, ultra: boolean, goal: string): void {
  records.add({ type: "mode", ultra, goal });
  records.flush();
}

export class UltraMode {
  readonly #host: Host;
  readonly #trees: TreeRegistry;
  readonly #sessions = new WeakMap<AgentTree, UltraSession>();
  readonly #tools: readonly ToolDefinition[];
  readonly #refusedFor = new WeakMap<ToolExecution, Cause>();

  constructor(host: Host, trees: TreeRegistry) {
    this.#host = host;
    this.#trees = trees;
    this.#tools = ultraTools(
      (id) => this.find(id),
      (exec, error) => {
        if (error instanceof LimitError) this.#refusedFor.set(exec, error.cause);
        throw error;
      },
    );
  }

  /** DSH keeps only the message of an error that is not its own, so the limit's code is added to the result. */
  withLimitCode(exec: ToolExecution, result: ToolExecutionResult): ToolExecutionResult {
    const code = this.#refusedFor.get(exec)?.code;
    if (code === undefined || !result.isError) return result;
    return { ...result, error: { ...result.error, info: { name: LIMIT_ERROR, code } } };
  }

  /** The root, or the member that DSH holds, with this session id. */
  find(id: string | undefined): InUltra | undefined {
    const at = this.#trees.find(id);
    return at && { ...at, session: this.#sessionOf(at.tree) };
  }

  #sessionOf(tree: AgentTree): UltraSession {
    const session = this.#sessions.get(tree) ?? new UltraSession(tree);
    this.#sessions.set(tree, session);
    return session;
  }

  isOn(root: Agent): boolean {
    const tree = this.#trees.of(root);
    return tree !== undefined && this.#sessionOf(tree).isOn;
  }

  hidesWorkflow(root: Agent): boolean {
    return this.isOn(root) && !this.#host.config().allowWorkflow;
  }

  /** Says so if another plugin has one of our tool names for this root. */
  clash(root: Agent): string | undefined {
    const { featureOff, features, toolTaken, agentTeamsOn } = this.#host.say();
    if (this.isOn(root)) return undefined;
    if (hasAgentTeams(root)) return featureOff(features.ultra, agentTeamsOn);
    const taken = this.#host.harness.children.takenName(root, Object.values(TOOLS));
    return taken && featureOff(features.ultra, toolTaken(taken));
  }

  /** Returns the reason if it cannot be done. */
  turnOn(root: Agent, goal?: string): string | undefined {
    const host = this.#host;
    if (goal && goal.length > MAX_TEXT_CHARS) return host.say().goalTooLong(MAX_TEXT_CHARS);
    return host.whyOff("ultra", root) ?? this.clash(root) ?? this.#equip(root, goal);
  }

  #equip(root: Agent, goal?: string): string | undefined {
    const host = this.#host;
    const tree = this.#trees.open(root);
    const session = this.#sessionOf(tree);
    try {
      if (!session.isOn) {
        const tools = [...this.#tools, ...nativeToolsWithNames((id) => this.find(id), root)];
        const hidden = freeToHide(root, hiddenTools(host.config()));
        session.equipRoot({ tools, hidden, guidance: GUIDANCE }, host.harness.children.standInsFor(root));
      }
    } catch (error) {
      return host.say().featureOff(host.say().features.ultra, messageOf(error));
    }
    // Children may have been woken while the mode was off.
    for (const { agent } of tree.unsettledBelow()) if (agent) this.prepare(agent);
    // During a run a further goal is a steer, which children get as the person's latest message.
    const steers = tree.atWork && host.stored.run(root).ultra;
    if (goal !== undefined && !steers) record(tree, true, clip(goal, MAX_SHARED_CHARS));
    return undefined;
  }

  turnOff(root: Agent): void {
    if (!this.#host.stored.run(root).ultra || this.#host.harness.lacks("runs", root)) return;
    const tree = this.#trees.open(root);
    this.#sessionOf(tree).unequipAll();
    record(tree, false, "");
  }

  /** Gives the tools to a child that DSH has created or resumed, and to a root whose log says that Ultra is on. */
  prepare(agent: Agent): void {
    const member = this.#trees.findMember(agent.id);
    if (member?.self.traits.tools === "root") return this.#sessionOf(member.tree).equipChild(agent);
    if (!isTopLevel(agent) || !this.#host.config().slashCommand || !this.#host.stored.run(agent).ultra)
      return;
    // A bad setting does not end the mode. The tools refuse until it is mended.
    const { harness } = this.#host;
    const isPossible = !harness.lacks("ultra", agent) && !harness.commands.isTaken(ULTRA_COMMAND);
    const why = isPossible ? (this.clash(agent) ?? this.#equip(agent)) : this.#host.whyOff("ultra", agent);
    if (why) this.#host.harness.warn(why);
  }
}
