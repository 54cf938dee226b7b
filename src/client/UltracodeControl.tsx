import { type ReactNode, useRef, useState } from "react";
import { chipView } from "./chip.ts";
import type { SlotProps } from "./contract.ts";
import { LevelMenu } from "./LevelMenu.tsx";
import type { Translate } from "./locales.ts";
import { usePublishedLevel, usePublishedRun, useUnattended } from "./published.ts";
import { LINES } from "./service.ts";
import { ErrorBubble } from "./ui/Failure.tsx";
import { FanIcon, Icon } from "./ui/icons.tsx";
import { useCommand } from "./useCommand.ts";

const LIT_BRANCHES = { connecting: 0, off: 0, suspended: 0, high: 2, ultra: 3 } as const;

/** The chip in the composer's tool row, and the button beside it that opens the menu of levels. */
export function UltracodeControl(props: SlotProps & { t: Translate }): ReactNode {
  const { t } = props;
  const level = usePublishedLevel(props);
  const hidesWorkflow = usePublishedRun(props)?.hidesWorkflow ?? false;
  const unattended = useUnattended(props);
  const command = useCommand(props.sessionId, t);
  const [open, setOpen] = useState(false);
  const anchor = useRef<HTMLSpanElement>(null);
  const menuButton = useRef<HTMLButtonElement>(null);
  if (unattended) return null;

  const busy = command.pending.length > 0;
  const view = chipView({ level, hidesWorkflow, busy, writable: command.writable }, t);

  function send(line: string): void {
    setOpen(false);
    if (view.pressable) command.send(line);
  }

  function showMenu(show: boolean): void {
    command.setError(undefined);
    setOpen(show && command.writable);
  }

  return (
    <span ref={anchor} className="uc-chip" data-state={view.state}>
      {/* `aria-disabled`, because a button that is really disabled drops the keyboard's focus. */}
      <button
        type="button"
        className="uc-button uc-chip-press"
        title={view.description}
        aria-label={view.description}
        aria-disabled={!view.pressable}
        aria-busy={busy}
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => send(LINES.level(view.next))}
      >
        <FanIcon lit={LIT_BRANCHES[view.state]} />
        <span className="uc-chip-name">Ultracode</span>
        <span className="uc-chip-level">{view.label}</span>
      </button>
      <button
        ref={menuButton}
        type="button"
        className="uc-button uc-chip-more"
        aria-label={t("menu.open")}
        aria-haspopup="menu"
        aria-expanded={open}
        aria-disabled={!command.writable}
        onClick={() => showMenu(!open)}
        onKeyDown={(event) => {
          if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
          event.preventDefault();
          showMenu(true);
        }}
      >
        <Icon name="chevron" />
      </button>
      {open && (
        <LevelMenu
          anchor={anchor}
          opener={menuButton}
          level={level}
          hidesWorkflow={hidesWorkflow}
          onPick={send}
          onClose={() => setOpen(false)}
          t={t}
        />
      )}
      <ErrorBubble anchor={anchor} command={command} t={t} />
    </span>
  );
}
