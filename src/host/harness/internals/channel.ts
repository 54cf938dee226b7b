/**
 * Answers the page's calls through DSH's own connection, which admits the same callers as DSH's API. On 0.2.1 it relies
 * on the envelope of those calls. If that changes, the page's calls fail, and the commands and reports still work.
 */
import { isRecord, type PageMethods, PLUGIN } from "../../protocol.ts";
import { isTopLevel } from "../log.ts";
import { type Agent, type Context, offers } from "../types.ts";

type Params = Readonly<Record<string, unknown>>;
/** `params` come from the network unchecked. `root` is the open top-level session that `params.sessionId` names. */
type Handler<R> = (params: Params, root: Agent | undefined) => R | Promise<R>;
export type PageHandlers = { [K in keyof PageMethods]: Handler<ReturnType<PageMethods[K]>> };

/** DSH 0.2.1 takes a route under `/api`. Its `rpc.handle` throws for a plugin. */
interface Routes {
  register(route: object): unknown;
}
/** DSH 0.1.0 takes a channel beside `/api`. */
interface Channels {
  handle(path: string, handler: (method: string, params: unknown) => unknown, options: object): unknown;
}

export function servePage(ctx: Context, handlers: PageHandlers): void {
  const methods = new Map(Object.entries(handlers));
  const call = async (method: string, payload: unknown): Promise<object> => {
    const params = isRecord(payload) ? payload : {};
    const roots = ctx.get("agents")?.list().filter(isTopLevel);
    const root = roots?.find(({ id }) => id === params.sessionId);
    return { ok: true, value: (await methods.get(method)?.(params, root)) ?? null };
  };
  ctx.inject(["connection"], (scope) => {
    const { fetch: routes, rpc }: Params = scope.get("connection");
    if (offers<Routes>(routes, "register")) {
      for (const method of methods.keys()) {
        // The page calls with `rpc.call` on both versions, so the route reads and writes that envelope.
        const fetch = async (request: Request): Promise<Response> => {
          const body: unknown = await request.json().catch(() => undefined);
          if (!isRecord(body)) return new Response("The body must be a JSON object.", { status: 400 });
          const result = await call(method, body.payload);
          return Response.json({ type: "server-response", rpcId: body.rpcId, result });
        };
        routes.register({
          path: `/api/${PLUGIN}/${method}`,
          methods: ["POST"],
          requestBody: "buffered",
          fetch,
        });
      }
    } else if (offers<Channels>(rpc, "handle")) rpc.handle(`/${PLUGIN}`, call, { authority: "trusted-host" });
  });
}
