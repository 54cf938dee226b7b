/** Cuts a workflow agent that has shown no sign of life for `maxWaitMs`. */
import type { Member } from "../agents/member.ts";
import type { Run } from "../run/run.ts";
import { excusedUntil } from "../agents/silence.ts";
import { endMembers } from "../agents/stop.ts";

/** Silence is looked for this many times within the limit, and at least once a second. */
const LOOKS = 10;

/** When the member's silence becomes too long. One that waits in line, or for agents of its own, is not silent. */
function silentAt(member: Member): number {
  const { task, run, resident } = member;
  if (!resident || task?.phase !== "running" || task.held) return Infinity;
  return Math.max(member.heardAt, excusedUntil([member])) + run.config.maxWaitMs;
}

/** Returns the function that ends the watch. */
export function watchForSilence({ config }: Run, members: () => Member[]): () => void {
  const look = (): void => {
    const silent = members().filter((member) => silentAt(member) <= Date.now());
    endMembers(silent, { state: "cut", cause: { code: "maxWaitMs" } });
  };
  const timer = setInterval(look, Math.min(1_000, config.maxWaitMs / LOOKS));
  return () => clearInterval(timer);
}
