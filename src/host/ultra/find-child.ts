/** Finds the child that a model names in a tool call. */
import { ROOT_NAME, TOOLS } from "../protocol.ts";
import { plain } from "../text/format.ts";
import type { Member } from "../agents/member.ts";
import { listOf } from "../text/receipt.ts";
import type { InTree } from "../agents/tree.ts";
import { show } from "./parameters.ts";

function lookUp({ tree, self: caller }: InTree, reference: string): Member | undefined {
  const key = plain(reference).replaceAll(/\s+/gu, "-");
  const paths = [`${plain(caller.name)}/${key}`, `${ROOT_NAME}/${key}`, key, `/${key}`];
  const candidates = [tree.member(key), ...paths.map((path) => tree.childNamed(path))];
  return candidates.find((found) => found?.spec.kind === "child" && found.isBelow(caller));
}

/** Takes the id of a child below the caller, its path from the caller or from the root, or DSH's name for it. */
export async function findChild(at: InTree, reference: string, signal: AbortSignal): Promise<Member> {
  const { tree, self: caller } = at;
  const member =
    lookUp(at, reference) ??
    lookUp(at, await tree.host.harness.children.resolveName(tree.root.agent, reference, signal));
  if (member) return member;
  const known = tree.children.filter((child) => child.isBelow(caller)).map(({ name }) => name);
  const next =
    known.length > 0 ? `Yours are ${listOf(known.toReversed(), 50)}.` : `Start one with ${TOOLS.spawn}.`;
  throw new Error(`You have no agent ${show(reference)}. ${next}`);
}
