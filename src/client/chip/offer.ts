/** Asks the host what the session offers: its workflows, and whether a level can be set. */
import { useCallback, useEffect, useState } from "react";
import type { Offer } from "../../host/protocol.ts";
import { useCell } from "../cell.ts";
import { usePage } from "../page.ts";

/** What every session has. It stands until the host answers, and for good on a host that cannot. */
const BUILT_IN: Offer = { workflows: ["review", "fix"] };

/** Asks once, again whenever the offer may have changed, and when `refresh` is called. */
export function useOffer(
  sessionId: string | undefined,
  hidesWorkflow: boolean,
): Offer & { refresh: () => void } {
  const page = usePage();
  const callHost = useCell(page.callHost);
  const commands = useCell(page.commands);
  const changes = useCell(page.hostChanges);
  const [refreshes, setRefreshes] = useState(0);
  const [offer, setOffer] = useState(BUILT_IN);

  useEffect(() => {
    if (callHost === undefined || sessionId === undefined) return undefined;
    let wanted = true;
    const ask = async (): Promise<void> => {
      let answer = await callHost("offer", { sessionId });
      if (answer === null) {
        // DSH shows a stored session without opening it on the host. Listing its commands does open it.
        await commands?.list(sessionId);
        answer = await callHost("offer", { sessionId });
      }
      if (wanted && answer) setOffer(answer);
    };
    // Without a connection the last offer stands. A press reports the failure.
    ask().catch(() => {});
    return () => void (wanted = false);
  }, [callHost, commands, sessionId, hidesWorkflow, changes, refreshes]);

  return { ...offer, refresh: useCallback(() => setRefreshes((count) => count + 1), []) };
}
