/** The `spawn_agent` tool. */
import { ACCESS_LEVELS } from "../access/grant.ts";
import { hasRuntimeContext } from "../harness/internals/assembly.ts";
import { TOOLS } from "../protocol.ts";
import { messageOf } from "../text/format.ts";
import { depthLimit, launch } from "../agents/launch.ts";
import { accessText, refuseAccess, withAccess } from "../agents/member-access.ts";
import type { Member, MemberSpec } from "../agents/member.ts";
import { LimitError, refuseIfClosed } from "./guard.ts";
import { type ArgumentsOf, choice, name as shortName, text } from "./parameters.ts";
import { childBrief } from "./prompt.ts";
import type { InUltra } from "./session.ts";

export const SPAWN_PARAMETERS = {
  task_name: shortName("A short name, unique among your children."),
  message: text("The whole brief."),
  fork_turns: choice("all: it also inherits all that you have read so far. Default none.", ["none", "all"]),
  access: choice("What it may do. You are told which of these you can give.", ACCESS_LEVELS),
};

export function maySpawn({ tree, self, session }: InUltra): boolean {
  return session.hasTools(self) && self.depth < depthLimit(tree);
}

function refusalOf(caller: InUltra, name: string, provider: string): string | Error | undefined {
  const { tree } = caller;
  const { maxTotalSubagents } = tree.config;
  const namesake = tree.childNamed(name);
  if (namesake && (namesake.atWork || namesake.state.session !== "absent")) {
    return `${namesake.name} exists. Continue it with ${TOOLS.followup}, or choose another task_name.`;
  }
  if (caller.self.depth >= depthLimit(tree)) {
    tree.reachLimit({ code: "maxDepth" }, true);
    const text = `The tree may be ${depthLimit(tree)} levels deep (maxDepth), so you cannot start children. Do this part yourself.`;
    return new LimitError(text, { cause: { code: "maxDepth" } });
  }
  const closed = refuseIfClosed(caller);
  if (closed) return closed;
  if (tree.refuseStart("child", true)) {
    const text = `This run has started its ${maxTotalSubagents} children (maxTotalSubagents). Give the task to one of them with ${TOOLS.followup}, or do it yourself.`;
    return new LimitError(text, { cause: { code: "maxTotalSubagents" } });
  }
  const lacking = tree.host.harness.children.lacks(provider);
  return lacking && `This DSH lacks ${lacking}. Leave out fork_turns, or do this part yourself.`;
}

export async function spawn(
  caller: InUltra,
  { task_name: label, message: task, fork_turns, access }: ArgumentsOf<typeof SPAWN_PARAMETERS>,
  { signal }: { signal: AbortSignal },
): Promise<Member> {
  const { tree } = caller;
  const { config } = tree;
  const provider = fork_turns === "all" ? config.forkProvider : config.spawnProvider;
  const name = `${caller.self.name}/${label}`;
  // What stood in the way may have been mended since it was last looked at, as by a `git init`.
  if (access === "copy" || refuseAccess(caller, "ultra", access)) void tree.probe.refresh("git");
  // The calls after that one wait too, so that children start in the order in which they were asked for.
  if (tree.probe.running) await tree.probe.running;
  signal.throwIfAborted();
  const refusal = refusalOf(caller, name, provider) ?? refuseAccess(caller, "ultra", access);
  if (refusal instanceof LimitError) tree.current?.addRefused(name, refusal.cause);
  if (refusal) throw refusal instanceof Error ? refusal : new Error(refusal);

  const spec: MemberSpec = {
    name,
    kind: "child",
    mode: "ultra",
    access,
    model: config.childModel || undefined,
  };
  const { goal } = tree.host.stored.run(tree.root.agent);
  const { request, assembly } = caller.session;
  const levelsBelow = depthLimit(tree) - caller.self.depth - 1;
  // A child learns its access from the runtime context, unless its preset has none.
  const rules = assembly && !hasRuntimeContext(assembly) ? accessText(tree, withAccess(caller, spec)) : "";
  const brief = childBrief({
    name,
    task,
    goal,
    request: request === goal ? "" : request,
    levelsBelow,
    isFork: fork_turns === "all",
    rules,
  });
  return launch(caller, spec, { text: brief, title: task, signal, provider }).catch((error: unknown) => {
    throw new Error(
      `${name} could not be started: ${messageOf(error)}. Try once more, or do this part yourself.`,
    );
  });
}
