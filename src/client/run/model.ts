/** What the panel shows, worked out from the published run. */
import {
  isAtWork,
  type MemberRow,
  type MemberState,
  type RunRow,
  type RunView,
  shortName,
  type Totals,
} from "../../host/protocol.ts";

/** The run to show in this session, if any. A fork inherits its parent's records, but not its run. */
export function shownRun(view: RunView | undefined, sessionId: string | undefined): RunRow | undefined {
  if (view?.run == null || view.root !== sessionId || view.members.length === 0) return undefined;
  return view.run.dismissed && view.run.endedAt !== undefined ? undefined : view.run;
}

export interface TreeRow {
  readonly member: MemberRow;
  readonly depth: number;
  /** Without the path of the parent that it is drawn under. */
  readonly label: string;
}

/** Each member under its parent, siblings in spawn order. One whose parent is not listed is top-level. */
export function treeOf(members: readonly MemberRow[]): TreeRow[] {
  const sorted = members.toSorted((a, b) => a.order - b.order);
  const ids = new Set(members.map(({ id }) => id));
  const children = Map.groupBy(sorted, ({ parent }) => (ids.has(parent) ? parent : undefined));

  const below = (parent: MemberRow | undefined, depth: number): TreeRow[] =>
    (children.get(parent?.id) ?? []).flatMap((member) => {
      const nested = parent !== undefined && member.name.startsWith(`${parent.name}/`);
      const label = nested ? member.name.slice(parent.name.length + 1) : shortName(member.name);
      return [{ member, depth, label }, ...below(member, depth + 1)];
    });
  return below(undefined, 0);
}

export const FILTERS = {
  all: () => true,
  atWork: ({ state }) => isAtWork(state),
  unfinished: ({ state }) => !isAtWork(state) && state !== "done",
} as const satisfies Record<string, (member: MemberRow) => boolean>;
export type Filter = keyof typeof FILTERS;

/** The members that a receipt names even while it is folded. A stop was the person's own doing. */
export function needsAttention({ state }: MemberRow): boolean {
  return state === "failed" || state === "cut" || state === "interrupted";
}

/** The counts that are not zero. An agent that waits for its own children counts as working. */
export function countsOf({ counts }: Totals): [Exclude<MemberState, "waiting">, number][] {
  const merged = { ...counts, running: counts.running + counts.waiting };
  const states = ["running", "queued", "done", "failed", "cut", "stopped", "interrupted"] as const;
  return states.filter((state) => merged[state] > 0).map((state) => [state, merged[state]]);
}
