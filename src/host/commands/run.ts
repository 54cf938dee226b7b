/** The `/ultracode-run` command, which the run panel's buttons send. `/ultra stop <words>` would be a goal. */
import type { Agent, CommandResult } from "../harness/types.ts";
import type { Host } from "../host.ts";
import type { Plugin } from "../plugin.ts";
import { RUN_COMMAND, shortName } from "../protocol.ts";
import { clip, plain } from "../text.ts";
import type { AgentTree } from "../tree/agent-tree.ts";
import { endMembers, stopRun } from "../tree/stop.ts";
import { addRootCommand, refusal, success } from "./answer.ts";

/** Stops the run and says so. It returns nothing if nothing was at work. */
export function stopAll(tree: AgentTree | undefined): string | undefined {
  if (tree === undefined || (tree.busy.size === 0 && tree.root.agent.status === "idle")) return undefined;
  return tree.host.say().stopped(stopRun(tree, { code: "person" }));
}

function stopOne(host: Host, tree: AgentTree | undefined, target: string): CommandResult {
  const matches = [...(tree?.busy ?? [])].filter(
    ({ atWork, id, name }) => atWork && [id, name, shortName(name)].map(plain).includes(plain(target)),
  );
  const [member] = matches;
  if (!member) return refusal(host.say().memberUnknown(clip(target, 80)));
  if (matches.length > 1) return refusal(host.say().memberAmbiguous(clip(target, 80)));
  endMembers(matches, { state: "stopped", cause: { code: "person" } });
  return success(host.say().memberStopped(shortName(member.name)));
}

export function addRunCommand({ host, trees }: Plugin): void {
  const answer = (root: Agent, args: string): CommandResult => {
    const tree = trees.of(root);
    const [, action = "", target = ""] = /^(\S*)\s*(.*)$/su.exec(args.trim()) ?? [];
    if (plain(action) === "stop")
      return target ? stopOne(host, tree, target) : success(stopAll(tree) ?? host.say().nothingToStop);
    if (plain(action) !== "dismiss" || target) return refusal(host.say().runUsage);
    if (tree?.atWork) return refusal(host.say().stillAtWork);
    tree?.run?.update({ dismissed: true });
    return success(host.say().dismissed);
  };
  addRootCommand(host, {
    name: RUN_COMMAND,
    hint: "stop [agent] | dismiss",
    describe: () => host.say().runCommand,
    handler: ({ agent, rawInput }) => answer(agent, rawInput),
  });
}
