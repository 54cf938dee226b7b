/** Calls the methods that our host half serves, over DSH's own connection. */
import { type PageMethods, PLUGIN } from "../host/protocol.ts";
import type { ClientContext } from "./contract.ts";

/** Rejects if the host cannot be reached, or has no way to serve our methods. */
export type CallHost = <K extends keyof PageMethods>(
  method: K,
  params: Parameters<PageMethods[K]>[0],
) => Promise<ReturnType<PageMethods[K]>>;

export function hostCaller({ rpc, hostDescription }: ClientContext["connection"]): CallHost | undefined {
  if (rpc === undefined) return undefined;
  return async (method, params) => {
    // DSH 0.1.0 gives a plugin a channel of its own, and later versions give it routes under `/api`.
    const reply = await (hostDescription
      ? rpc.call(`/${PLUGIN}`, method, params)
      : rpc.call("/api", `${PLUGIN}/${method}`, params));
    if (!reply.ok) throw new Error(`The host refused ${method}.`);
    // Host and browser ship together, so the value is what the protocol declares.
    return reply.value as ReturnType<PageMethods[typeof method]>;
  };
}
