/** Lets DSH's own `send_message` and `interrupt_agent` take the names by which the model knows its agents. */
import { copyOfTool } from "../harness/internals/tool-copy.ts";
import { findTool, TARGET_ARGUMENTS } from "../harness/tools.ts";
import type { Agent, ToolDefinition } from "../harness/types.ts";
import { isRecord } from "../protocol.ts";
import { plain } from "../text/format.ts";
import type { FindAgent, InUltra } from "./session.ts";
import { findChild } from "./find-child.ts";
import { wakeRefusal } from "./guard.ts";

/** A session id, or a name that DSH has given. Such an agent need not be one of ours, so DSH looks it up. */
const HOST_REFERENCE = /[\da-f]{8}-[\da-f]{4}-|^(agent-\d+|lead)$/;

/** Throws, with the names that there are, for a name that is nobody's. DSH would report success. */
async function idOf(caller: InUltra, reference: string, signal: AbortSignal): Promise<string> {
  const { parent } = caller.self;
  const name = plain(reference);
  if (parent && ["parent", plain(parent.name), plain(parent.name).slice(1)].includes(name)) return parent.id;
  try {
    return (await findChild(caller, reference, signal)).id;
  } catch (error) {
    // DSH's name for an agent that is not below the caller, such as its parent, becomes an id here.
    const id = await caller.tree.host.harness.children.resolveName(caller.tree.root.agent, reference, signal);
    if (HOST_REFERENCE.test(id)) return id;
    throw error;
  }
}

/** A child with these copies is also spared DSH's order to send its result, which would then arrive twice. */
export function nativeToolsWithNames(find: FindAgent, root: Agent): ToolDefinition[] {
  const natives = ["send_message", "interrupt_agent"].flatMap((name) => findTool(root, name) ?? []);
  return natives.map((native) =>
    copyOfTool(native, async (input, exec) => {
      const caller = find(exec.agent?.id);
      const given = isRecord(input) ? input : {};
      const key = TARGET_ARGUMENTS.find((candidate) => typeof given[candidate] === "string");
      if (!caller || !key) return native.execute(input, exec);
      const resolved = { ...given, [key]: await idOf(caller, String(given[key]), exec.signal) };
      const refusal = wakeRefusal(caller, { ...exec, name: native.name, arguments: resolved });
      if (refusal) throw new Error(refusal);
      return native.execute(resolved, exec);
    }),
  );
}
