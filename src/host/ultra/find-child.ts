/** Finds the child that a model names in a tool call. */
import { ROOT_NAME, TOOLS } from "../protocol.ts";
import { plain } from "../text/format.ts";
import type { Member } from "../agents/member.ts";
import { listOf } from "../run/receipt.ts";
import type { TreeAgent } from "../agents/tree-agent.ts";
import { show } from "./parameters.ts";

/** Takes the id of a child below the caller, or its path from the caller or from the root. */
export function findChild(caller: TreeAgent, reference: string): Member {
  const { members, named } = caller.tree;
  const key = plain(reference).replaceAll(/\s+/gu, "-");
  const paths = [`${plain(caller.name)}/${key}`, `${ROOT_NAME}/${key}`, key, `/${key}`];
  const candidates = [members.get(key), ...paths.map((path) => named.get(path))];
  const member = candidates.find((found) => found?.spec.resultTo === "inbox" && found.isBelow(caller));
  if (member) return member;
  const known = [...named.values()].filter((child) => child.isBelow(caller)).map(({ name }) => name);
  const next =
    known.length > 0 ? `Yours are ${listOf(known.toReversed(), 50)}.` : `Start one with ${TOOLS.spawn}.`;
  throw new Error(`You have no agent ${show(reference)}. ${next}`);
}
