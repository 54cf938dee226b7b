/** Fetches the rows of agents that the run's view leaves out. */
import type { MemberRow, RunAddress, RunView } from "../../host/protocol.ts";
import { useAnswer } from "../ask.ts";
import { countOf } from "./model.ts";

export interface Listed {
  readonly members: readonly MemberRow[];
  /** The other rows have been asked for, and have not come yet. */
  readonly isLoading: boolean;
}

/** A live run keeps to the rows of its view, since the others would be out of date at once. */
export function useMembers(address: RunAddress, { run, members, totals }: RunView): Listed {
  const isWanted = run?.endedAt !== undefined && members.length < countOf(totals, "all");
  const revision = JSON.stringify([run?.endedAt, totals]);
  const { value, hasFailed } = useAnswer("members", isWanted ? address : undefined, revision);
  return { members: value ?? members, isLoading: isWanted && value === undefined && !hasFailed };
}

export function useMember(address: RunAddress, view: RunView, id: string | undefined): MemberRow | undefined {
  const sent = view.members.find((row) => row.id === id);
  const { value } = useAnswer("members", id === undefined || sent ? undefined : { ...address, id });
  return sent ?? value?.[0];
}
