/** Finds, lists and saves workflows: the built-in ones, then the project's, then the person's own. */
import { mkdir, writeFile } from "node:fs/promises";
import { basename, dirname, extname, join } from "node:path";
import { messageOf, plain } from "../text/format.ts";
import { filesIn, foldersFor, type SearchRoots, readSource } from "./files.ts";
import type { BuiltInWorkflow } from "./sandbox/built-in.ts";
import type { ScriptLevel } from "./sandbox/messages.ts";
import { fileText, readScript, type Script, ScriptProblem } from "./script.ts";

/** Where workflows come from. */
export interface Library extends SearchRoots {
  readonly builtIns: readonly BuiltInWorkflow[];
}

interface LibraryFile {
  /** The file's name without `.js` or `.mjs`. */
  readonly name: string;
  readonly path: string;
  /** An earlier entry has the same name, and is the one that runs. */
  readonly shadowed: boolean;
}

export type LibraryEntry =
  /** `hides` is the path of a file with the same name. Only `findWorkflow` looks for one. */
  | {
      readonly name: string;
      readonly shadowed: false;
      readonly builtIn: BuiltInWorkflow;
      readonly hides?: string;
    }
  | (LibraryFile & { readonly script: Script })
  | (LibraryFile & { readonly problem: { readonly line?: number; readonly cause: string } });

export type Saved =
  | { readonly path: string }
  | { readonly refused: "name" | "exists" | "builtIn"; readonly path?: string };

const NAME = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u;

const nameOf = (path: string): string => basename(path, extname(path));
const typedName = (name: string): string => plain(name).replace(/\.m?js$/, "");

const builtInEntries = ({ builtIns }: Library): LibraryEntry[] =>
  builtIns.map((builtIn) => ({ name: builtIn.name, shadowed: false, builtIn }));

async function libraryFiles(library: Library): Promise<LibraryFile[]> {
  const found = await Promise.all(
    foldersFor("workflows", library).map((folder) => filesIn(folder, ".js", ".mjs")),
  );
  const seen = new Set(library.builtIns.map(({ name }) => name));
  return found.flat().map((path) => {
    const name = nameOf(path);
    const shadowed = seen.has(plain(name));
    seen.add(plain(name));
    return { name, path, shadowed };
  });
}

/** Throws if the file cannot be read or is no script. */
export async function readScriptFile(path: string): Promise<Script> {
  return readScript(await readSource(path), { name: nameOf(path), description: "" });
}

async function open(file: LibraryFile): Promise<LibraryEntry> {
  try {
    return { ...file, script: await readScriptFile(file.path) };
  } catch (error) {
    const isSyntax = error instanceof ScriptProblem;
    return {
      ...file,
      problem: isSyntax ? { line: error.line, cause: error.reason } : { cause: messageOf(error) },
    };
  }
}

/** Every workflow, in the order in which names are looked up. A broken file is listed with its problem. */
export async function listWorkflows(library: Library): Promise<LibraryEntry[]> {
  const entries = builtInEntries(library);
  for (const file of await libraryFiles(library)) entries.push(await open(file));
  return entries;
}

/** The built-in or the first file with this name, else the first script whose `meta` has it. */
export async function findWorkflow(name: string, library: Library): Promise<LibraryEntry | undefined> {
  const wanted = typedName(name);
  const builtIn = builtInEntries(library).find((each) => each.name === wanted);
  const file = (await libraryFiles(library)).find((each) => plain(each.name) === wanted);
  if (builtIn) return { ...builtIn, ...(file && { hides: file.path }) };
  if (file) return open(file);
  const entries = await listWorkflows(library);
  return entries.find(
    (entry) => !entry.shadowed && "script" in entry && plain(entry.script.meta.name) === wanted,
  );
}

/** The script that runs an entry. For a built-in it is one line, so that it is resumed and saved as any other is. */
export async function scriptOf(entry: Exclude<LibraryEntry, { problem: unknown }>): Promise<Script> {
  if ("script" in entry) return entry.script;
  const { name, description } = entry.builtIn;
  return readScript(`return workflow(${JSON.stringify(name)}, args)`, { name, description });
}

/** Whether a script calls a built-in workflow by name, and starts no agent of its own. */
export function isOnlyBuiltIn({ body }: Script, { builtIns }: Library): boolean {
  const called = /\bworkflow\(\s*["'`]([^"'`]+)/.exec(body)?.[1];
  return builtIns.some(({ name }) => name === called) && !/\bagent(\.settled)?\(/.test(body);
}

/** Throws if a script was given arguments, and calls a built-in workflow without them. That would run on its defaults. */
export function checkArgumentsPassed(script: Script, args: unknown, library: Library): void {
  const call = /\bworkflow\(\s*(["'`][^"'`]+["'`])\s*\)/.exec(script.body);
  const isGiven = Object.keys(args ?? {}).length > 0 && args !== "{}";
  if (call && isGiven && isOnlyBuiltIn(script, library) && !/\bargs\b/.test(script.body))
    throw new Error(`the script does not pass its args on. Write \`return workflow(${call[1]}, args)\``);
}

/** Writes the script to the project's `.dsh/workflows/`. It never replaces or hides a workflow of the project. */
export async function saveWorkflow(
  typed: string,
  script: Script,
  library: Library,
  args?: unknown,
  level?: ScriptLevel,
): Promise<Saved> {
  const name = typedName(typed);
  if (!NAME.test(name)) return { refused: "name" };
  if (library.builtIns.some((builtIn) => builtIn.name === name)) return { refused: "builtIn" };
  const [folder, otherFolder] = foldersFor("workflows", library);
  const taken = (await libraryFiles(library)).find((file) => plain(file.name) === name);
  if (taken && [folder, otherFolder].includes(dirname(taken.path)))
    return { refused: "exists", path: taken.path };
  const path = join(folder, `${name}.js`);
  await mkdir(folder, { recursive: true });
  try {
    await writeFile(path, await fileText(script, { args, level }), { flag: "wx" });
    return { path };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return { refused: "exists", path };
    throw error;
  }
}
