/** Asks the host for what no projection holds. */
import { useEffect, useRef, useState } from "react";
import type { PageMethods } from "../host/protocol.ts";
import { useCell } from "./cell.ts";
import { usePage } from "./page.ts";

export interface Asked<T> {
  /** Absent until the host has answered. It stays while the same question is asked again. */
  readonly value?: T;
  /** The host could not be reached, or has nothing for these parameters. */
  readonly hasFailed: boolean;
}

const UNANSWERED = { hasFailed: false } as const;

/** Asks when `params` or `revision` change, and when the host may have restarted. Without `params` it asks nothing. */
export function useAnswer<K extends keyof PageMethods>(
  method: K,
  params: Parameters<PageMethods[K]>[0] | undefined,
  revision?: string | number,
): Asked<NonNullable<ReturnType<PageMethods[K]>>> {
  type Value = NonNullable<ReturnType<PageMethods[K]>>;
  const page = usePage();
  const callHost = useCell(page.callHost);
  const commands = useCell(page.commands);
  const changes = useCell(page.hostChanges);
  const question = params && JSON.stringify(params);
  const [known, setKnown] = useState<Asked<Value> & { question?: string }>(UNANSWERED);
  const lastCall = useRef<Promise<void>>();

  useEffect(() => {
    if (callHost === undefined || question === undefined) return undefined;
    const sent = JSON.parse(question);
    let isWanted = true;
    const ask = async (): Promise<Value | undefined> => {
      const value = await callHost(method, sent);
      if (value !== null || sent.sessionId === undefined) return value ?? undefined;
      // DSH shows a stored session without opening it on the host. Listing its commands does open it.
      await commands?.list(sent.sessionId);
      return (await callHost(method, sent)) ?? undefined;
    };
    const askAfter = async (earlier: Promise<void> | undefined): Promise<void> => {
      await earlier;
      const value = isWanted ? await ask().catch(() => undefined) : undefined;
      if (!isWanted) return;
      setKnown((last) =>
        value === undefined && last.question === question && !last.hasFailed
          ? last
          : { question, value, hasFailed: value === undefined },
      );
    };
    // One call at a time, since some make the host scan the workspace.
    lastCall.current = askAfter(lastCall.current);
    return () => void (isWanted = false);
  }, [callHost, commands, method, question, revision, changes]);

  if (question !== undefined && callHost === undefined) return { hasFailed: true };
  return known.question === question ? known : UNANSWERED;
}
