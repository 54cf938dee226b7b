/** Makes a child's prompt start like its root's. */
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
