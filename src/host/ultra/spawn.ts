import type { Agent } from "../harness/types.ts";
import type { Host } from "../host.ts";
import { type AgentHandle, TOOLS } from "../protocol.ts";
import { isReadOnly } from "../run/guard.ts";
import { messageOf, plain } from "../text.ts";
import { Arguments, pathOf } from "./arguments.ts";
import { type Delegation, deliver, depthLimit, fail, handleOf, whyClosed } from "./delivery.ts";
import { childBrief } from "./prompt.ts";
import type { Caller } from "./tree.ts";

function whyNoSpawn(host: Host, caller: Caller, name: string, provider: string): string | undefined {
  const { crew, node } = caller;
  const { maxTotalSubagents } = crew.config;
  const namesake = crew.named.get(plain(name));
  if (namesake && (namesake.atWork || !namesake.row.absent)) {
    return `${namesake.row.name} exists. Continue it with ${TOOLS.followup}, or choose another task_name.`;
  }
  if (node.depth >= depthLimit(host, caller)) {
    return `The tree may be ${depthLimit(host, caller)} levels deep (maxDepth), so you cannot start children. Do this part yourself.`;
  }
  if ((crew.current?.started.child ?? 0) >= maxTotalSubagents) {
    return `This run has started its ${maxTotalSubagents} children (maxTotalSubagents). Give the task to one of them with ${TOOLS.followup}, or do it yourself.`;
  }
  const lacking = host.harness.children.lacks(provider);
  return (
    whyClosed(caller) ??
    (lacking && `This DSH lacks ${lacking}. Leave out fork_turns, or do this part yourself.`)
  );
}

export async function spawn(
  { host, crews, join }: Delegation,
  caller: Caller,
  input: unknown,
  signal: AbortSignal,
): Promise<AgentHandle> {
  const { tree, crew, node } = caller;
  const { config } = crew;
  const args = new Arguments(input, ["task_name", "message", "fork_turns"]);
  const label = args.name("task_name");
  const task = args.text("message");
  const provider =
    args.choice("fork_turns", ["none", "all"]) === "all" ? config.forkProvider : config.spawnProvider;
  const name = `${pathOf(node)}/${label}`;
  const refusal = whyNoSpawn(host, caller, name, provider);
  if (refusal) throw new Error(refusal);

  // Counted before the first await, so that parallel calls cannot pass a limit together.
  const member = crew.enlist(node, "child", name, true);
  const { goal } = crews.stateOf(crew.agent);
  const text = childBrief(
    {
      name,
      task,
      goal,
      request: tree.request === goal ? "" : tree.request,
      levelsBelow: depthLimit(host, caller) - member.depth,
      readOnly: isReadOnly(host, { crew, node: member }),
    },
    config,
  );
  const onFailure = (error: unknown): void => {
    if (member.row.id === "") return crew.strike(member);
    fail(crews, caller, member, error);
    crew.update(member, { absent: true });
  };
  const onCreated = (child: Agent): void => join(caller, member, child);
  await deliver(host, caller, member, { text, signal, onFailure }, (delivery) =>
    host.harness.children.start({ ...delivery, provider, label, onCreated, model: config.childModel }),
  ).catch((error: unknown) => {
    throw new Error(
      `${name} could not be started: ${messageOf(error)}. Try once more, or do this part yourself.`,
    );
  });
  return handleOf(member);
}
