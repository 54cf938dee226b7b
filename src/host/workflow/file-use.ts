/** Reads from a tool call's arguments which files it names, and which it may change. */
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { mayWrite } from "../access/policy.ts";
import { argumentOf } from "../harness/tools.ts";
import type { ToolExecution } from "../harness/types.ts";

const MAX_WORDS = 200;
const MAX_PATH_CHARS = 1_000;
const FILE_EDITORS: ReadonlySet<string> = new Set(["write", "edit", "str_replace_editor"]);
const LIKE_A_FILE = /^[\p{L}\p{N}_./-]*\.\p{L}+$/u;

/** What a tool call has to do with the workspace. The paths are absolute. */
export interface FileUse {
  readonly named: readonly string[];
  /** The one file that it may change, or `true` if it may change any. */
  readonly writes: string | boolean;
}

/** A word that is no file counts only if it looks like one, and is not in a here-document or another later line. */
function filesNamedIn(command: string, folder: string): string[] {
  const [firstLine = ""] = command.split("\n", 1);
  const quoted = [...command.matchAll(/"([^"\n]+)"|'([^'\n]+)'/g)].map((match) => match[1] ?? match[2]!);
  return [...new Set([...command.split(/[\s"'`<>|&;()=]+/), ...quoted])]
    .filter((word) => word !== "" && word.length <= MAX_PATH_CHARS)
    .slice(0, MAX_WORDS)
    .filter(
      (word) => existsSync(resolve(folder, word)) || (LIKE_A_FILE.test(word) && firstLine.includes(word)),
    );
}

/** `cwd` is the agent's folder. Only an agent with `shared` access can change the workspace. */
export function fileUseOf(exec: ToolExecution, cwd: string, isShared: boolean): FileUse {
  const text = (name: string): string => {
    const value = argumentOf(exec, name);
    return typeof value === "string" && !value.includes("\0") ? value : "";
  };
  const folder = resolve(cwd, text("workdir"));
  const file = text("file_path") || text("path");
  const names = [...(file ? [file] : []), ...filesNamedIn(text("command"), folder)];
  // An edit of the ignore rules adds other files to those that count, or takes some away.
  const isOfOneFile = FILE_EDITORS.has(exec.name) && file !== "" && basename(file) !== ".gitignore";
  return {
    named: names.map((name) => resolve(folder, name)),
    writes: isShared && mayWrite(exec.name) && (isOfOneFile ? resolve(folder, file) : true),
  };
}
