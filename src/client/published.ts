/** The read path: what the host's projections say about the slot's session. */
import { useEffect } from "react";
import {
  type Answer,
  ANSWER_KEY,
  isRecord,
  type Level,
  LEVEL_KEY,
  LEVELS,
  RUN_KEY,
  type RunView,
} from "../host/protocol.ts";
import { attempt } from "./attempt.ts";
import { lend, useCell } from "./cell.ts";
import type { ClientContext, SlotProps } from "./contract.ts";
import { type Page, usePage } from "./page.ts";

export function usePublishedLevel(props: SlotProps): Level | undefined {
  const value = attempt(() => props.useProjection(LEVEL_KEY));
  return isRecord(value) ? (LEVELS.find((level) => level === value.level) ?? "off") : undefined;
}

/** Host and browser ship together, so the outline is enough to tell the view from something else. */
function isRunView(value: unknown): value is RunView {
  return isRecord(value) && Array.isArray(value.members) && (value.run === null || isRecord(value.run));
}

export function usePublishedRun(props: SlotProps): RunView | undefined {
  const value = attempt(() => props.useProjection(RUN_KEY));
  return isRunView(value) ? value : undefined;
}

/** In a member's view, the `unread` of its row. The row is in its root's projection, which DSH's list of sessions has. */
export function usePublishedUnread({ sessionId, useSessions }: SlotProps): string | undefined {
  return attempt(() =>
    useSessions(({ byId }) => {
      const views = Object.values(byId).map(({ projectionValues }) => projectionValues?.[RUN_KEY]);
      const rows = views.filter(isRunView).flatMap(({ members, leftOver }) => [...members, ...leftOver]);
      return rows.find(({ id }) => id === sessionId)?.unread;
    }),
  );
}

/** True in a child's view and in a removed session, where no command can run. */
export function useUnattended(props: SlotProps): boolean {
  return attempt(() => props.useSession(({ subagent, removed }) => Boolean(subagent || removed))) ?? false;
}

function isAnswer(value: unknown): value is Answer {
  return isRecord(value) && typeof value.line === "string" && typeof value.text === "string";
}

export function usePublishedAnswer(props: SlotProps): Answer | undefined {
  const value = attempt(() => props.useProjection(ANSWER_KEY));
  return isAnswer(value) ? value : undefined;
}

/** A blank session is what the New Session screen shows. DSH calls every session blank until it has loaded. */
export function useStage(props: SlotProps): "loading" | "blank" | "begun" {
  const stage = attempt(() =>
    props.useSession(({ blank, openState }) =>
      openState !== "open" ? "loading" : blank ? "blank" : "begun",
    ),
  );
  return stage ?? "loading";
}

export function connectProjections(ctx: ClientContext, page: Page): void {
  ctx.inject(["sessions"], (ctx) => ctx.effect(() => lend(page.sessions, ctx.sessions)));
}

/** DSH pushes a projection only when it changes, so a page that was open before the plugin was enabled has to ask. */
export function useCatchUp(props: SlotProps, missing: boolean): void {
  const { sessionId } = props;
  const sessions = useCell(usePage().sessions);
  const due = useStage(props) !== "loading" && missing;
  useEffect(() => {
    if (due && sessionId !== undefined) void sessions?.refreshProjections?.(sessionId);
  }, [due, sessionId, sessions]);
}
