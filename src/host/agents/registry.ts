/** The trees of all open sessions. A session that uses neither mode has none. */
import { isTopLevel } from "../harness/log.ts";
import type { Agent } from "../harness/types.ts";
import type { Host } from "./host.ts";
import { AgentTree, type InTree } from "./tree.ts";
import { attachMember } from "./member-access.ts";
import { Member } from "./member.ts";
import { drained, stopRun } from "./stop.ts";

export class TreeRegistry {
  readonly #host: Host;
  readonly #trees = new Map<string, AgentTree>();
  /** The roots, and the members that DSH holds, by session id. */
  readonly #residents = new Map<string, InTree>();

  constructor(host: Host) {
    this.#host = host;
  }

  get all(): AgentTree[] {
    return [...this.#trees.values()];
  }

  of(root: Agent): AgentTree | undefined {
    return this.#trees.get(root.id);
  }

  find(id: string | undefined): InTree | undefined {
    return this.#residents.get(id ?? "");
  }

  findMember(id: string | undefined): InTree<Member> | undefined {
    const found = this.find(id);
    return found?.self instanceof Member ? { tree: found.tree, self: found.self } : undefined;
  }

  open(root: Agent): AgentTree {
    const tree = this.of(root) ?? new AgentTree(this.#host, root, this.#residents);
    this.#trees.set(root.id, tree);
    return tree;
  }

  /** The one way back from the log: opens the tree of a root that had one, or binds a child that DSH resumes. */
  restore(agent: Agent): void {
    if (isTopLevel(agent)) {
      if (this.#host.harness.lacks("runs", agent)) return;
      const { root, briefed } = this.#host.stored.run(agent);
      if (root === agent.id || briefed) this.open(agent);
      return;
    }
    // The child's parent need not be live.
    const tree = this.all.find((each) => each.member(agent.id));
    const self = tree?.member(agent.id);
    if (tree && self && self.agent !== agent) attachMember({ tree, self }, agent);
  }

  stopArchived(sessionIds: readonly unknown[]): void {
    for (const tree of this.all) {
      const hasRun = tree.unsettled || tree.current !== undefined;
      if (hasRun && tree.phase === "open" && sessionIds.includes(tree.root.id))
        stopRun(tree, { code: "archived" });
    }
  }

  /** DSH has disposed of an agent. For a root, that stops its run and closes its tree. */
  async forget(agent: Agent): Promise<void> {
    const found = this.find(agent.id);
    if (found?.self.agent !== agent) return;
    if (found.self instanceof Member) return found.self.detach();
    this.#trees.delete(agent.id);
    stopRun(found.tree, { code: "unload" }, "ending");
    // DSH closes the session's log right after this event.
    found.tree.setRootInTurn(false);
    found.tree.records.flush();
    found.tree.records.close();
    // The notices of the members that end would wake their parents, so the gates stay until all are gone.
    await drained(found.tree);
    found.tree.dispose();
  }

  async unload(): Promise<void> {
    const close = async (tree: AgentTree): Promise<void> => {
      if (tree.unsettled) {
        stopRun(tree, { code: "unload" });
        await drained(tree);
      }
      tree.setRootInTurn(false);
      tree.records.flush();
      this.#trees.delete(tree.root.id);
      tree.dispose();
    };
    await Promise.all(this.all.map(close));
  }
}
