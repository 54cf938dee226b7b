/** What Ultra keeps in memory for one tree: who has its tools, the latest events, and how far each agent has read. */
import { equip, type Toolset } from "../harness/toolset.ts";
import type { Agent, PromptAssembly } from "../harness/types.ts";
import type { AgentTree, InTree } from "../agents/tree.ts";
import type { TreeAgent } from "../agents/tree-agent.ts";
import { EventMirror } from "./event-mirror.ts";

/** What one agent knows of those below it. */
export interface Reader {
  /** The last revision that a wait or a note has shown it. */
  cursor: number;
  /** The last revision whose notices it has read. Events up to here no longer wake it. */
  seen: number;
  /** The stalls that it has been told of, the renewal of the allowance that they count for, and the last one's time. */
  stalls?: { readonly count: number; readonly renewal: number; readonly at: number };
  /** The `run_code` call whose wait a message has ended. */
  calledAwayIn?: string;
}

export class UltraSession {
  readonly mirror: EventMirror;
  /** The root's latest prompt, which its children share. */
  assembly: PromptAssembly | undefined;
  /** What the root was last told of its role. It is undefined for a brief from before the plugin was loaded. */
  brief: string | undefined;
  /** What that was made from, besides the root's tools. */
  briefInputs: readonly unknown[] = [];
  /** The person's latest words to the root. */
  request = "";
  readonly #tree: AgentTree;
  /** For each agent that has the tools, the function that takes them away. */
  readonly #equipped = new Map<Agent, () => void>();
  readonly #readers = new WeakMap<TreeAgent, Reader>();
  #toolset: Toolset | undefined;

  constructor(tree: AgentTree) {
    this.#tree = tree;
    this.brief = tree.host.stored.run(tree.root.agent).briefed ? undefined : "";
    this.mirror = new EventMirror(tree.config.eventHistory);
    tree.changes.subscribe((event) => {
      // A workflow call returns its agents' results itself.
      if (event?.member.traits.resultTo !== "inbox") return;
      const revision = this.mirror.add(event);
      // A child takes up each task afresh.
      if (event.kind === "start") this.#readers.set(event.member, { cursor: revision, seen: revision });
    });
  }

  /** Ultra is on exactly while the root has its tools. The log says whether it should have them. */
  get isOn(): boolean {
    return this.hasTools(this.#tree.root);
  }

  /** The tools that are kept out of the tree's prompts. */
  get hidden(): readonly string[] {
    return this.#toolset?.hidden ?? [];
  }

  hasTools({ agent }: TreeAgent): boolean {
    return agent !== undefined && this.#equipped.has(agent);
  }

  /** Gives the root its tools, and keeps `toolset` for the children. `standIns` are for the root alone. */
  equipRoot(toolset: Toolset, standIns: Toolset["tools"]): void {
    const { agent } = this.#tree.root;
    this.#equipped.set(agent, equip(agent, { ...toolset, tools: [...toolset.tools, ...standIns] }));
    this.#toolset = toolset;
  }

  equipChild(agent: Agent): void {
    if (this.#toolset && this.isOn && !this.#equipped.has(agent))
      this.#equipped.set(agent, equip(agent, this.#toolset));
  }

  forget(agent: Agent): void {
    this.#equipped.delete(agent);
  }

  unequipAll(): void {
    for (const unequip of this.#equipped.values()) unequip();
    this.#equipped.clear();
    this.assembly = undefined;
  }

  readerOf(agent: TreeAgent): Reader {
    const reader = this.#readers.get(agent) ?? { cursor: 0, seen: 0 };
    this.#readers.set(agent, reader);
    return reader;
  }

  /** How much of `maxBarrierSteps` the agent has spent on the present allowance. */
  stallsOf(agent: TreeAgent): number {
    const { stalls } = this.readerOf(agent);
    return stalls?.renewal === this.#tree.renewals ? stalls.count : 0;
  }
}

export type FindAgent = (sessionId: string | undefined) => InUltra | undefined;

/** An agent with its tree, and with what Ultra keeps for that tree. */
export interface InUltra extends InTree {
  readonly session: UltraSession;
}
