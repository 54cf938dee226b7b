import { type KeyboardEvent, type ReactNode, type RefObject, useEffect, useRef } from "react";
import { type Level, LEVELS } from "../host/protocol.ts";
import type { Translate } from "./locales.ts";
import { LINES } from "./service.ts";
import { Icon } from "./ui/icons.tsx";
import { indexAfterKey } from "./ui/keys.ts";
import { Popover } from "./ui/Popover.tsx";

interface Props {
  readonly anchor: RefObject<HTMLElement>;
  /** Gets the focus back when the menu closes. */
  readonly opener: RefObject<HTMLElement>;
  readonly level: Level | undefined;
  readonly hidesWorkflow: boolean;
  readonly onPick: (line: string) => void;
  readonly onClose: () => void;
  readonly t: Translate;
}

export function LevelMenu({ anchor, opener, level, hidesWorkflow, onPick, onClose, t }: Props): ReactNode {
  const menu = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const checked = menu.current?.querySelector<HTMLElement>('[aria-checked="true"]');
    (checked ?? menu.current?.querySelector("button"))?.focus();
  }, []);

  function leave(line?: string): void {
    opener.current?.focus();
    if (line === undefined) onClose();
    else onPick(line);
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    // Tab is left to the browser, which moves on from the opener.
    if (event.key === "Tab") return leave();
    const items = [...event.currentTarget.querySelectorAll("button")];
    const at = items.findIndex((item) => item === event.target);
    const next = indexAfterKey(event.key, at, items.length);
    if (next === undefined) return;
    event.preventDefault();
    items[next]?.focus();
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
        {LEVELS.map((option) => {
          const refused = hidesWorkflow && option !== "off";
          return (
            <button
              key={option}
              type="button"
              className="uc-button uc-menu-item"
              role="menuitemradio"
              tabIndex={-1}
              aria-checked={option === level}
              aria-disabled={refused}
              onClick={() => refused || leave(option === level ? undefined : LINES.level(option))}
            >
              <span className="uc-menu-text">
                <span>{t(`chip.${option}`)}</span>
                <span className="uc-menu-detail">{t(`menu.${option}`)}</span>
              </span>
              {option === level && <Icon name="check" size={16} />}
            </button>
          );
        })}
        {hidesWorkflow && (
          <>
            <hr />
            <button
              type="button"
              className="uc-button uc-menu-item"
              role="menuitem"
              tabIndex={-1}
              onClick={() => leave(LINES.ultraOff)}
            >
              <span className="uc-menu-text">
                {t("menu.ultraOff")}
                <span className="uc-menu-detail">{t("menu.ultraOff.detail")}</span>
              </span>
            </button>
          </>
        )}
      </div>
    </Popover>
  );
}
