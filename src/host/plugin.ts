/** The parts of a loaded plugin, which the hooks and the commands are handed. */
import type { Host } from "./host.ts";
import { type LevelOf, trackLevel, workflowRunnerOf } from "./level/fold.ts";
import { LEVEL_WITHDRAWN } from "./level/banner-text.ts";
import { TreeRegistry } from "./tree/registry.ts";
import { UltraMode } from "./ultra/mode.ts";
import { Workflows } from "./workflow/index.ts";

export interface Plugin {
  readonly host: Host;
  readonly trees: TreeRegistry;
  readonly levelOf: LevelOf;
  readonly ultra: UltraMode;
  readonly workflows: Workflows;
}

export function createPlugin(host: Host): Plugin {
  const trees = new TreeRegistry(host);
  const levelOf = trackLevel(host.harness);
  const ultra = new UltraMode(host, trees);
  const workflows = new Workflows(host, trees, (root) => {
    const state = levelOf(root);
    const { level } = state.view;
    if (ultra.isOn(root)) return { mode: "ultra", level: null };
    const runner = workflowRunnerOf(state);
    if (runner === "refused") return { refusal: LEVEL_WITHDRAWN };
    return runner === "ours" ? { mode: "level", level: level === "off" ? null : level } : undefined;
  });
  return { host, trees, levelOf, ultra, workflows };
}
