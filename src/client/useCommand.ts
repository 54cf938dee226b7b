import { useEffect, useRef, useState } from "react";
import { useCell } from "./cell.ts";
import type { Translate } from "./locales.ts";
import { usePage } from "./page.ts";
import { answerIdOf, readFailure } from "./service.ts";

export interface CommandRunner {
  readonly writable: boolean;
  /** The lines in flight. Sending one of them again does nothing. */
  readonly pending: readonly string[];
  readonly error: string | undefined;
  /** A refusal shows as `error`. With `showAnswer`, any answer shows above the composer, as if the line was typed. */
  readonly send: (line: string, options?: { showAnswer: boolean }) => void;
  readonly setError: (error: string | undefined) => void;
}

/** `standingId` is that of the published answer. A refusal goes with it, or when a setting changes. */
export function useCommand(sessionId: string | undefined, t: Translate, standingId?: string): CommandRunner {
  const { commands, hiddenAnswers, hostChanges } = usePage();
  const service = useCell(commands);
  const inFlight = useRef(new Set<string>());
  const [pending, setPending] = useState<readonly string[]>([]);
  const [error, setError] = useState<string>();
  const refusalId = useRef<string>();
  useEffect(() => hostChanges.subscribe(() => setError(undefined)), [hostChanges]);
  useEffect(
    () => () => {
      if (standingId !== undefined && standingId === refusalId.current) setError(undefined);
    },
    [standingId],
  );

  async function send(line: string, showAnswer: boolean): Promise<void> {
    if (service === undefined || sessionId === undefined || inFlight.current.has(line)) return;
    setPending([...inFlight.current.add(line)]);
    setError(undefined);
    const release = showAnswer ? undefined : hiddenAnswers.holdBack(sessionId);
    try {
      const reply = await service.execute(sessionId, line, []);
      const answerId = answerIdOf(reply);
      if (answerId !== undefined && !showAnswer) hiddenAnswers.add(sessionId, answerId);
      refusalId.current = answerId;
      const failure = readFailure(reply, t);
      if (failure !== undefined && !(showAnswer && answerId !== undefined)) setError(failure);
    } catch (thrown) {
      setError(t("error.because", { reason: thrown instanceof Error ? thrown.message : String(thrown) }));
    }
    release?.();
    inFlight.current.delete(line);
    setPending([...inFlight.current]);
  }

  return {
    writable: service !== undefined && sessionId !== undefined,
    pending,
    error,
    send: (line, options) => void send(line, options?.showAnswer ?? false),
    setError,
  };
}
