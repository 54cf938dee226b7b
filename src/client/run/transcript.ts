/** Opens a member's own session, by whichever service this DSH navigates with. */
import { type RefObject, useEffect, useRef } from "react";
import { type MemberRow, shortName } from "../../host/protocol.ts";
import { lend, useCell } from "../cell.ts";
import type { ChildAddress, ClientContext } from "../contract.ts";
import type { Translate } from "../locales.ts";
import { type Page, usePage } from "../page.ts";
import { isComposer } from "../ui/composer.ts";
import type { CommandRunner } from "../useCommand.ts";
import { hasTranscript } from "./model.ts";

type OpenTranscript = (member: MemberRow) => Promise<void>;

function addressOf({ id, parent }: MemberRow, mode: ChildAddress["mode"]): ChildAddress {
  return { parentSessionId: parent, childSessionId: id, mode };
}

export function connectTranscripts(ctx: ClientContext, { openTranscript }: Page): void {
  ctx.inject(["sessions"], (ctx) => {
    const { sessions } = ctx;
    if (sessions.openSubagent !== undefined) {
      const open: OpenTranscript = async (member) => {
        // DSH opens only a child that it has listed, and it lists a grandchild only when asked.
        await sessions.refreshSubagents?.(member.parent);
        try {
          sessions.openSubagent?.(addressOf(member, "continuable"));
        } catch {
          // DSH refuses a wrong mode. A stock subagent, or a workflow agent of version 0.2, may have the other.
          sessions.openSubagent?.(addressOf(member, "one-shot"));
        }
      };
      ctx.effect(() => lend(openTranscript, open));
      return;
    }
    ctx.inject(["uiWorkspace"], (ctx) => {
      const { uiWorkspace } = ctx;
      if (uiWorkspace.openSession === undefined) return;
      // These hosts refuse a wrong mode, and look up an "unknown" one themselves.
      const open: OpenTranscript = async (member) =>
        uiWorkspace.openSession?.(addressOf(member, member.kind === "child" ? "continuable" : "unknown"));
      ctx.effect(() => lend(openTranscript, open));
    });
  });
}

/** A function that opens this member's transcript, or nothing if it has none that can be opened. */
export function useTranscript(
  member: MemberRow | undefined,
  command: CommandRunner,
  t: Translate,
): (() => void) | undefined {
  const { openTranscript, visited } = usePage();
  const open = useCell(openTranscript);
  if (open === undefined || member === undefined || !hasTranscript(member)) return undefined;
  return () => {
    command.setError(undefined);
    visited.set(document.activeElement?.matches(":focus-visible") ? member.id : undefined);
    open(member).catch(() => {
      visited.set(undefined);
      command.setError(t("member.openFailed", { name: shortName(member.name) }));
    });
  };
}

/** The ref for a button that opens this member's transcript. A person who left by keyboard comes back to it. */
export function useFocusOnReturn(memberId: string | undefined): RefObject<HTMLButtonElement> {
  const { visited } = usePage();
  const ref = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const button = ref.current;
    if (button === null || memberId === undefined || visited.get() !== memberId) return undefined;
    // DSH hides the panel while the session loads, and focuses the composer when it has. So this lasts until a press.
    const take = (): void => button.focus();
    const observer = new ResizeObserver(take);
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const stop = (): void => {
      observer.disconnect();
      listening.abort();
    };
    const yieldToPerson = (): void => {
      visited.set(undefined);
      stop();
    };
    observer.observe(button);
    document.addEventListener("focusin", ({ target }) => isComposer(target) && take(), options);
    for (const type of ["keydown", "pointerdown"]) document.addEventListener(type, yieldToPerson, options);
    return stop;
  }, [visited, memberId]);
  return ref;
}
