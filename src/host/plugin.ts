/** The parts of a loaded plugin, which the hooks and the commands are handed. */
import type { Host } from "./host.ts";
import { type LevelOf, trackLevel } from "./level/fold.ts";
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
    const { level } = levelOf(root).view;
    if (ultra.isOn(root)) return { mode: "ultra", level: null };
    return level === "off" ? undefined : { mode: "level", level };
  });
  return { host, trees, levelOf, ultra, workflows };
}
