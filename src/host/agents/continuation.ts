/** Finds out whether a member of an earlier workflow can go on with its context. */
import { isAtWork, type MemberRow } from "../protocol.ts";
import { NOT_STARTED } from "./launch.ts";
import { withAccess } from "./member-access.ts";
import type { Member, MemberSpec } from "./member.ts";
import type { AgentTree, InTree } from "./tree.ts";

/** The provider's answers to a request that it will never take, such as one that is too long. */
const BAD_REQUEST: ReadonlySet<number | undefined> = new Set([400, 413, 422]);

/** The provider or DSH has refused the session itself, and would do so again. */
function wasRefused({ row: { cause } }: Member): boolean {
  return BAD_REQUEST.has(cause?.status) || cause?.detail?.startsWith(NOT_STARTED) === true;
}

/** For each task of a built-in workflow whose last session has not finished it, the row of that session. */
export function unfinishedTasks({ runs }: AgentTree): Map<string, MemberRow> {
  const rows = runs.flatMap(({ members }) => members).filter(({ builtIn, absent }) => builtIn && !absent);
  const last = new Map(rows.map((row) => [row.task ?? "", row]));
  return new Map(last.entries().filter(([, { state }]) => state !== "done" && !isAtWork(state)));
}

/** The member with this session, if `caller` can continue it in the place of a new member with `spec`. */
export async function continuableMember(
  caller: InTree,
  spec: MemberSpec,
  sessionId: string,
  signal: AbortSignal,
): Promise<Member | undefined> {
  const { tree, self } = caller;
  const member = tree.member(sessionId);
  // DSH lets only its parent continue it, and its context speaks of the tools and the folder that it had.
  if (member?.parent !== self || member.spec.access !== withAccess(caller, spec).access) return undefined;
  if (wasRefused(member)) return undefined;
  await tree.changes.until(() => member.atWork || !member.unsettled, { signal });
  const isStored = await tree.host.harness.children.isStored(sessionId);
  return isStored && !member.atWork && !member.resident ? member : undefined;
}
