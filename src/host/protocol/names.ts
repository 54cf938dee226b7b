/** The public names of the plugin, its commands, its projections and its tools. */

export const PLUGIN = "dsh-ultracode";

export const LEVEL_COMMAND = "ultracode";
export const ULTRA_COMMAND = "ultra";
/** The panel's actions: `stop`, `stop <member>` and `dismiss`. */
export const RUN_COMMAND = "ultracode-run";

export const LEVEL_KEY = "ultracode";
export const RUN_KEY = "ultracodeRun";
export const SETTINGS_NAMESPACE = "ultracode";

export const TOOLS = { spawn: "spawn_agent", followup: "followup_task", wait: "wait_agent" } as const;

/** The root's name. A child's name is its parent's, a slash, and its `task_name`. */
export const ROOT_NAME = "/root";

/** A member's name as a person reads it: `auth/tokens` for `/root/auth/tokens`. */
export function shortName(name: string): string {
  return name.startsWith(`${ROOT_NAME}/`) ? name.slice(ROOT_NAME.length + 1) : name;
}

export type Language = "en" | "zh";
