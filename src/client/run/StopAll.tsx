import type { ReactNode } from "react";
import type { Translate } from "../locales.ts";
import { LINES } from "../service.ts";
import { Icon } from "../ui/icons.tsx";
import { onSingleClick } from "../ui/press.ts";
import type { CommandRunner } from "../useCommand.ts";

export function StopAll({ command, t }: { command: CommandRunner; t: Translate }): ReactNode {
  if (!command.writable) return null;
  return (
    <button
      type="button"
      className="uc-button uc-stop-all"
      title={t("run.stopAll.hint")}
      aria-label={t("run.stopAll")}
      aria-disabled={command.pending.includes(LINES.stopAll)}
      onClick={onSingleClick(() => command.send(LINES.stopAll))}
    >
      <Icon name="stop" />
      <span>{t("run.stopAll")}</span>
    </button>
  );
}
