/** What the command knows of a typed built-in workflow before it starts. */
import { foldersOf } from "../harness/internals/move.ts";
import type { Workspace } from "../review/scope/index.ts";
import type { ScriptLevel } from "../workflow/sandbox/messages.ts";
import type { AtRoot } from "./plugin.ts";

export interface TypedBuiltIn {
  readonly words: string;
  readonly level: ScriptLevel;
  readonly workspace: Workspace;
}

/** The workflow is to start. It gets `prepared`, so that it need not work that out again. */
export interface Accepted {
  readonly prepared?: unknown;
}

export function typedBuiltIn({ host, root, ultra, levelOf }: AtRoot, words: string): TypedBuiltIn {
  const { level } = levelOf(root).view;
  const { runsDir, home } = host.config();
  return {
    words,
    level: level === "off" || ultra.isOn(root) ? null : level,
    workspace: { folder: foldersOf(root).current, runsDir, home },
  };
}
