/** Gives the page its way to call the host, and follows whether it has lost DSH. */
import { lend } from "./cell.ts";
import type { ClientContext } from "./contract.ts";
import { hostCaller } from "./host.ts";
import type { Page } from "./page.ts";

export function watchConnection(ctx: ClientContext, { callHost, disconnected }: Page): void {
  ctx.inject(["connection"], (ctx) => {
    ctx.effect(() => lend(callHost, hostCaller(ctx.connection)));
    const link = ctx.connection.generation ?? ctx.connection.hostDescription;
    if (link === undefined) return;
    // The link is also empty before the first connection, which is no loss. So only changes count.
    ctx.effect(() => link.subscribe(() => disconnected.set(link.getSnapshot() === undefined)));
  });
}
