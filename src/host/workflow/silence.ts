/** Cuts a workflow agent that has shown no sign of life for `maxWaitMs`. */
import type { Member } from "../agents/member.ts";
import { endMembers } from "../agents/stop.ts";
import type { AgentTree } from "../agents/tree.ts";

/** Silence is looked for this many times within the limit, and at least once a second. */
const LOOKS = 10;

/** Returns the timer, for the caller to clear. */
export function watchForSilence(tree: AgentTree, members: () => Member[]): NodeJS.Timeout {
  const { maxWaitMs } = tree.config;
  // A member that waits in line, or for agents of its own, is not silent.
  const isSilent = (member: Member): boolean =>
    member.resident &&
    member.task?.phase === "running" &&
    !member.task.atGate &&
    tree.silentSince(member) + maxWaitMs <= Date.now();
  const look = (): unknown =>
    endMembers(members().filter(isSilent), { state: "cut", cause: { code: "maxWaitMs" } });
  return setInterval(look, Math.min(1_000, maxWaitMs / LOOKS));
}
