import type { ReactNode, RefObject } from "react";
import type { Translate } from "../locales.ts";
import type { CommandRunner } from "../useCommand.ts";
import { Icon } from "./icons.tsx";
import { Popover } from "./Popover.tsx";

interface Props {
  readonly command: CommandRunner;
  readonly t: Translate;
}

/** Why the last action failed, until the person closes it or tries again. */
export function ErrorLine({ command, t }: Props): ReactNode {
  if (command.error === undefined) return null;
  return (
    <div className="uc-error">
      <span role="alert">{command.error}</span>
      <button
        type="button"
        className="uc-button uc-icon-button"
        aria-label={t("error.close")}
        onClick={() => command.setError(undefined)}
      >
        <Icon name="close" size={12} />
      </button>
    </div>
  );
}

/** The same, floating by a control that has no room beside it. */
export function ErrorBubble({ anchor, command, t }: Props & { anchor: RefObject<HTMLElement> }): ReactNode {
  if (command.error === undefined) return null;
  return (
    <Popover anchor={anchor} onClose={() => command.setError(undefined)}>
      <ErrorLine command={command} t={t} />
    </Popover>
  );
}
