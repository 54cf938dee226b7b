/**
 * Recognises the messages that DSH adds to a first step and that are the same for all agents in one folder, by their
 * sources. One that is not recognised comes after the agents' shared prefix, and each of them pays for it.
 */
import type { UserMessage } from "../types.ts";

const SAME_FOR_SIBLINGS = /system-prompt|runtime-context|agent-instructions/;

export function isProjectContext({ source }: UserMessage): boolean {
  return SAME_FOR_SIBLINGS.test(source.kind === "plugin" ? source.plugin : source.kind);
}
