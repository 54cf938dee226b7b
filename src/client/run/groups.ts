/** The order of the panel's rows: by phase, each member under its parent, and those at work or in trouble first. */
import { type MemberRow, type MemberState, shortName, type WorkflowRow } from "../../host/protocol.ts";

const RANKS: Readonly<Record<MemberState, number>> = {
  running: 0,
  waiting: 0,
  failed: 1,
  cut: 1,
  interrupted: 1,
  queued: 2,
  stopped: 3,
  done: 4,
};

/** The lowest rank comes first. */
export function rankOf({ state }: MemberRow): number {
  return RANKS[state];
}

export interface TreeRow {
  readonly member: MemberRow;
  readonly depth: number;
  /** Without the path of the parent that it is drawn under. */
  readonly label: string;
}

export interface Group {
  readonly key: string;
  /** The phase, after the workflow's name if the run has several. It is empty for agents outside any phase. */
  readonly title: string;
  readonly rows: readonly TreeRow[];
}

/** A member with all those under it. It ranks as the most urgent of them. */
interface Branch {
  readonly top: MemberRow;
  readonly rows: readonly TreeRow[];
  readonly rank: number;
}

const byRank = (a: { rank: number }, b: { rank: number }): number => a.rank - b.rank;

/** The top-level branches in spawn order. A member whose parent is not listed is top-level. */
function branchesOf(members: readonly MemberRow[], rank: typeof rankOf): Branch[] {
  const ids = new Set(members.map(({ id }) => id));
  const sorted = members.toSorted((a, b) => a.order - b.order);
  const children = Map.groupBy(sorted, ({ parent }) => (ids.has(parent) ? parent : undefined));

  const below = (parent: MemberRow | undefined, depth: number): Branch[] =>
    (children.get(parent?.id) ?? []).map((member) => {
      const nested = parent !== undefined && member.name.startsWith(`${parent.name}/`);
      const label = nested ? member.name.slice(parent.name.length + 1) : shortName(member.name);
      const inner = below(member, depth + 1).toSorted(byRank);
      const rows = [{ member, depth, label }, ...inner.flatMap((branch) => branch.rows)];
      return { top: member, rows, rank: Math.min(rank(member), inner[0]?.rank ?? Infinity) };
    });
  return below(undefined, 0);
}

export function groupsOf(
  members: readonly MemberRow[],
  workflows: readonly WorkflowRow[],
  rank: typeof rankOf = rankOf,
): Group[] {
  const titleOf = (member: MemberRow | undefined): string => {
    const name = workflows.find(({ number }) => number === member?.workflow)?.name;
    return workflows.length > 1 ? [name, member?.phase].filter(Boolean).join(" · ") : (member?.phase ?? "");
  };
  const byPhase = Map.groupBy(branchesOf(members, rank), ({ top }) => `${top.workflow}/${top.phase}`);
  return [...byPhase]
    .map(([key, branches]) => {
      const sorted = branches.toSorted(byRank);
      const rows = sorted.flatMap((branch) => branch.rows);
      return { key, title: titleOf(sorted[0]?.top), rows, rank: sorted[0]?.rank ?? 0 };
    })
    .toSorted(byRank);
}
