/** Looks up commits and branches. Nothing here reads a working file. */
import { git, gitOrNothing } from "./git.ts";

async function linesOf(top: string, ...args: string[]): Promise<string[]> {
  return (await gitOrNothing(top, args))?.toString().split("\n").filter(Boolean) ?? [];
}

/** The id of the commit that any text names, if it names one. */
export async function commitOf(top: string, ref: string): Promise<string | undefined> {
  const [id = ""] = await linesOf(
    top,
    "rev-parse",
    "--verify",
    "--quiet",
    "--end-of-options",
    `${ref}^{commit}`,
  );
  // Git also takes `^main`, and keeps the sign.
  return /^[\da-f]+$/.test(id) ? id : undefined;
}

/** The same for several refs in one process. They must be plain names, since Git gives up on some other text. */
export async function commitsOf(top: string, names: readonly string[]): Promise<(string | undefined)[]> {
  const input = Buffer.from(names.map((name) => `${name}^{commit}\n`).join(""));
  const lines = (await git(top, ["cat-file", "--batch-check=%(objectname)"], input)).toString().split("\n");
  return names.map((_, row) => /^[\da-f]+$/.exec(lines[row]!)?.[0]);
}

export async function branchOf(top: string): Promise<string | undefined> {
  return (await linesOf(top, "symbolic-ref", "--quiet", "HEAD"))[0]?.replace("refs/heads/", "");
}

export const remotesOf = (top: string): Promise<string[]> => linesOf(top, "remote");

export async function isShallow(top: string): Promise<boolean> {
  return (await linesOf(top, "rev-parse", "--is-shallow-repository"))[0] === "true";
}

/** As the commit itself has it. In a shallow clone that parent may be missing. */
export async function firstParentOf(top: string, commit: string): Promise<string | undefined> {
  return /^tree \w+\nparent (\w+)/.exec((await git(top, ["cat-file", "commit", commit])).toString())?.[1];
}

/** There is none either if a shallow clone's history ends above the one that Git finds, since a later one may be cut off. */
export async function mergeBaseOf(top: string, base: string, head: string): Promise<string | undefined> {
  const [found] = await linesOf(top, "merge-base", base, head);
  if (found === undefined || found === base || found === head || !(await isShallow(top))) return found;
  const ends = await linesOf(top, "rev-list", "--max-parents=0", base, head, `^${found}`);
  return ends.length === 0 ? found : undefined;
}

/** How many commits `head` has that `base` has not. */
export async function distance(top: string, base: string, head: string): Promise<number> {
  return Number(await git(top, ["rev-list", "--count", head, `^${base}`]));
}
