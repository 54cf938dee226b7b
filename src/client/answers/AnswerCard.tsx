import { type ReactNode, useEffect, useRef } from "react";
import type { Answer } from "../../host/protocol.ts";
import { useAnswer } from "../ask.ts";
import { useCell } from "../cell.ts";
import type { SlotProps } from "../contract.ts";
import type { Translate } from "../locales.ts";
import { usePage } from "../page.ts";
import { usePublishedAnswer, usePublishedRun, useUnattended } from "../published.ts";
import { shownRun } from "../run/model.ts";
import { type Draft, focusComposer, useDraft } from "../ui/composer.ts";
import { Icon } from "../ui/icons.tsx";

/** DSH empties the composer even when a command is refused. This puts the line back, once, in the tab that sent it. */
function useGiveBack(answer: Answer | undefined, draft: Draft): void {
  const typedHere = useRef(false);
  const handled = useRef(answer?.id);
  useEffect(() => {
    if (draft.text !== "") typedHere.current = true;
    if (answer === undefined || answer.id === handled.current || draft.sending) return;
    handled.current = answer.id;
    if (answer.refused && typedHere.current && draft.text === "") draft.set(answer.line);
    typedHere.current = false;
  }, [answer, draft]);
}

/**
 * The answer to the last typed command, above the composer. DSH shows none on the New Session screen,
 * cuts it to one line elsewhere, and from 0.2.1 folds it away with its turn.
 */
export function AnswerCard(props: SlotProps & { t: Translate }): ReactNode {
  const { sessionId = "", t } = props;
  const { hiddenAnswers } = usePage();
  useCell(hiddenAnswers.revision);
  const latest = usePublishedAnswer(props);
  const answer = latest && !hiddenAnswers.has(sessionId, latest.id) ? latest : undefined;
  const runStart = shownRun(usePublishedRun(props), sessionId)?.startedAt;
  const unattended = useUnattended(props);
  useGiveBack(answer, useDraft(props));
  const settingsChangedAt = useAnswer("settingsChangedAt", answer?.refused ? {} : undefined).value ?? 0;
  // A refusal from before a change of the settings may no longer hold.
  if (answer === undefined || unattended || settingsChangedAt > answer.at) return null;

  const { id, line, text, refused, at } = answer;
  // "The task has been sent" is of no more use once the run that it led to is in view.
  if (!refused && !text.includes("\n") && runStart !== undefined && runStart >= at) return null;

  return (
    <section key={id} className="uc-dock uc-answer" data-refused={refused} aria-label={t("answer.label")}>
      <Icon name={refused ? "failed" : "done"} />
      <div className="uc-answer-body">
        <code className="uc-answer-line">{line}</code>
        <p role={refused ? "alert" : "status"}>{text}</p>
      </div>
      <button
        type="button"
        className="uc-button uc-icon-button"
        aria-label={t("answer.close")}
        onClick={({ currentTarget }) => {
          focusComposer(currentTarget);
          hiddenAnswers.add(sessionId, id);
        }}
      >
        <Icon name="close" />
      </button>
    </section>
  );
}
