/** Tells the models about access, in sentences that are made from the policy. */
import { join } from "node:path";
import { type Access, describeCause, type MemberRow, REPORT_FILE } from "../protocol.ts";
import type { Copy } from "../git/copy.ts";
import { pythonVariables } from "../git/python.ts";
import { settingVariables } from "../harness/shell.ts";
import {
  ACCESS_LEVELS,
  availableAccess,
  defaultAccess,
  presentAccess,
  type Situation,
  whyNot,
} from "./grant.ts";
import type { Permissions } from "./policy.ts";

const MAX_LISTED = 10;
const MAX_PATCHES = 20;
const MAX_FILES_OF_PATCH = 5;

/** Paths are quoted, so that no file's name can read as a sentence of ours. */
function quoted(paths: readonly string[], count = paths.length, max = MAX_LISTED): string {
  const shown = paths.slice(0, max).map((path) => JSON.stringify(path));
  return [...shown, ...(count > shown.length ? [`and ${count - shown.length} more`] : [])].join(", ");
}

export function accessRefusal(access: Access, situation: Situation): string | undefined {
  const why = whyNot(access, situation);
  const others = availableAccess(situation).join(" or ");
  return why && `Access "${access}" is refused, because ${why}. Ask for ${others} instead.`;
}

/** What `read` comes to with the tools that there are. */
export type Reading = "files" | "filesAndShell" | "nothing";

const READING: Record<Reading, string> = {
  files: "reads and searches. It cannot run a command, not even git diff.",
  filesAndShell: "reads, searches and runs commands that write nothing.",
  nothing: "has no tool that reads files here, so put all that it needs into your message.",
};

/** What an agent can give to the children that it starts. Only the root is told why not the rest. */
export function describeOffer(situation: Situation, reading: Reading): string {
  const meanings: Record<Access, string> = {
    read: READING[reading],
    shell:
      "also runs commands that write nothing, such as git diff or git log. Most test runners fail there.",
    copy: `edits${situation.noShell ? "" : " and runs tests"} in a private copy of the workspace. Its changes come back as a patch for you to apply.`,
    shared: "writes in the checkout, so give each its own files.",
  };
  const usual = presentAccess(defaultAccess(situation.oneWriter, situation.parent), situation);
  const available = availableAccess(situation);
  const refused = Map.groupBy(
    ACCESS_LEVELS.filter((access) => situation.parent === undefined && !available.includes(access)),
    (access) => whyNot(access, situation),
  );
  return [
    "The `access` that you can give a child:",
    ...available.map((access) => `- ${access}${access === usual ? " (default)" : ""}: ${meanings[access]}`),
    ...[...refused].map(([why, levels]) => `You cannot give ${levels.join(" or ")}, because ${why}.`),
  ].join("\n");
}

