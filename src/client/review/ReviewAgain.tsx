import type { ReactNode } from "react";
import type { RunAddress } from "../../host/protocol.ts";
import { useAnswer } from "../ask.ts";
import { ActionButton } from "../run/NextStep.tsx";
import { LINES } from "../service.ts";
import type { Shared } from "./shared.ts";

/** The command that repeats one of a run's reviews, by default the session's last. If its options are lost, it has none. */
export function useReviewLine(address: RunAddress, review?: number): { line?: string; isLost: boolean } {
  const { value, hasFailed } = useAnswer("reviewLine", { ...address, review });
  if (value === undefined && !hasFailed) return { isLost: false };
  return { line: LINES.review(value?.line), isLost: value?.line === undefined };
}

export function ReviewAgain({ address, review, command, t }: Shared & { review: number }): ReactNode {
  const { line, isLost } = useReviewLine(address, review);
  return (
    !isLost && <ActionButton label={t("review.again")} line={line} hint={line} startsRun command={command} />
  );
}
