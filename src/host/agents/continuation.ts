/** Finds out whether a member of an earlier workflow can go on with its context. */
import { withAccess } from "./member-access.ts";
import type { Member, MemberSpec } from "./member.ts";
import type { InTree } from "./tree.ts";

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
  await tree.changes.until(() => member.atWork || !member.unsettled, { signal });
  const isStored = await tree.host.harness.children.isStored(sessionId);
  return isStored && !member.atWork && !member.resident ? member : undefined;
}
