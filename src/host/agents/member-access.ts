/** Applies the access policy to a tree: what a new member may be given, and what a member has and is told. */
import {
  availableAccess,
  type Bounds,
  defaultAccess,
  isOneWriter,
  presentAccess,
  type Situation,
  whyNot,
} from "../access/grant.ts";
import { mayCall, type Permissions, SHELLS, toolsToSend } from "../access/policy.ts";
import {
  accessRefusal,
  describeAccess,
  describeCopy,
  describeOffer,
  describeSnapshot,
} from "../access/sentences.ts";
import type { Copy } from "../git/copy.ts";
import { withAccessContext, withOnlyTools } from "../harness/internals/assembly.ts";
import { isSandboxed, setSandbox } from "../harness/sandbox.ts";
import { hasConfinedShell } from "../harness/shell.ts";
import { findTool } from "../harness/tools.ts";
import { limitTools } from "../harness/toolset.ts";
import type { Agent, PromptAssembly } from "../harness/types.ts";
import type { Access } from "../protocol.ts";
import type { CommandReason } from "../text/exec.ts";
import { messageOf } from "../text/format.ts";
import type { AgentTree, InTree } from "./tree.ts";
import { KINDS } from "./kinds.ts";
import type { MemberCopy } from "./member-copy.ts";
import { Member, type MemberSpec } from "./member.ts";
import { endMembers } from "./stop.ts";

type Mode = MemberSpec["mode"];

export function boundsOf({ config, host, root }: AgentTree, mode: Mode): Bounds {
  return {
    oneWriter: isOneWriter(mode, config),
    planning: host.harness.isPlanning(root.agent),
    readOnlyRoot: host.harness.isReadOnly(root.agent),
  };
}

/** What the member may do now. A member from format 1 has no stored access, and the bounds decide alone. */
export function permissionsOf(tree: AgentTree, spec: MemberSpec): Permissions {
  const access = presentAccess(spec.access ?? "shared", boundsOf(tree, spec.mode));
  return { access, isChild: KINDS[spec.kind].tools === "root", config: tree.config, only: spec.tools };
}

/** Whether plan mode or a read-only session now keeps a member with this access from writing. */
export function isHeldBack(tree: AgentTree, mode: Mode, access: Access | undefined): boolean {
  const { oneWriter, planning, readOnlyRoot } = boundsOf(tree, mode);
  const writes = access === "copy" || ((access ?? "shared") === "shared" && !oneWriter);
  return writes && (planning || readOnlyRoot);
}

function whyNoShell(tree: AgentTree): string | undefined {
  const { agent } = tree.root;
  const shells = [...SHELLS].filter((name) => findTool(agent, name) ?? isSandboxed(agent, name));
  const allowed = shells.filter((name) => !tree.config.childDenyTools.includes(name));
  if (shells.length === 0) return "this session has no shell";
  if (allowed.length === 0) return "childDenyTools forbids the shell";
  if (!allowed.some((name) => isSandboxed(agent, name))) return "DSH does not confine this preset's shell";
  return tree.probe.found.noBackend ? "DSH has no working sandbox on this machine" : undefined;
}

/** As of the last probe. */
export function whyNoCopy({ root, probe }: AgentTree): string | undefined {
  return isSandboxed(root.agent, "write")
    ? probe.found.noCopy
    : "DSH does not confine this preset's file tools";
}

function situationOf({ tree, self: parent }: InTree, mode: Mode): Situation {
  return {
    ...boundsOf(tree, mode),
    parent: parent instanceof Member ? permissionsOf(tree, parent.spec).access : undefined,
    noShell: whyNoShell(tree),
    noCopy: whyNoCopy(tree),
  };
}

/** The access levels that `parent` can give to a new member now. */
export async function offeredAccess(parent: InTree, mode: Mode): Promise<Access[]> {
  await parent.tree.probe.refresh("git");
  return availableAccess(situationOf(parent, mode));
}

/** Why `parent` cannot give a new member this access, as of the last probe. */
export function refuseAccess(parent: InTree, mode: Mode, access: Access | undefined): string | undefined {
  return access && accessRefusal(access, situationOf(parent, mode));
}

/** Why no command can be run for `caller`, as of the last probe. It takes what a member with a copy and a shell would. */
export function whyNoCommand(caller: InTree, mode: Mode): CommandReason | undefined {
  const situation = situationOf(caller, mode);
  const { planning, readOnlyRoot, noCopy, noShell } = situation;
  if (planning) return (say) => say.planning;
  if (readOnlyRoot) return (say) => say.readOnly;
  if (noCopy) return (say) => say.noCopy(noCopy);
  if (whyNot("copy", situation)) return (say) => say.confinedCaller;
  if (noShell) return (say) => say.noShell(noShell);
  return hasConfinedShell(caller.tree.root.agent) ? undefined : (say) => say.unconfined;
}

