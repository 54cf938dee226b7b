/** What the command itself answers to a typed fix, at no request. */
import { offeredAccess, whyNoCommand } from "../agents/member-access.ts";
import { readFixRequest } from "../fix/request.ts";
import { refusalOf, targetsOf } from "../fix/targets.ts";
import { COMMAND_REASONS } from "../text/exec.ts";
import type { AtRoot } from "./plugin.ts";
import type { TypedBuiltIn } from "./typed-built-in.ts";

/** Throws a `Refusal`, unless the fix is to start. */
export async function answerFix(
  { host, trees, root, modeOf }: AtRoot,
  typed: TypedBuiltIn,
): Promise<undefined> {
  const { whyNone } = await targetsOf(readFixRequest(typed.words, typed.level), typed.workspace);
  if (whyNone) throw whyNone;
  const tree = trees.open(root);
  const [caller, mode] = [{ tree, self: tree.root }, modeOf(root) ?? "level"] as const;
  await offeredAccess(caller, mode);
  const why = whyNoCommand(caller, mode)?.(COMMAND_REASONS[host.language()]);
  if (why) throw refusalOf((say) => [say.needsCommands(why)]);
}
