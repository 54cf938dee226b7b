import { type ReactNode, useRef, useState } from "react";
import type { SlotProps } from "../contract.ts";
import type { Translate } from "../locales.ts";
import { useCatchUp, usePublishedLevel, usePublishedRun, useUnattended } from "../published.ts";
import { LINES } from "../service.ts";
import { typeOn, useDraft } from "../ui/composer.ts";
import { ErrorBubble } from "../ui/Failure.tsx";
import { FanIcon, Icon } from "../ui/icons.tsx";
import { onSingleClick } from "../ui/press.ts";
import { useCommand } from "../useCommand.ts";
import { useCarriedLevel } from "./carry.ts";
import { LevelMenu } from "./LevelMenu.tsx";
import { useOffer } from "./offer.ts";
import { chipView } from "./view.ts";

const LIT_BRANCHES = { connecting: 0, off: 0, suspended: 0, unavailable: 0, high: 2, ultra: 3 } as const;

/** The chip in the composer's tool row, and the button beside it that opens the menu of levels and workflows. */
export function Chip(props: SlotProps & { t: Translate }): ReactNode {
  return useUnattended(props) ? null : <AttendedChip {...props} />;
}

function AttendedChip(props: SlotProps & { t: Translate }): ReactNode {
  const { sessionId, t } = props;
  const level = usePublishedLevel(props);
  const { ultra = false, hidesWorkflow = false, run } = usePublishedRun(props) ?? {};
  const offer = useOffer(sessionId, hidesWorkflow);
  const command = useCommand(sessionId, t);
  const draft = useDraft(props);
  const [open, setOpen] = useState(false);
  const anchor = useRef<HTMLSpanElement>(null);
  const menuButton = useRef<HTMLButtonElement>(null);
  useCarriedLevel(props, level, (carried) => command.send(LINES.level(carried)));
  useCatchUp(props, level === undefined);

  const busy = command.pending.length > 0;
  const { obstacle } = offer;
  const view = chipView({ level, hidesWorkflow, obstacle, busy, writable: command.writable }, t);
  const armed = level !== undefined && level !== "off";

  function send(line: string): void {
    setOpen(false);
    // In mid-run the answer says what becomes of the work, which the chip cannot show.
    const midRun = run != null && run.endedAt === undefined;
    if (view.pressable) command.send(line, { showAnswer: line === LINES.list || midRun });
  }

  /** A workflow takes words as its input, so it is begun in the composer and not run at once. */
  function beginWorkflow(name: string): void {
    setOpen(false);
    draft.set(LINES.workflow(name, draft.text.replace(LINES.commandPattern, "")));
    // The composer has the new text by the next frame.
    requestAnimationFrame(() => typeOn(anchor.current));
  }

  function showMenu(show: boolean): void {
    command.setError(undefined);
    if (show) offer.refresh();
    setOpen(show && command.writable);
  }

  return (
    <span ref={anchor} className="uc-chip" data-state={view.state} data-armed={armed} data-ultra={ultra}>
      {/* `aria-disabled`, because a button that is really disabled drops the keyboard's focus. */}
      <button
        type="button"
        className="uc-button uc-chip-press"
        title={view.description}
        aria-label={view.description}
        aria-disabled={!view.pressable}
        aria-busy={busy}
        onMouseDown={(event) => event.preventDefault()}
        onClick={onSingleClick(() => (view.next ? send(LINES.level(view.next)) : showMenu(!open)))}
      >
        <FanIcon lit={LIT_BRANCHES[view.state]} />
        <span className="uc-chip-name">Ultracode</span>
        <span className="uc-chip-level">{view.label}</span>
      </button>
      <button
        ref={menuButton}
        type="button"
        className="uc-button uc-chip-more"
        aria-label={t("menu.open", { level: view.label })}
        aria-haspopup="menu"
        aria-expanded={open}
        aria-disabled={!command.writable}
        onClick={onSingleClick(() => showMenu(!open))}
        onKeyDown={(event) => {
          if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
          event.preventDefault();
          showMenu(true);
        }}
      >
        {/* A narrow composer has room for one target, so there this button stands for the whole chip. */}
        <span className="uc-chip-compact">
          <FanIcon lit={LIT_BRANCHES[view.state]} />
          {armed && <span className="uc-chip-level">{view.label}</span>}
        </span>
        <Icon name="chevron" />
      </button>
      {open && (
        <LevelMenu
          anchor={anchor}
          opener={menuButton}
          level={level}
          hidesWorkflow={hidesWorkflow}
          offer={offer}
          onSend={send}
          onWorkflow={beginWorkflow}
          onClose={() => setOpen(false)}
          t={t}
        />
      )}
      <ErrorBubble anchor={anchor} command={command} t={t} />
    </span>
  );
}
