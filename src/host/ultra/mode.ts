/** Turns Ultra on and off for a root, and gives the agents of its tree their tools. */
import { isTopLevel } from "../harness/log.ts";
import { findTool } from "../harness/tools.ts";
import type { Agent, ToolDefinition } from "../harness/types.ts";
import type { Host } from "../host.ts";
import { TOOLS } from "../protocol.ts";
import { clip, messageOf } from "../text.ts";
import type { AgentTree } from "../tree/agent-tree.ts";
import type { TreeRegistry } from "../tree/registry.ts";
import { hiddenTools } from "./guard.ts";
import { MAX_TEXT_CHARS } from "./parameters.ts";
import { GUIDANCE, MAX_SHARED_CHARS } from "./prompt.ts";
import { ultraOf } from "./session.ts";
import { ultraTools } from "./tools.ts";

function record({ journal }: AgentTree, ultra: boolean, goal: string): void {
  journal.add({ type: "mode", ultra, goal });
  journal.flush();
}

export class UltraMode {
  readonly #host: Host;
  readonly #trees: TreeRegistry;
  readonly #tools: readonly ToolDefinition[];

  constructor(host: Host, trees: TreeRegistry) {
    this.#host = host;
    this.#trees = trees;
    this.#tools = ultraTools(trees);
  }

  isOn(root: Agent): boolean {
    const tree = this.#trees.of(root);
    return tree !== undefined && ultraOf(tree).isOn;
  }

  hidesWorkflow(root: Agent): boolean {
    return this.isOn(root) && !this.#host.config().allowWorkflow;
  }

  /** Says so if another plugin has one of our tool names for this root. */
  clash(root: Agent): string | undefined {
    const { featureOff, features, toolTaken } = this.#host.say();
    const taken = this.isOn(root)
      ? undefined
      : this.#host.harness.children.takenName(root, Object.values(TOOLS));
    return taken && featureOff(features.ultra, toolTaken(taken));
  }

  /** Returns the reason if it cannot be done. */
  turnOn(root: Agent, goal?: string): string | undefined {
    const host = this.#host;
    if (goal && goal.length > MAX_TEXT_CHARS) return host.say().goalTooLong(MAX_TEXT_CHARS);
    const why = host.whyOff("ultra", root) ?? this.clash(root);
    if (why) return why;
    const tree = this.#trees.open(root);
    const session = ultraOf(tree);
    try {
      const hidden = hiddenTools(host.config()).filter((name) => findTool(root, name));
      const toolset = { tools: this.#tools, hidden, guidance: GUIDANCE };
      if (!session.isOn) session.equipRoot(toolset, host.harness.children.standInsFor(root));
    } catch (error) {
      return host.say().featureOff(host.say().features.ultra, messageOf(error));
    }
    // Children may have been woken while the mode was off.
    for (const { agent } of tree.busy) if (agent) this.prepare(agent);
    // During a run a further goal is a steer, which children get as the person's latest message.
    const steers = tree.atWork && host.stored.run(root).ultra;
    if (goal !== undefined && !steers) record(tree, true, clip(goal, MAX_SHARED_CHARS));
    return undefined;
  }

  turnOff(root: Agent): void {
    if (!this.#host.stored.run(root).ultra || this.#host.harness.lacks("runs", root)) return;
    const tree = this.#trees.open(root);
    ultraOf(tree).unequipAll();
    record(tree, false, "");
  }

  /** Gives the tools to a child that DSH has created or resumed, and to a root whose log says that Ultra is on. */
  prepare(agent: Agent): void {
    const member = this.#trees.findMember(agent.id);
    if (member?.spec.resultTo === "inbox") return ultraOf(member.tree).equipChild(agent);
    if (!isTopLevel(agent) || !this.#host.config().slashCommand || !this.#host.stored.run(agent).ultra)
      return;
    const why = this.turnOn(agent);
    if (why) this.#host.harness.warn(why);
  }
}
