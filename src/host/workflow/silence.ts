/** Cuts a workflow agent that has shown no sign of life for its `stallMs`, or else for `maxWaitMs`. */
import type { Member } from "../agents/member.ts";
import { endMembers } from "../agents/stop.ts";
import type { AgentTree } from "../agents/tree.ts";

/** Silence is looked for this many times within `maxWaitMs`, and at least once a second. */
const LOOKS = 10;

export const lookIntervalMs = ({ config }: AgentTree): number => Math.min(1_000, config.maxWaitMs / LOOKS);

/** Returns the timer, for the caller to clear. */
export function watchForSilence(tree: AgentTree, members: () => Member[]): NodeJS.Timeout {
  const { maxWaitMs } = tree.config;
  // A member that waits in line, or for agents of its own, is not silent.
  const isSilent = (member: Member): boolean =>
    member.resident &&
    member.task?.phase === "running" &&
    !member.task.atGate &&
    tree.silentSince(member) + (member.spec.stallMs ?? maxWaitMs) <= Date.now();
  const look = (): void => {
    for (const member of members().filter(isSilent))
      endMembers([member], { state: "cut", cause: { code: member.spec.stallMs ? "stallMs" : "maxWaitMs" } });
  };
  return setInterval(look, lookIntervalMs(tree));
}
