import { useRef, useState } from "react";
import { useCell } from "./cell.ts";
import type { Translate } from "./locales.ts";
import { commands, readFailure } from "./service.ts";

export interface CommandRunner {
  readonly writable: boolean;
  /** The lines in flight. Sending one of them again does nothing. */
  readonly pending: readonly string[];
  readonly error: string | undefined;
  readonly send: (line: string) => void;
  readonly setError: (error: string | undefined) => void;
}

export function useCommand(sessionId: string | undefined, t: Translate): CommandRunner {
  const service = useCell(commands);
  const inFlight = useRef(new Set<string>());
  const [pending, setPending] = useState<readonly string[]>([]);
  const [error, setError] = useState<string>();

  async function send(line: string): Promise<void> {
    if (service === undefined || sessionId === undefined || inFlight.current.has(line)) return;
    setPending([...inFlight.current.add(line)]);
    setError(undefined);
    try {
      const failure = readFailure(await service.execute(sessionId, line, []), t);
      if (failure !== undefined) setError(failure);
    } catch (thrown) {
      setError(t("error.because", { reason: thrown instanceof Error ? thrown.message : String(thrown) }));
    }
    inFlight.current.delete(line);
    setPending([...inFlight.current]);
  }

  return {
    writable: service !== undefined && sessionId !== undefined,
    pending,
    error,
    send: (line) => void send(line),
    setError,
  };
}
