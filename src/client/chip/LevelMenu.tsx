import { type KeyboardEvent, type ReactNode, type RefObject, useEffect, useRef } from "react";
import { type Level, LEVELS, type Offer } from "../../host/protocol.ts";
import type { Translate } from "../locales.ts";
import { LINES } from "../service.ts";
import { Icon } from "../ui/icons.tsx";
import { moveFocus } from "../ui/keys.ts";
import { Popover } from "../ui/Popover.tsx";

interface ItemProps {
  readonly label: string;
  readonly detail?: string;
  /** Given for one of several choices, and left out for an action. */
  readonly checked?: boolean;
  readonly disabled?: boolean;
  readonly onPick: () => void;
}

function Item({ label, detail, checked, disabled = false, onPick }: ItemProps): ReactNode {
  return (
    <button
      type="button"
      className="uc-button uc-menu-item"
      role={checked === undefined ? "menuitem" : "menuitemradio"}
      tabIndex={-1}
      aria-checked={checked}
      aria-disabled={disabled}
      onClick={() => disabled || onPick()}
    >
      <span className="uc-menu-text">
        <span>{label}</span>
        {detail && <span className="uc-menu-detail">{detail}</span>}
      </span>
      {checked && <Icon name="check" size={16} />}
    </button>
  );
}

interface Props {
  readonly anchor: RefObject<HTMLElement>;
  /** Gets the focus back when the menu closes. */
  readonly opener: RefObject<HTMLElement>;
  readonly level: Level | undefined;
  readonly hidesWorkflow: boolean;
  readonly offer: Offer;
  readonly onSend: (line: string) => void;
  readonly onWorkflow: (name: string) => void;
  readonly onClose: () => void;
  readonly t: Translate;
}

export function LevelMenu(props: Props): ReactNode {
  const { anchor, opener, level, hidesWorkflow, offer, onSend, onWorkflow, onClose, t } = props;
  const menu = useRef<HTMLDivElement>(null);
  const blocked = hidesWorkflow || offer.obstacle !== undefined;

  useEffect(() => {
    const checked = menu.current?.querySelector<HTMLElement>('[aria-checked="true"]');
    (checked ?? menu.current?.querySelector("button"))?.focus();
  }, []);

  function leave(line?: string): void {
    opener.current?.focus();
    if (line === undefined) onClose();
    else onSend(line);
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    // Tab is left to the browser, which moves on from the opener.
    if (event.key === "Tab") return leave();
    const items = [...event.currentTarget.querySelectorAll("button")];
    const at = items.findIndex((item) => item === event.target);
    moveFocus(event, menu.current, "button", at);
  }

  return (
    <Popover anchor={anchor} onClose={(byKey) => (byKey ? leave() : onClose())}>
      <div
        ref={menu}
        className="uc-menu"
        role="menu"
        tabIndex={-1}
        aria-label={t("menu.title")}
        onKeyDown={onKeyDown}
      >
        <div className="uc-menu-title" aria-hidden>
          {t("menu.title")}
        </div>
        {!hidesWorkflow && offer.obstacle && <p className="uc-menu-obstacle">{offer.obstacle}</p>}
        {LEVELS.map((option) => (
          <Item
            key={option}
            label={t(`chip.${option}`)}
            detail={t(`menu.${option}`)}
            checked={option === level}
            disabled={blocked && option !== "off"}
            onPick={() => leave(option === level ? undefined : LINES.level(option))}
          />
        ))}
        <hr />
        {hidesWorkflow && (
          <Item
            label={t("menu.ultraOff")}
            detail={t("menu.ultraOff.detail")}
            onPick={() => leave(LINES.ultraOff)}
          />
        )}
        {!blocked && offer.workflows.length > 0 && (
          <>
            <div className="uc-menu-title" aria-hidden>
              {t("menu.workflows")}
            </div>
            {offer.workflows.map((name) => (
              <Item key={name} label={name} onPick={() => onWorkflow(name)} />
            ))}
            <hr />
          </>
        )}
        <Item label={t("menu.list")} onPick={() => leave(LINES.list)} />
      </div>
    </Popover>
  );
}