/** The spec with its default access filled in, so that this is stored with the member. */
export function withAccess({ tree, self: parent }: InTree, spec: MemberSpec): MemberSpec {
  const above = parent instanceof Member ? parent.spec.access : undefined;
  return { ...spec, access: spec.access ?? defaultAccess(isOneWriter(spec.mode, tree.config), above) };
}

/** The shell tool that these permissions let a member of the tree call, if any. */
function shellOf({ root }: AgentTree, permissions: Permissions): string | undefined {
  return [...SHELLS].find((name) => mayCall(name, permissions) && isSandboxed(root.agent, name));
}

/** Tells an agent of an Ultra tree which access it can give. */
export function offerText(parent: InTree): string {
  const { tree } = parent;
  const readerShell = shellOf(tree, { access: "read", isChild: true, config: tree.config });
  const canRead = ["read", "str_replace_editor", "run_code"].some((name) => findTool(tree.root.agent, name));
  return describeOffer(
    situationOf(parent, "ultra"),
    readerShell ? "filesAndShell" : canRead ? "files" : "nothing",
  );
}

export function accessText(tree: AgentTree, spec: MemberSpec): string {
  const permissions = permissionsOf(tree, spec);
  return describeAccess(permissions, shellOf(tree, permissions));
}

/** A workflow agent's tools follow its access. A child keeps the root's, for the cache. */
function toolsOf(tree: AgentTree, { traits, spec }: Member, access: Access = "shared"): string[] | undefined {
  if (traits.tools === "root" || (access === "shared" && !spec.tools)) return undefined;
  return toolsToSend({ access, isChild: false, config: tree.config, only: spec.tools }, (name) =>
    isSandboxed(tree.root.agent, name),
  );
}

/**
 * Runs when DSH has created or resumed a member. The guard is what refuses a write. The sandbox is a second wall,
 * and it stays if the plugin is removed. A member with a copy is read-only too, until it has entered the copy.
 */
export function attachMember({ tree, self: member }: InTree<Member>, agent: Agent): void {
  const { spec } = member;
  member.attach(agent);
  if ((spec.access ?? "shared") !== "shared" || isOneWriter(spec.mode, tree.config))
    setSandbox(agent, "read-only");
  else tree.host.harness.undoConfine(agent);
  const tools = toolsOf(tree, member, spec.access);
  if (tools) limitTools(agent, (name) => tools.includes(name));
}

/** The copy that a member works in: its own, or that of a member above it. */
function copyAround(tree: AgentTree, member: Member): MemberCopy | undefined {
  return (
    tree.copyOf(member) ?? (member.parent instanceof Member ? copyAround(tree, member.parent) : undefined)
  );
}

/** The copy or the snapshot that a member works in now, if any. */
export function placeOf(tree: AgentTree, member: Member): Copy | undefined {
  const own = tree.copyOf(member);
  return own ? own.present : (member.shared.snapshot ?? copyAround(tree, member)?.present);
}

/** Ends members whose copy or snapshot could not be made. */
export function failWithoutCopy(members: readonly Member[], error: unknown): void {
  const detail = `no copy of the workspace: ${messageOf(error)}`;
  endMembers(members, { state: "failed", cause: { code: "error", detail } });
}

/**
 * Before each step, puts a member into the copy that it works in. One that a person or `send_message` has woken
 * gets its copy only now. Returns whether anything changed that its prompt states.
 */
export async function enterCopy(
  { tree, self: member }: InTree<Member>,
  signal: AbortSignal | undefined,
): Promise<boolean> {
  const { agent } = member;
  if (agent === undefined || !member.atWork || !(member.shared.snapshot ?? copyAround(tree, member)))
    return false;
  try {
    await tree.copyOf(member)?.open(signal ?? new AbortController().signal);
    const moved = await tree.host.harness.mover.moveTo(agent, placeOf(tree, member)?.cwd, signal);
    const mode = permissionsOf(tree, member.spec).access === "copy" ? "workspace-write" : "read-only";
    return setSandbox(agent, mode) !== undefined || moved;
  } catch (error) {
    if (!signal?.aborted) failWithoutCopy([member], error);
    return false;
  }
}

/** Adds what the member is told about its access to its prompt, and takes out what it cannot use. */
export function shapeAssembly(
  { tree, self: member }: InTree<Member>,
  assembly: PromptAssembly,
  mayDelegate: boolean,
): PromptAssembly {
  const permissions = permissionsOf(tree, member.spec);
  const copy = placeOf(tree, member);
  const text = [
    accessText(tree, member.spec),
    copy &&
      (copy === member.shared.snapshot
        ? describeSnapshot(copy)
        : describeCopy(copy, member.spec.access === "copy")),
    mayDelegate && offerText({ tree, self: member }),
  ];
  const tools = toolsOf(tree, member, permissions.access);
  return withAccessContext(tools ? withOnlyTools(assembly, tools) : assembly, {
    text: text.filter(Boolean).join("\n"),
    isConfined: permissions.access !== "shared",
    isInCopy: copy !== undefined,
  });
}
