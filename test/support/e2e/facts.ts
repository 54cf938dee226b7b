/** What stock DSH offers on each host, where the end-to-end tests have to know. */
import type { Dsh } from "../../../scripts/support/dsh.ts";

const OLD = {
  /** The tool with which a child tells its parent something before it ends. */
  reportTool: "report",
  /** The argument that names the agent in `send_message`. */
  messageTarget: "subagent_id",
  /** The standard preset's tools that only this host has, by what a read-only child may do with them. */
  ownTools: { delegating: ["ralph"], lost: [], kept: [] },
  delegationSections: ["tool:subagent", "tool:subagent_fork", "tool:ralph"],
  /** The minimal preset's tools besides its shell. */
  minimalTools: ["str_replace_editor"],
  codePresetHasWorkflow: true,
};

const CURRENT = {
  reportTool: "send_message",
  messageTarget: "agent_id",
  ownTools: {
    delegating: [],
    lost: [
      "present",
      "schedule_create",
      "schedule_delete",
      "schedule_list",
      "schedule_update",
      "working_directory",
    ],
    kept: ["web_fetch"],
  },
  delegationSections: ["tool:subagent"],
  minimalTools: ["read_image", "working_directory"],
  codePresetHasWorkflow: false,
};

export const factsOf = (dsh: Dsh) => (dsh.isOld ? OLD : CURRENT);