/** What a member may do. `shell` is the shell tool that it may call, if any. */
export function describeAccess(
  { access, isChild, config, only }: Permissions,
  shell: string | undefined,
): string {
  const { childAllowTools, childDenyTools } = config;
  const extra = childAllowTools.filter(
    (tool) => !childDenyTools.includes(tool) && tool !== shell && (only?.includes(tool) ?? true),
  );
  const noCommands = "You cannot run commands.";
  const readOnly = [
    "You are read-only: you cannot change files, so describe any change in your answer.",
    shell
      ? `You may run ${shell} in the foreground, for commands that write nothing, such as git diff. Even temporary files are refused, so most test runners fail.`
      : noCommands,
  ];
  const inCopy = [
    "You may edit files in your private copy of the workspace, and nowhere else.",
    shell ? `You may run ${shell} there, in the foreground.` : noCommands,
  ];
  const confined = access !== "shared";
  return [
    confined && (access === "copy" ? inCopy : readOnly).join(" "),
    confined && extra.length > 0 && `You may also call: ${extra.join(", ")}.`,
    // A confined workflow agent is sent only the tools that it may call.
    confined && isChild && "The tool list is the root's: any other tool that changes something is refused.",
    (isChild || !confined) && childDenyTools.length > 0 && `You may not call: ${childDenyTools.join(", ")}.`,
    !isChild && !confined && "Whatever the system text says, subagent and its like are refused to you.",
    "You cannot ask the user: if something is unclear, say so in your answer.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function describeSnapshot({ cwd, workspace }: Copy): string {
  return `Your working directory is ${quoted([cwd])}, a snapshot of the code to work on. Read only there, since the original in ${quoted([workspace])} may differ.`;
}

/** Where a member is, if that is in a copy: its own, or that of an agent above it. */
export function describeCopy(copy: Copy, isOwn: boolean): string {
  const { cwd, checkout, workspace, linked, sources, leftOut, misfits } = copy;
  const place = `Your working directory is ${quoted([cwd])}, ${isOwn ? "your" : "your parent's"} copy of ${quoted([workspace])}${copy.commit ? ` at the commit ${copy.commit}` : " with its uncommitted work"}. Where your task names a path in the original, use the same path in the copy.`;
  if (!isOwn) return place;
  return [
    place,
    copy.hasStartPatches && "The patches that your task builds on have been applied to it.",
    copy.leavesPatch
      ? "When you finish, your changes to files that Git does not ignore go back as a patch, so remove any files that your task does not ask for. You need not commit."
      : "The copy is thrown away whenever you stop, with all that you changed in it.",
    copy.isSubfolder &&
      "The rest of the repository and its .git are in the copy too, but are read-only, so git add and git commit fail.",
    linked.length > 0 &&
      `The installed dependencies (${quoted(linked)}) are read-only links to the original's. The project's own packages in node_modules lead to the copy, unless a dependency imports them.`,
    sources.length > 0 &&
      `Python may import the original's code, or stale bytecode, in the place of yours. So begin each shell call that runs Python with \`${settingVariables(pythonVariables(copy))}\`. Leave that out of any command that you hand back.`,
    leftOut.length > 0 &&
      `The copy lacks the other files that Git ignores (${quoted(leftOut)}). Build what you need, or copy it from ${quoted([checkout])}.`,
    misfits === "missing"
      ? "The patch of your earlier changes has been deleted, so they are not in this copy."
      : misfits.length > 0 &&
        `Your earlier changes to ${quoted(misfits)} are not in this copy, because those files have changed since.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** What became of a member's copy. `folder` is that of its run. It is empty while the member has a copy. */
export function describePatch({ patch, changed, nextPatch, cause }: MemberRow, folder: string): string {
  if (nextPatch !== undefined) return "";
  if (cause?.code === "noPatch") return `It has failed after all: ${describeCause(cause, "en")}.`;
  if (patch === undefined) return changed ? "It changed no file in its copy." : "";
  const path = quoted([join(folder, patch)]);
  // Version 0.2 stored the name of a patch that it could not make.
  if (changed === undefined) return `Its copy has not been turned into a patch yet. That will be ${path}.`;
  return `It changed ${quoted(changed.files, changed.count, Infinity)} in its copy, not in the checkout. To take the changes, run git apply on ${path}.`;
}

/** Lists the patches of workflow agents. `folder` is that of their run. */
export function listPatches(agents: readonly MemberRow[], folder: string): string[] {
  const patches = agents.filter(({ patch }) => patch);
  if (patches.length === 0) return [];
  const lines = patches.slice(0, MAX_PATCHES).map(({ name, patch = "", changed, state }) => {
    const files = changed ? ` changes ${quoted(changed.files, changed.count, MAX_FILES_OF_PATCH)}` : "";
    const partial = state === "done" ? "" : ` (${state}, so its work may be half done)`;
    return `- ${name}: ${quoted([join(folder, patch)])}${files}${partial}`;
  });
  const more = patches.length - lines.length;
  return [
    "These agents changed files in their own copies, not in the checkout. If the user's task calls for those changes, run git apply on each patch:",
    ...lines,
    ...(more > 0 ? [`- ${more} more are listed in ${join(folder, REPORT_FILE)}`] : []),
  ];
}
