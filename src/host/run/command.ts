import type { Agent, CommandResult } from "../harness/types.ts";
import type { Host } from "../host.ts";
import { RUN_COMMAND, shortName } from "../protocol.ts";
import { clip, plain } from "../text.ts";
import { addRootCommand, refusal, success } from "./answer.ts";
import type { Crew } from "./crew.ts";
import type { Crews } from "./crews.ts";
import { endMembers, stopRun } from "./stop.ts";

/** Says what was stopped, or nothing if nothing was at work. */
export function stopAll(host: Host, crew: Crew | undefined): string | undefined {
  if (crew === undefined || (crew.busy.size === 0 && crew.agent.status === "idle")) return undefined;
  return host.say().stopped(stopRun(crew, { code: "person" }));
}

function stopOne(host: Host, crew: Crew | undefined, target: string): CommandResult {
  const matches = [...(crew?.busy ?? [])].filter(
    ({ atWork, row: { id, name } }) =>
      atWork && [id, name, shortName(name)].map(plain).includes(plain(target)),
  );
  const [member] = matches;
  if (!crew || !member) return refusal(host.say().memberUnknown(clip(target, 80)));
  if (matches.length > 1) return refusal(host.say().memberAmbiguous(clip(target, 80)));
  endMembers(crew, matches, { state: "stopped", cause: { code: "person" } });
  return success(host.say().memberStopped(shortName(member.row.name)));
}

/** The run panel's actions. They need a command of their own, since `/ultra stop <words>` is a goal. */
export function addRunCommand(host: Host, crews: Crews): void {
  const answer = (root: Agent, args: string): CommandResult => {
    const crew = crews.all.get(root.id);
    const [, action = "", target = ""] = /^(\S*)\s*(.*)$/su.exec(args.trim()) ?? [];
    if (plain(action) === "stop")
      return target ? stopOne(host, crew, target) : success(stopAll(host, crew) ?? host.say().nothingToStop);
    if (plain(action) !== "dismiss" || target) return refusal(host.say().runUsage);
    if (crew?.atWork) return refusal(host.say().stillAtWork);
    crew?.dismiss();
    return success(host.say().dismissed);
  };
  addRootCommand(host, {
    name: RUN_COMMAND,
    hint: "stop [agent] | dismiss",
    describe: () => host.say().runCommand,
    handler: ({ agent, rawInput }) => answer(agent, rawInput),
  });
}
