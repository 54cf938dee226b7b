/** Reads what the session offers from DSH's command list: its workflows, and whether a level can be set. */
import { useCallback, useEffect, useState } from "react";
import { LEVEL_COMMAND, levelHint, RUN_COMMAND, workflowsInHint } from "../../host/protocol.ts";
import { useCell } from "../cell.ts";
import type { CommandEntry } from "../contract.ts";
import { usePage } from "../page.ts";

export interface Offer {
  /** Why no level can be set here, in the host's words. */
  readonly obstacle?: string;
  readonly workflows: readonly string[];
}

const NOTHING_KNOWN: Offer = { workflows: [] };

export function offerIn(entries: readonly CommandEntry[]): Offer {
  const level = entries.find(({ name }) => name === LEVEL_COMMAND);
  const run = entries.find(({ name }) => name === RUN_COMMAND);
  return {
    obstacle: level?.input?.hint === levelHint(false) ? level.description : undefined,
    workflows: workflowsInHint(run?.input?.hint ?? ""),
  };
}

/** Asks once, again whenever DSH says that the list has changed, and when `refresh` is called. */
export function useOffer(sessionId: string | undefined): Offer & { refresh: () => void } {
  const page = usePage();
  const service = useCell(page.commands);
  const changes = useCell(page.hostChanges);
  const [refreshes, setRefreshes] = useState(0);
  const [offer, setOffer] = useState(NOTHING_KNOWN);

  useEffect(() => {
    if (service === undefined || sessionId === undefined) return undefined;
    let wanted = true;
    const ask = async (): Promise<void> => {
      const { value } = await service.list(sessionId);
      if (wanted && value) setOffer(offerIn(value));
    };
    // Without a connection the last offer stands. A press reports the failure.
    ask().catch(() => {});
    return () => void (wanted = false);
  }, [service, sessionId, changes, refreshes]);

  return { ...offer, refresh: useCallback(() => setRefreshes((count) => count + 1), []) };
}
