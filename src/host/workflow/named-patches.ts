/** Finds the patches that a script names in the option `patches`. */
import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import type { InTree } from "../agents/tree.ts";
import { pathInside, realLocation, topOfRepository } from "../git/paths.ts";
import { foldersOf } from "../harness/internals/move.ts";

/** Their absolute paths. Throws for one that is missing, or is neither in a run's folder nor in the repository. */
export async function findPatches({ tree, self }: InTree, names: readonly string[]): Promise<string[]> {
  const { current } = foldersOf(self.agent!);
  const top = (await topOfRepository(current)) ?? current;
  const allowed = await Promise.all(
    [top, ...tree.runs.map(({ config }) => config.runsDir)].map(realLocation),
  );
  const paths = new Set(names.map((name) => resolve(current, name)));
  for (const path of paths) {
    const real = await realLocation(path);
    if (allowed.every((folder) => pathInside(folder, real) === undefined))
      throw new Error(
        `The patch ${JSON.stringify(path)} is neither in a run's folder nor in the repository.`,
      );
    if (!(await stat(real).catch(() => undefined))?.isFile())
      throw new Error(`The patch ${JSON.stringify(path)} is missing.`);
  }
  // An agent's patch includes those that it started from, which might not fit a second time.
  const includedIn = (path: string): string[] =>
    tree.runs.flatMap(({ members, folder }) =>
      members.flatMap(({ patch, includes = [] }) =>
        patch && folder.pathOf(patch) === path ? includes.map((one) => folder.pathOf(one)) : [],
      ),
    );
  const included = new Set([...paths].flatMap(includedIn));
  for (const path of included) for (const earlier of includedIn(path)) included.add(earlier);
  return [...paths].filter((path) => !included.has(path));
}

/** What a patch does is in its content. Its path is another in each run. */
export async function digestOfPatch(path: string): Promise<string> {
  return createHash("sha256")
    .update(await readFile(path))
    .digest("base64url");
}
