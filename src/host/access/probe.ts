/** Finds out, for one root, whether DSH's sandbox works and whether a copy of the workspace can be made. */
import type { Config } from "../config.ts";
import { realLocation, topOfRepository } from "../git/paths.ts";
import { checkCopyable, copiesFolder, copyableCheckout } from "../git/places.ts";
import { foldersOf } from "../harness/internals/move.ts";
import { hasSandboxBackend } from "../harness/sandbox.ts";
import type { Agent } from "../harness/types.ts";
import { messageOf } from "../text/format.ts";

export class AccessProbe {
  /** What the last probe found. `noCopy` is the reason why no copy can be made. */
  found: { readonly noBackend?: boolean; readonly noCopy?: string } = {};
  running: Promise<void> | undefined;
  readonly #root: Agent;
  readonly #config: () => Config;
  /** The workspace that Git has accepted. */
  #accepted: string | undefined;

  constructor(root: Agent, config: () => Config) {
    this.#root = root;
    this.#config = config;
  }

  /** The folder to copy: the session's workspace, unless the root has moved on to another repository. */
  async workspace(): Promise<string> {
    const { workspace, current } = foldersOf(this.#root);
    const [first, now] = await Promise.all([workspace, current].map(topOfRepository));
    return first === now ? workspace : current;
  }

  /** Looks again. With `git`, or below the top of a repository, Git is asked until it has accepted the workspace. */
  refresh(depth: "files" | "git"): Promise<void> {
    const look = async (): Promise<void> => {
      const noCopy = await this.#checkCopy(depth).then(() => undefined, messageOf);
      this.found = { noCopy, noBackend: !(await hasSandboxBackend(this.#root)) };
    };
    return (this.running ??= look().finally(() => (this.running = undefined)));
  }

  async #checkCopy(depth: "files" | "git"): Promise<void> {
    const workspace = await realLocation(await this.workspace());
    const top = await topOfRepository(workspace);
    await checkCopyable(top);
    await copiesFolder(this.#config());
    if (workspace === this.#accepted || (depth === "files" && top === workspace)) return;
    await copyableCheckout(workspace);
    this.#accepted = workspace;
  }
}
