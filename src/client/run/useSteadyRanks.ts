import { useCallback, useRef, useState } from "react";
import type { MemberRow } from "../../host/protocol.ts";
import { rankOf } from "./groups.ts";

/** A pointer that has been still for this long is no longer aiming at anything. */
const AIMING_MS = 2000;

/** While the pointer moves over the list, rows keep their order, so that a press cannot stop the wrong agent. */
export function useSteadyRanks(members: readonly MemberRow[]): {
  rank: typeof rankOf;
  onPointerMove: () => void;
} {
  const [held, hold] = useState<ReadonlyMap<string, number>>();
  const release = useRef<ReturnType<typeof setTimeout>>();
  return {
    // A member that joins meanwhile goes to the end.
    rank: useCallback(
      (member) => (held ? (held.get(member.id) ?? Number.MAX_SAFE_INTEGER) : rankOf(member)),
      [held],
    ),
    onPointerMove() {
      if (held === undefined) hold(new Map(members.map((member) => [member.id, rankOf(member)])));
      clearTimeout(release.current);
      release.current = setTimeout(() => hold(undefined), AIMING_MS);
    },
  };
}
