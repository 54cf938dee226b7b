/** Finds one of the groups of methods that DSH's host offers to its page. */
import type { ClientContext, Remotes } from "./contract.ts";

/** DSH names such a service `remote.commands`, and 0.4 is reported to name it `remote:commands`. */
export function injectRemote<K extends keyof Remotes>(
  ctx: ClientContext,
  group: K,
  use: (ctx: ClientContext, remote: Remotes[K]) => void,
): void {
  for (const name of [`remote.${group}`, `remote:${group}`]) {
    ctx.inject(["remote", name], (ctx) => use(ctx, Reflect.get(ctx, name)));
  }
}
