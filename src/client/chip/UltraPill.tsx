import { type ReactNode, useRef } from "react";
import type { SlotProps } from "../contract.ts";
import type { Translate } from "../locales.ts";
import { usePublishedRun, useUnattended } from "../published.ts";
import { LINES } from "../service.ts";
import { focusComposer } from "../ui/composer.ts";
import { ErrorBubble } from "../ui/Failure.tsx";
import { Icon } from "../ui/icons.tsx";
import { useCommand } from "../useCommand.ts";

/** Shows that `/ultra` is on, beside DSH's pill for plan mode. As with that one, a press turns it off. */
export function UltraPill(props: SlotProps & { t: Translate }): ReactNode {
  const { t } = props;
  const on = usePublishedRun(props)?.ultra;
  const unattended = useUnattended(props);
  const command = useCommand(props.sessionId, t);
  const anchor = useRef<HTMLButtonElement>(null);
  if (!on || unattended) return null;

  return (
    <>
      <button
        ref={anchor}
        type="button"
        className="uc-button uc-pill"
        title={t("ultra.description")}
        aria-label={t("ultra.description")}
        aria-disabled={!command.writable || command.pending.length > 0}
        onClick={() => {
          command.send(LINES.ultraOff);
          focusComposer(anchor.current);
        }}
      >
        {t("ultra.label")}
        <Icon name="close" size={12} />
      </button>
      <ErrorBubble anchor={anchor} command={command} t={t} />
    </>
  );
}
