import type { Agent, PromptAssembly } from "../harness/types.ts";
import type { Crew } from "../run/crew.ts";
import type { Crews } from "../run/crews.ts";
import type { Member, Node } from "../run/member.ts";
import { EventMirror } from "./event-mirror.ts";

/** What one agent of the tree knows of those below it. */
export interface Reader {
  /** The last revision that a wait or a note has shown it. */
  cursor: number;
  /** The last revision whose notices it has read. Events up to here wake it no more. */
  seen: number;
  /** How much of `maxBarrierSteps` it has spent, on which allowance, and when last. */
  stalls: number;
  allowance: number;
  stalledAt: number;
  /** The `run_code` call whose wait a message has ended. */
  calledAwayIn?: string;
}

/** What Ultra keeps in memory for one root, beside its crew. */
export class Tree {
  readonly crew: Crew;
  readonly mirror: EventMirror;
  /** The undo of the tools that each agent has been given. */
  readonly kits = new Map<Agent, () => void>();
  /** The revision of each member's latest report and latest end. The mirror may have dropped the events. */
  readonly latest = { report: new WeakMap<Member, number>(), end: new WeakMap<Member, number>() };
  /** The other ways to delegate that the root had. Its children have the same. */
  hidden: readonly string[] = [];
  /** The root's latest prompt, which its children share. */
  assembly: PromptAssembly | undefined;
  /** What the root was last told of its role. `undefined` is a brief from before the load, to be restated or withdrawn. */
  brief: string | undefined = "";
  /** The person's latest words to the root. */
  request = "";
  readonly #readers = new WeakMap<Node, Reader>();

  constructor(crew: Crew) {
    this.crew = crew;
    this.mirror = new EventMirror(crew.config.eventHistory);
    crew.listeners.add((event) => {
      // A workflow call returns its agents' results itself.
      if (event?.member.row.kind !== "child") return;
      this.mirror.add(event);
      if (event.kind !== "start") return void this.latest[event.kind].set(event.member, this.mirror.revision);
      // A child takes up each task afresh.
      this.#readers.delete(event.member);
      this.readerOf(event.member, this.mirror.revision);
    });
  }

  readerOf(node: Node, from = 0): Reader {
    const { allowance } = this.crew;
    const reader = this.#readers.get(node) ?? {
      cursor: from,
      seen: from,
      stalls: 0,
      allowance,
      stalledAt: 0,
    };
    this.#readers.set(node, reader);
    if (reader.allowance !== allowance) Object.assign(reader, { allowance, stalls: 0 });
    return reader;
  }
}

export interface Caller {
  readonly tree: Tree;
  readonly crew: Crew;
  readonly node: Node;
  readonly agent: Agent;
}

/** A tree lives as long as its crew. */
export class Trees {
  readonly #crews: Crews;
  readonly #trees = new WeakMap<Crew, Tree>();

  constructor(crews: Crews) {
    this.#crews = crews;
  }

  of(crew: Crew): Tree {
    const tree = this.#trees.get(crew) ?? new Tree(crew);
    this.#trees.set(crew, tree);
    return tree;
  }

  find(agent: Agent | undefined): Caller | undefined {
    const place = this.#crews.find(agent?.id);
    return agent && place && { ...place, agent, tree: this.of(place.crew) };
  }
}
