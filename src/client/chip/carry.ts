/** On the New Session screen each workspace has its own blank session. DSH carries the draft across, and we the level. */
import { useEffect } from "react";
import type { Level } from "../../host/protocol.ts";
import type { SlotProps } from "../contract.ts";
import { usePage } from "../page.ts";
import { useStage } from "../published.ts";

export function useCarriedLevel(
  props: SlotProps,
  level: Level | undefined,
  set: (level: Level) => void,
): void {
  const { sessionId } = props;
  const { lastBlank } = usePage();
  const stage = useStage(props);
  useEffect(() => {
    if (stage === "begun") lastBlank.set(undefined);
    if (stage !== "blank" || sessionId === undefined || level === undefined) return;
    const before = lastBlank.get();
    lastBlank.set({ sessionId, level });
    const moved = before !== undefined && before.sessionId !== sessionId;
    if (moved && before.level !== level) set(before.level);
  }, [lastBlank, stage, sessionId, level, set]);
}
