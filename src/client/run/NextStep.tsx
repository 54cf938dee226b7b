import type { ReactNode } from "react";
import { focusComposer } from "../ui/composer.ts";
import { onSingleClick } from "../ui/press.ts";
import type { CommandRunner } from "../useCommand.ts";

export interface Action {
  readonly label: string;
  readonly line: string;
  readonly hint?: string;
  /** Its command starts a run, which takes the receipt's place. */
  readonly startsRun?: boolean;
}

interface Props {
  readonly text: string;
  readonly tone?: "warn";
  /** The last is the main one. */
  readonly actions: readonly Action[];
  readonly command: CommandRunner;
}

/** A sentence of the receipt, with the buttons that act on it. */
export function NextStep({ text, tone, actions, command }: Props): ReactNode {
  return (
    <div className="uc-run-next" data-tone={tone}>
      <p aria-live="polite">{text}</p>
      {command.writable &&
        actions.map(({ label, line, hint, startsRun }, index) => (
          // A button that becomes the next step's keeps the focus. One of a pair never stands in for a single one.
          <button
            key={`${index}/${actions.length}`}
            type="button"
            className="uc-button uc-run-action"
            data-main={index === actions.length - 1}
            title={hint}
            aria-disabled={command.pending.includes(line)}
            onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
            onClick={onSingleClick(({ currentTarget }) => {
              command.send(line);
              if (startsRun) focusComposer(currentTarget);
            })}
          >
            {label}
          </button>
        ))}
    </div>
  );
}
