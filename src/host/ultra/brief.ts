/** Keeps the system text and the tools the same across a tree, and tells the root its role in a message. */
import { isFromPerson, noteMessage, textOf } from "../harness/messages.ts";
import { sharePrefix } from "../harness/internals/prefix.ts";
import { staysShown } from "../harness/toolset.ts";
import type { PromptAssembly, UserMessage } from "../harness/types.ts";
import { BRIEF_TAGS } from "../log/records.ts";
import { clip } from "../text/format.ts";
import { boundsOf, offerText } from "../agents/member-access.ts";
import { childWidth } from "../budget/width.ts";
import { hiddenTools } from "./guard.ts";
import { MAX_SHARED_CHARS, rootBrief, ULTRA_ENDED } from "./prompt.ts";
import type { InUltra } from "./session.ts";

export function shareAssembly({ tree, self, session }: InUltra, assembly: PromptAssembly): PromptAssembly {
  if (!session.hasTools(self)) return assembly;
  if (self === tree.root) return (session.assembly = assembly);
  return session.assembly ? sharePrefix(assembly, session.assembly) : assembly;
}

/** Returns the note that states or withdraws the root's role, if one is due. It also keeps the person's words. */
export function takeBrief(
  at: InUltra,
  step: number,
  entering: readonly UserMessage[],
  isContextLost: boolean,
): UserMessage[] {
  const { session } = at;
  const { root, config, host } = at.tree;
  const words = entering.findLast((message) => isFromPerson(root.agent, message));
  if (words) session.request = clip(textOf(words.content), MAX_SHARED_CHARS);

  const width = childWidth(config, host.harness.children.poolSize());
  // Looking up the root's tools takes a while, so within a turn the brief is made again only if one of these changes.
  const { planning, readOnlyRoot } = boundsOf(at.tree, "ultra");
  const { noCopy, noBackend } = at.tree.probe.found;
  const inputs = [session.isOn, !session.assembly, config, width, planning, readOnlyRoot, noCopy, noBackend];
  const isSame = inputs.every((input, index) => input === session.briefInputs[index]);
  if (isSame && step > 1 && !isContextLost) return [];
  session.briefInputs = inputs;

  const refused = hiddenTools(config).filter(
    (name) => !session.hidden.includes(name) || staysShown(root.agent, name, session.assembly),
  );
  const brief = session.isOn ? rootBrief(config, { width, refused, offer: offerText(at) }) : "";
  if (brief === session.brief && !(session.isOn && isContextLost)) return [];
  session.brief = brief;
  const { rows } = host.say();
  const note = brief
    ? { tag: BRIEF_TAGS.stated, text: brief, summary: rows.brief }
    : { tag: BRIEF_TAGS.withdrawn, text: ULTRA_ENDED, summary: rows.ultraOff };
  return [noteMessage(root.agent, note)];
}
