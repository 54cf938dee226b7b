/** Whether the page has lost DSH. What it shows then is the last that it heard. */
import { cell } from "./cell.ts";
import type { ClientContext } from "./contract.ts";

export const disconnected = cell(false);

export function watchConnection(ctx: ClientContext): void {
  ctx.inject(["connection"], (ctx) => {
    const link = ctx.connection.generation ?? ctx.connection.hostDescription;
    if (link === undefined) return;
    // The link is also empty before the first connection, which is no loss. So only changes count.
    ctx.effect(() => link.subscribe(() => disconnected.set(link.getSnapshot() === undefined)));
  });
}
