/** Asks the host what the session offers: its workflows, and whether a level can be set. */
import { useReducer } from "react";
import type { Offer } from "../../host/protocol.ts";
import { useAnswer } from "../ask.ts";

/** What every session has. It stands until the host answers, and for good on a host that cannot. */
const BUILT_IN: Offer = { workflows: ["review", "fix"] };

/** Asks once, again whenever the offer may have changed, and when `refresh` is called. */
export function useOffer(
  sessionId: string | undefined,
  hidesWorkflow: boolean,
): Offer & { refresh: () => void } {
  const [refreshes, refresh] = useReducer((count: number) => count + 1, 0);
  const params = sessionId === undefined ? undefined : { sessionId };
  const { value = BUILT_IN } = useAnswer("offer", params, `${hidesWorkflow}/${refreshes}`);
  return { ...value, refresh };
}
