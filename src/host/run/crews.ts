import { isTopLevel, mirror, readLog } from "../harness/log.ts";
import { persist, writeRecords } from "../harness/records.ts";
import { confine } from "../harness/sandbox.ts";
import type { Agent } from "../harness/types.ts";
import type { Host } from "../host.ts";
import { RUN_KEY, type RunView, ULTRA_COMMAND } from "../protocol.ts";
import { Crew } from "./crew.ts";
import { runFold, type RunRecord, type RunState, unhandedResults } from "./fold.ts";
import { Journal } from "./journal.ts";
import { Member, type Node } from "./member.ts";

export interface Place<N extends Node = Node> {
  readonly crew: Crew;
  readonly node: N;
}

const holdsResult = (record: RunRecord): boolean =>
  record.type === "run" && record.members.some(({ state }) => state === "done");

/** The crews of all open sessions. A session that uses neither mode has none. */
export class Crews {
  readonly all = new Map<string, Crew>();
  /** The roots that have Ultra's tools now. The log says who should. */
  readonly ultra = new WeakSet<Agent>();
  readonly stateOf: (root: Agent) => RunState;
  /** The roots and the live members, by session id. */
  readonly #places = new Map<string, Place>();
  readonly #host: Host;

  constructor(host: Host) {
    const { harness } = host;
    const stateOf = mirror(harness, runFold);
    this.#host = host;
    this.stateOf = ({ session }) => stateOf(session);
    const view = ({ ultra: asked, root, run, members }: RunState): RunView => {
      const { slashCommand, allowWorkflow } = host.config();
      const ultra = asked && slashCommand && !harness.commands.isTaken(ULTRA_COMMAND);
      return { ultra, hidesWorkflow: ultra && !allowWorkflow, root, run, members };
    };
    harness.project({ ...runFold, key: RUN_KEY, stateVersion: 1, view });
  }

  find(id: string | undefined): Place | undefined {
    return id === undefined ? undefined : this.#places.get(id);
  }

  findMember(id: string | undefined): Place<Member> | undefined {
    const place = this.find(id);
    return place?.node instanceof Member ? { crew: place.crew, node: place.node } : undefined;
  }

  /** The crew that knows a child which DSH is resuming. Its parent need not be live. */
  crewOfChild(id: string): Crew | undefined {
    return this.all.values().find((crew) => crew.members.has(id));
  }

  hidesWorkflow(root: Agent): boolean {
    return this.ultra.has(root) && !this.#host.config().allowWorkflow;
  }

  /** The root's crew, if it has one or its log tells of one. */
  resume(root: Agent): Crew | undefined {
    if (!isTopLevel(root) || this.#host.harness.lacks("runs", root)) return this.all.get(root.id);
    return this.all.get(root.id) ?? (this.stateOf(root).root === root.id ? this.open(root) : undefined);
  }

  open(root: Agent): Crew {
    const known = this.all.get(root.id);
    if (known) return known;
    const write = (records: readonly RunRecord[]): void => {
      try {
        writeRecords(root, records);
        // A failure is DSH's to report, at its own next write.
        if (records.some(holdsResult)) persist(root).catch(() => {});
      } catch (error) {
        this.#host.harness.warn("a run record could not be stored", error);
      }
    };
    const crew = new Crew(root, new Journal(root.id, write), () => this.#host.config());
    const state = this.stateOf(root);
    if (state.root === root.id) {
      crew.restore(state);
      crew.kept = unhandedResults(readLog(root.session), root.id);
    }
    this.all.set(root.id, crew);
    this.#places.set(root.id, { crew, node: crew.root });
    return crew;
  }

  attach(crew: Crew, member: Member, agent: Agent): void {
    this.#places.set(agent.id, { crew, node: member });
    crew.attach(member, agent);
    // The guard is what refuses a write. The sandbox is a second wall, and it stays if the plugin is removed.
    if (member.ultra && crew.config.singleWriter) confine(agent);
  }

  detach(id: string): void {
    this.#places.delete(id);
  }

  close(crew: Crew): void {
    // The session may have been opened again, with a new crew.
    for (const [id, place] of this.#places) if (place.crew === crew) this.#places.delete(id);
    crew.dispose();
  }
}
