import type { ReactNode } from "react";
import type { NextStep as Step, RunAddress, RunView } from "../../host/protocol.ts";
import { useAnswer } from "../ask.ts";
import { languageOf, type Translate } from "../locales.ts";
import { LINES } from "../service.ts";
import type { CommandRunner } from "../useCommand.ts";
import { NextStep } from "./NextStep.tsx";
import { describeStep, whatIsKept } from "./troubles.ts";

interface Props {
  readonly address: RunAddress;
  readonly view: RunView;
  readonly next: Step;
  /** Rises whenever the files may have changed. */
  readonly looks: number;
  readonly command: CommandRunner;
  readonly t: Translate;
}

/** What an incomplete run has kept, and the step that gets it further. */
export function Resume({ address, view, next, looks, command, t }: Props): ReactNode {
  // A refused press also shows that the files have changed.
  const revision = `${looks}/${command.error}`;
  const warning = useAnswer("resumeWarning", next === "resume" ? address : undefined, revision).value;
  const action = (name: "resume" | "resumeKeep" | "resumeFresh") => ({
    label: t(`run.${name}`),
    line: LINES[name],
    startsRun: true,
  });
  if (warning?.text) {
    const { costOfAll } = warning;
    const second = costOfAll ? t("next.choice.cost", { cost: costOfAll }) : t("next.choice");
    return (
      <NextStep
        text={t("sentences", { first: warning.text[languageOf(t)], second })}
        tone="warn"
        actions={[action("resumeFresh"), action("resumeKeep")]}
        command={command}
      />
    );
  }
  return (
    <NextStep
      text={t("sentences", { first: whatIsKept(view, t), second: describeStep(next, t) })}
      actions={next === "resume" || next === "answer" ? [action("resume")] : []}
      command={command}
    />
  );
}
