/** Real Git repositories for the tests, the benchmark and the demo. */
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const IDENTITY = [
  "-c",
  "user.name=Test",
  "-c",
  "user.email=test@example.invalid",
  "-c",
  "commit.gpgsign=false",
];

export function git(cwd: string, ...args: string[]): string {
  return execFileSync("git", [...IDENTITY, ...args], { cwd, encoding: "utf8", stdio: "pipe" });
}

export function writeFiles(folder: string, files: Record<string, string | Buffer>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** Makes `folder` a repository on the branch `main`, with these files as its one commit. */
export function commitFiles(folder: string, files: Record<string, string | Buffer>): void {
  writeFiles(folder, files);
  git(folder, "init", "--quiet", "--initial-branch=main");
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--message=Start");
}

/** Makes `folder` a repository with `base` on `main`, and leaves it on the branch `feature`, whose one commit has `change`. */
export function commitBranch(
  folder: string,
  base: Record<string, string | Buffer>,
  change: Record<string, string | Buffer>,
): void {
  commitFiles(folder, { "README.md": "A project.\n", ...base });
  git(folder, "switch", "--quiet", "--create", "feature");
  writeFiles(folder, change);
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--message=Change");
}

/** A source file whose lines all differ, and say where they are. `special` replaces lines by their number. */
export function sourceFile(name: string, length: number, special: Record<number, string> = {}): string {
  const lineAt = (line: number): string => special[line] ?? `use("${name}", ${line});`;
  return Array.from({ length }, (_, index) => `${lineAt(index + 1)}\n`).join("");
}
