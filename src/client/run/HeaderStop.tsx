import { type ReactNode, useRef } from "react";
import type { SlotProps } from "../contract.ts";
import type { Translate } from "../locales.ts";
import { usePublishedRun, useUnattended } from "../published.ts";
import { ErrorBubble } from "../ui/Failure.tsx";
import { useCommand } from "../useCommand.ts";
import { useDocked } from "./docked.ts";
import { shownRun } from "./model.ts";
import { StopAll } from "./StopAll.tsx";

/** Stop all in the session's header, while a run is at work and its panel is out of sight. */
export function HeaderStop(props: SlotProps & { t: Translate }): ReactNode {
  const { sessionId, t } = props;
  const run = shownRun(usePublishedRun(props), sessionId);
  const unattended = useUnattended(props);
  const docked = useDocked(sessionId);
  const command = useCommand(sessionId, t);
  const anchor = useRef<HTMLSpanElement>(null);
  if (run === undefined || run.endedAt !== undefined || unattended || docked) return null;

  return (
    <span ref={anchor} className="uc-header-stop">
      <StopAll command={command} t={t} />
      <ErrorBubble anchor={anchor} command={command} t={t} />
    </span>
  );
}
