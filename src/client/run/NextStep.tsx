import type { ReactNode } from "react";
import { focusComposer } from "../ui/composer.ts";
import { onSingleClick } from "../ui/press.ts";
import type { CommandRunner } from "../useCommand.ts";

interface Action {
  readonly label: string;
  /** There is none while it is being fetched. */
  readonly line: string | undefined;
  readonly hint?: string;
  /** Its command starts a run, which takes the receipt's place. */
  readonly startsRun?: boolean;
}

interface ButtonProps extends Action {
  readonly isMain?: boolean;
  readonly command: CommandRunner;
}

export function ActionButton({ label, line, hint, startsRun, isMain, command }: ButtonProps): ReactNode {
  if (!command.writable) return null;
  return (
    <button
      type="button"
      className="uc-button uc-run-action"
      data-main={isMain}
      title={hint}
      aria-disabled={line === undefined || command.pending.includes(line)}
      onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
      onClick={onSingleClick(({ currentTarget }) => {
        if (line === undefined) return;
        command.send(line);
        if (startsRun) focusComposer(currentTarget);
      })}
    >
      {label}
    </button>
  );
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
      {actions.map((action, index) => (
        // A button that becomes the next step's keeps the focus. One of a pair never stands in for a single one.
        <ActionButton
          key={`${index}/${actions.length}`}
          {...action}
          isMain={index === actions.length - 1}
          command={command}
        />
      ))}
    </div>
  );
}
