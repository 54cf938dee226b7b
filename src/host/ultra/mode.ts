import { isTopLevel } from "../harness/log.ts";
import { equip, findTool } from "../harness/tools.ts";
import type { Agent, ToolDefinition } from "../harness/types.ts";
import type { Host } from "../host.ts";
import { TOOLS } from "../protocol.ts";
import type { Crews } from "../run/crews.ts";
import { Member } from "../run/member.ts";
import { OTHER_DELEGATION } from "../run/writer.ts";
import { clip, messageOf } from "../text.ts";
import { MAX_TEXT_CHARS } from "./arguments.ts";
import { GUIDANCE } from "./prompt.ts";
import { REPORT_STAND_IN, ultraTools } from "./tools.ts";
import type { Tree, Trees } from "./tree.ts";

/** Every child is sent the goal, so a longer one is shortened for them. */
export const MAX_SHARED_CHARS = 20_000;

/** Turns Ultra on and off for a root, and gives the agents of its tree their tools. */
export class Mode {
  readonly #host: Host;
  readonly #crews: Crews;
  readonly #trees: Trees;
  readonly #tools: readonly ToolDefinition[];

  constructor(host: Host, crews: Crews, trees: Trees) {
    this.#host = host;
    this.#crews = crews;
    this.#trees = trees;
    this.#tools = ultraTools(
      {
        host,
        crews,
        join: ({ crew, tree }, member, child) => {
          crews.attach(crew, member, child);
          this.#prepare(tree, child);
        },
      },
      trees,
    );
  }

  /** The ways to delegate that an Ultra tree neither sees nor may call. */
  get hidden(): readonly string[] {
    const { allowWorkflow, workflowToolName } = this.#host.config();
    return allowWorkflow ? OTHER_DELEGATION : [...OTHER_DELEGATION, workflowToolName];
  }

  /** Says so if another plugin has one of our tool names for this root. A host's own `wait_agent` is shadowed. */
  clash(root: Agent): string | undefined {
    if (this.#crews.ultra.has(root)) return undefined;
    const { featureOff, features, toolTaken } = this.#host.say();
    const shadowed = this.#host.harness.children.haveNativeWait() ? TOOLS.wait : undefined;
    const taken = Object.values(TOOLS).find((name) => name !== shadowed && findTool(root, name));
    return taken && featureOff(features.ultra, toolTaken(taken));
  }

  /** Returns why not, if it cannot be done. */
  turnOn(root: Agent, goal?: string): string | undefined {
    if (goal && goal.length > MAX_TEXT_CHARS) return this.#host.say().goalTooLong(MAX_TEXT_CHARS);
    const why = this.#host.whyOff("ultra", root) ?? this.clash(root);
    if (why) return why;
    const crew = this.#crews.open(root);
    const tree = this.#trees.of(crew);
    const standIn = this.#host.harness.children.haveReport() && !findTool(root, REPORT_STAND_IN.name);
    if (!tree.kits.has(root)) tree.hidden = this.hidden.filter((name) => findTool(root, name));
    try {
      this.#equip(tree, root, standIn ? [REPORT_STAND_IN] : []);
    } catch (error) {
      return this.#host.say().featureOff(this.#host.say().features.ultra, messageOf(error));
    }
    this.#crews.ultra.add(root);
    // Children that were woken while the mode was off.
    for (const { row, agent } of crew.busy) if (agent && row.kind === "child") this.#equip(tree, agent);
    // During a run a further goal is a steer, which children get as the person's latest message.
    const steers = crew.atWork && this.#crews.stateOf(root).ultra;
    if (goal !== undefined && !steers) this.#record(tree, true, clip(goal, MAX_SHARED_CHARS));
    return undefined;
  }

  turnOff(root: Agent): void {
    if (!this.#crews.stateOf(root).ultra || this.#host.harness.lacks("runs", root)) return;
    const tree = this.#trees.of(this.#crews.open(root));
    this.#strip(tree);
    this.#record(tree, false, "");
  }

  /** Brings the mode back for a resumed or forked root, and prepares a member that DSH has created or resumed. */
  welcome(agent: Agent): void {
    const place = this.#trees.find(agent);
    if (place?.node instanceof Member) return this.#prepare(place.tree, agent);
    if (!isTopLevel(agent) || !this.#host.config().slashCommand || !this.#crews.stateOf(agent).ultra) return;
    const why = this.turnOn(agent);
    if (why) this.#host.harness.warn(why);
  }

  forget(agent: Agent): void {
    this.#trees.find(agent)?.tree.kits.delete(agent);
  }

  unload(): void {
    for (const crew of this.#crews.all.values()) this.#strip(this.#trees.of(crew));
  }

  #prepare(tree: Tree, agent: Agent): void {
    const member = tree.crew.members.get(agent.id);
    if (member?.row.kind === "child" && this.#crews.ultra.has(tree.crew.agent)) this.#equip(tree, agent);
  }

  #equip(tree: Tree, agent: Agent, extra: readonly ToolDefinition[] = []): void {
    if (tree.kits.has(agent)) return;
    tree.kits.set(
      agent,
      equip(agent, { tools: [...this.#tools, ...extra], hidden: tree.hidden, guidance: GUIDANCE }),
    );
  }

  #strip(tree: Tree): void {
    for (const unequip of tree.kits.values()) unequip();
    tree.kits.clear();
    tree.assembly = undefined;
    this.#crews.ultra.delete(tree.crew.agent);
  }

  #record({ crew: { journal } }: Tree, ultra: boolean, goal: string): void {
    journal.add({ type: "mode", ultra, goal });
    journal.flush();
  }
}
