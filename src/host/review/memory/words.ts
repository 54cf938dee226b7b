/** Remembers the scope that an agent read from the person's words, so that the same words need no second agent. */
import { readdir } from "node:fs/promises";
import { gitOrNothing } from "../../git/git.ts";
import { DISMISSALS_FILE } from "../../text/dismissals.ts";
import { digestOf } from "../digest.ts";
import type { ReviewRequest, ScopeRequest } from "../request.ts";
import { SharedFile } from "./file.ts";
import { type Circumstances, fileOfWords } from "./identity.ts";

interface KeptScope {
  readonly scope: ScopeRequest;
  readonly layout: string;
  readonly taskId: string;
}

/** What the meaning of words such as "the last commit" or "the payment module" depends on. An edit is no part of it. */
async function layoutOf(folder: string): Promise<string> {
  const [refs, files] = await Promise.all([
    gitOrNothing(folder, ["rev-parse", "HEAD", "--symbolic-full-name", "HEAD"]),
    gitOrNothing(folder, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]),
  ]).catch(() => []);
  const names = files?.toString().split("\0") ?? (await readdir(folder));
  return digestOf([
    refs?.toString(),
    names.filter((name) => name !== DISMISSALS_FILE && name !== ".dsh").sort(),
  ]);
}

/** A file that cannot be read or written here costs one small agent, and so it is not reported. */
export async function rememberedScope(
  { workspace, model, taskId, isFresh }: Circumstances,
  { task, fresh }: ReviewRequest,
  ask: () => Promise<ScopeRequest>,
): Promise<ScopeRequest> {
  const file = new SharedFile<KeptScope>(fileOfWords(workspace.runsDir, [workspace.folder, task, model]));
  const [kept, layout] = await Promise.all([file.read().catch(() => undefined), layoutOf(workspace.folder)]);
  const isResumed = kept?.taskId === taskId;
  const holds = isResumed || (kept?.layout === layout && !fresh && !isFresh);
  const scope = kept && holds ? kept.scope : await ask();
  if (!isResumed) await file.update(() => ({ content: { scope, layout, taskId } })).catch(() => {});
  return scope;
}
