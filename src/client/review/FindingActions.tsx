import { type ReactNode, useRef, useState } from "react";
import { ActionButton } from "../run/NextStep.tsx";
import { LINES } from "../service.ts";
import { onSingleClick } from "../ui/press.ts";
import type { Shared } from "./shared.ts";

const MAX_REASON_CHARS = 500;

/** Fix, and Dismiss, which first asks for a reason. */
export function FindingActions({
  id,
  command,
  t,
}: Pick<Shared, "command" | "t"> & { id: string }): ReactNode {
  const [reason, setReason] = useState<string>();
  const dismissButton = useRef<HTMLButtonElement>(null);
  const isAsking = reason !== undefined;
  const line = LINES.dismissFinding(id, reason?.trim());
  function cancel(): void {
    setReason(undefined);
    dismissButton.current?.focus();
  }

  return (
    <div className="uc-finding-actions">
      {isAsking ? (
        <input
          // oxlint-disable-next-line jsx-a11y/no-autofocus -- The person has just asked for this field.
          autoFocus
          aria-label={t("finding.reason")}
          placeholder={t("finding.reason")}
          maxLength={MAX_REASON_CHARS}
          value={reason}
          onChange={({ target }) => setReason(target.value)}
          onKeyDown={({ key, repeat, nativeEvent }) => {
            // An input method takes both keys for itself.
            if (repeat || nativeEvent.isComposing) return;
            if (key === "Enter") command.send(line);
            if (key === "Escape") cancel();
          }}
        />
      ) : (
        <ActionButton label={t("finding.fix")} line={LINES.fix([id])} startsRun command={command} />
      )}
      <button
        type="button"
        className="uc-button uc-run-action"
        ref={dismissButton}
        data-main={isAsking}
        title={t("finding.dismiss.hint")}
        aria-disabled={command.pending.includes(line)}
        onClick={onSingleClick(() => (isAsking ? command.send(line) : setReason("")))}
      >
        {t("finding.dismiss")}
      </button>
      {isAsking ? (
        <button type="button" className="uc-button uc-run-action" onClick={cancel}>
          {t("finding.cancel")}
        </button>
      ) : (
        <code>{id}</code>
      )}
    </div>
  );
}
