/** Tells the last attempts of a run from those that a later workflow of the same run has taken over. */
import type { MemberRow, WorkflowRow } from "../protocol.ts";

/** Its script returned, and `parallel()` and `pipeline()` swallowed no error on the way. */
export const ranCleanly = ({ state, swallowed }: WorkflowRow): boolean => state === "done" && !swallowed;

export const shortfallsOf = ({ builtIns = [] }: WorkflowRow) =>
  builtIns.flatMap(({ name, shortfalls = [] }) => shortfalls.map((shortfall) => ({ ...shortfall, name })));

const callKeysOf = ({ builtIns = [] }: WorkflowRow): string[] => builtIns.flatMap(({ key }) => key ?? []);

/** Whether the later script has made all of the earlier one's calls of built-in workflows again. */
export function repeatsCalls(later: WorkflowRow, earlier: WorkflowRow): boolean {
  const [keys, again] = [callKeysOf(earlier), callKeysOf(later)];
  return keys.length > 0 && keys.every((key) => again.includes(key));
}

/** Without the failed agents whose task their built-in workflow has given to another. */
function withoutRetried(rows: readonly MemberRow[]): readonly MemberRow[] {
  const taskOf = ({ workflow, task }: MemberRow): string => `${workflow} ${task}`;
  const last = new Map(rows.filter(({ builtIn }) => builtIn).map((row) => [taskOf(row), row]));
  const isRetried = (row: MemberRow): boolean =>
    row.state === "failed" && (last.get(taskOf(row)) ?? row) !== row;
  return last.size === 0 ? rows : rows.filter((row) => !isRetried(row));
}

export interface LastAttempts {
  /** One row for each task. */
  readonly members: readonly MemberRow[];
  /** Without the unfinished scripts that a later one has resumed or corrected. */
  readonly scripts: readonly WorkflowRow[];
}

/**
 * An agent of an unfinished workflow gives way to a later workflow's agent with the same task, one for one, so that
 * identical calls stay distinct. Its script gives way to that later one too, or to one with the same name.
 * A built-in workflow plans its remaining work anew, so a later call of it replaces all of its unfinished agents.
 */
export function lastAttempts(workflows: readonly WorkflowRow[], all: readonly MemberRow[]): LastAttempts {
  const rows = withoutRetried(all);
  if (workflows.length < 2) return { members: rows, scripts: workflows };
  const byWorkflow = Map.groupBy(rows, ({ workflow }) => workflow);
  const open = new Map<string | undefined, MemberRow[]>();
  const replaced = new Set<MemberRow>();
  const leftByAgents = new Set(rows.flatMap(({ earlierWorkflows = [] }) => earlierWorkflows));
  let scripts: WorkflowRow[] = [];
  for (const script of workflows) {
    const own = byWorkflow.get(script.number) ?? [];
    const earlier = own.flatMap(({ task }) => open.get(task)?.shift() ?? []);
    for (const row of earlier) replaced.add(row);
    const resumed = new Set([
      ...earlier.map(({ workflow }) => workflow),
      ...own.flatMap(({ earlierWorkflows = [] }) => earlierWorkflows),
    ]);
    const keys = callKeysOf(script);
    for (const row of keys.length > 0 ? [...open.values()].flat() : [])
      if (row.state !== "done" && keys.includes(row.builtIn ?? "")) replaced.add(row);
    const givesWay = (other: WorkflowRow): boolean => {
      const isRepeated = repeatsCalls(script, other);
      if (shortfallsOf(other).length > 0) return isRepeated;
      if (resumed.has(other.number)) return true;
      return (isRepeated || other.name === script.name) && !ranCleanly(other);
    };
    scripts = [...scripts.filter((other) => other.state === "running" || !givesWay(other)), script];
    const allDone = !leftByAgents.has(script.number) && own.every(({ state }) => state === "done");
    if (script.state === "running" || (ranCleanly(script) && allDone)) continue;
    for (const row of own) if (row.task) open.set(row.task, [...(open.get(row.task) ?? []), row]);
  }
  return { members: rows.filter((row) => !replaced.has(row)), scripts };
}
