/** Fetches a case's releases, and makes of them the repository that the agents work in. */
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { digest, prepareOnce, ROOT, run } from "../support/install.ts";
import { commitFiles, git, writeFiles } from "../support/repository.ts";
import type { Case } from "./cases.ts";

/** By their paths, with forward slashes. */
export type Files = Record<string, Buffer | string>;

export interface Releases {
  readonly before: Files;
  readonly after: Files;
  readonly mended?: Files;
}

/** Changelogs tell of the change, bundles repeat it, and the published tests need tools that are not installed. */
const LEFT_OUT = /^(\.|(changelog|history|dist|test)\b)/i;

/** Links are left out, so nothing outside the folder is read. */
export function readFiles(folder: string, prefix = ""): Files {
  const files: Files = {};
  for (const entry of readdirSync(join(folder, prefix), { withFileTypes: true })) {
    const path = prefix + entry.name;
    if (entry.isFile()) files[path] = readFileSync(join(folder, path));
    else if (entry.isDirectory() && entry.name !== ".git")
      Object.assign(files, readFiles(folder, `${path}/`));
  }
  return files;
}

/** The files of `now` that `earlier` lacks, or has with another content. */
export function changedFiles(earlier: Files, now: Files): Files {
  const isSame = (path: string, content: Files[string]): boolean =>
    earlier[path] !== undefined && Buffer.from(earlier[path]).equals(Buffer.from(content));
  return Object.fromEntries(Object.entries(now).filter(([path, content]) => !isSame(path, content)));
}

/** A published package as a project whose tests are whatever the agents write. */
export function asProject(published: Files): Files {
  const { devDependencies: _tools, ...manifest } = JSON.parse(String(published["package.json"]));
  return {
    ...Object.fromEntries(Object.entries(published).filter(([path]) => !LEFT_OUT.test(path))),
    "package.json": `${JSON.stringify({ ...manifest, scripts: { test: "node --test" } }, null, 2)}\n`,
    ".gitignore": "node_modules/\n",
  };
}

export async function fetchReleases({ name, before, after, bug }: Case): Promise<Releases> {
  const versions = { before, after, ...(bug && { mended: bug.mended }) };
  const aliases = Object.entries(versions).map(([alias, version]) => [alias, `npm:${name}@${version}`]);
  const manifest = JSON.stringify({ private: true, dependencies: Object.fromEntries(aliases) });
  const folder = join(ROOT, ".cache", "eval-releases", digest(manifest));
  await prepareOnce(join(folder, ".installed"), () => {
    rmSync(folder, { recursive: true, force: true });
    writeFiles(folder, { "package.json": manifest });
    // With this strategy each release has its dependencies in its own folder.
    const options = ["--ignore-scripts", "--install-strategy=shallow", "--no-audit", "--no-fund"];
    return run("npm", ["install", "--prefix", folder, ...options], { cwd: folder });
  });
  const release = (alias: string): Files => asProject(readFiles(join(folder, "node_modules", alias)));
  return { before: release("before"), after: release("after"), mended: bug && release("mended") };
}

/** Leaves `before` on `main`, and `after` on the branch `change`. The repository has nothing else. */
export function commitChange(folder: string, { before, after }: Releases): void {
  commitFiles(folder, before);
  git(folder, "switch", "--quiet", "--create", "change");
  for (const name of readdirSync(folder)) {
    if (name !== ".git") rmSync(join(folder, name), { recursive: true });
  }
  writeFiles(folder, after);
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--message=Change");
}
