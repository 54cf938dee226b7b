/**
 * Makes a child's prompt start like its root's, by giving it parts of a prompt that DSH assembled for another agent.
 * If DSH stops taking them, the child sends its own prompt and pays for it uncached. Its guards are not affected.
 */
import type { PromptAssembly } from "../types.ts";

/**
 * Gives a child the root's system text and tool list, so that both share the provider's cache. Left alone,
 * a child has guidance for `report` that the root lacks, and a fork keeps plan mode after the root has left it.
 * Hosts whose assembly has no tools send prompt changes as messages, and need nothing.
 */
export function sharePrefix(child: PromptAssembly, root: PromptAssembly): PromptAssembly {
  if (!("tools" in root)) return child;
  return {
    ...child,
    tools: root.tools,
    sections: root.sections.filter(({ name }) => name !== "plan:policy"),
  };
}
