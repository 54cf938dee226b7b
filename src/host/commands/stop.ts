/** The commands' ways to stop the run, or one of its members. */
import { controlOf, isFiller } from "./control-words.ts";
import type { CommandResult } from "../harness/types.ts";
import { workflowRunnerOf } from "../level/fold.ts";
import type { AtRoot } from "./plugin.ts";
import { shortName } from "../protocol.ts";
import { clip, plain } from "../text/format.ts";
import type { Member } from "../agents/member.ts";
import { endMembers, stopRun } from "../agents/stop.ts";
import { refusal, success } from "./answer.ts";

/** Stops the run and says so. It returns nothing if nothing was at work. */
export function stopAll({ host, trees, ultra, levelOf, root, say }: AtRoot): string | undefined {
  const tree = trees.of(root);
  // A turn under either mode is stopped even before its first member, since it may be about to start one.
  const isOurTurn = ultra.isOn(root) || workflowRunnerOf(levelOf(root)) !== "dsh";
  const isAtWork = tree?.unsettled || (isOurTurn && root.status !== "idle");
  if (!isAtWork || (!tree && host.harness.lacks("runs", root))) return undefined;
  return say.stopped(stopRun(trees.open(root), { code: "person" }));
}

/** The members at work that have `target` as their name or id. */
export function membersNamed({ trees, root }: AtRoot, target: string): Member[] {
  return (trees.of(root)?.unsettledBelow() ?? []).filter(
    ({ atWork, id, name }) =>
      target !== "" && atWork && [id, name, shortName(name)].map(plain).includes(plain(target)),
  );
}

/** Stops the member that `target` names, or the whole run if `target` is no more than a word such as `all`. */
export function answerStop(at: AtRoot, target = ""): CommandResult {
  const { say } = at;
  const matches = membersNamed(at, target);
  const [member] = matches;
  if (member === undefined) {
    const meansAll = isFiller(target) || ["stop", "off", "ultra"].includes(controlOf(target) ?? "");
    if (meansAll) return success(stopAll(at) ?? say.nothingToStop);
    return refusal(say.memberUnknown(clip(target, 80)));
  }
  if (matches.length > 1) return refusal(say.memberAmbiguous(clip(target, 80)));
  endMembers(matches, { state: "stopped", cause: { code: "person" } });
  return success(say.memberStopped(shortName(member.name)));
}
