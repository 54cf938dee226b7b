/** Follows whether the page has lost DSH. */
import type { ClientContext } from "./contract.ts";
import type { Page } from "./page.ts";

export function watchConnection(ctx: ClientContext, { disconnected }: Page): void {
  ctx.inject(["connection"], (ctx) => {
    const link = ctx.connection.generation ?? ctx.connection.hostDescription;
    if (link === undefined) return;
    // The link is also empty before the first connection, which is no loss. So only changes count.
    ctx.effect(() => link.subscribe(() => disconnected.set(link.getSnapshot() === undefined)));
  });
}
