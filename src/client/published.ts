/** The read path: what the host's projections say about the slot's session. */
import { isRecord, type Level, LEVEL_KEY, parseLevelView, RUN_KEY, type RunView } from "../host/protocol.ts";
import type { SlotProps } from "./contract.ts";

/** A hook that is missing or throws has published nothing. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function usePublishedLevel(props: SlotProps): Level | undefined {
  const value = attempt(() => props.useProjection(LEVEL_KEY));
  return isRecord(value) ? parseLevelView(value).level : undefined;
}

/** Host and browser ship together, so the outline is enough to tell the view from something else. */
function isRunView(value: unknown): value is RunView {
  return isRecord(value) && Array.isArray(value.members) && (value.run === null || isRecord(value.run));
}

export function usePublishedRun(props: SlotProps): RunView | undefined {
  const value = attempt(() => props.useProjection(RUN_KEY));
  return isRunView(value) ? value : undefined;
}

/** True in a child's view and in a removed session, where no command can run. */
export function useUnattended(props: SlotProps): boolean {
  return attempt(() => props.useSession(({ subagent, removed }) => Boolean(subagent || removed))) ?? false;
}
