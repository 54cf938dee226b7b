/** Finds, lists and saves workflows: the built-in ones, then the project's, then the person's own. */
import { mkdir, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, dirname, extname, join } from "node:path";
import { messageOf, plain } from "../text/format.ts";
import { codeOf, filesIn, foldersFor, type SearchRoots, readSource } from "./files.ts";
import { fileText, readScript, type Script, ScriptProblem } from "./script.ts";

export type { SearchRoots };

export type LibraryEntry = {
  /** The file's name without `.js`. */
  readonly name: string;
  readonly path: string;
  readonly builtIn: boolean;
  /** An earlier entry has the same name, and is the one that runs. */
  readonly shadowed: boolean;
} & ({ readonly script: Script } | { readonly problem: { readonly line?: number; readonly cause: string } });

export type Saved =
  | { readonly path: string }
  | { readonly refused: "name" | "exists" | "builtIn"; readonly path?: string };

type LibraryFile = Pick<LibraryEntry, "name" | "path" | "builtIn" | "shadowed">;

const NAME = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u;

const nameOf = (path: string): string => basename(path, extname(path));
const typedName = (name: string): string => plain(name).replace(/\.js$/, "");

function builtInFolder(): string {
  const manifest = createRequire(import.meta.url).resolve("dsh-ultracode/package.json");
  return join(dirname(manifest), "src", "workflows");
}

async function libraryFiles(roots: SearchRoots): Promise<LibraryFile[]> {
  const folders = [builtInFolder(), ...foldersFor("workflows", roots)];
  const found = await Promise.all(folders.map((folder) => filesIn(folder, ".js")));
  const seen = new Set<string>();
  return found.flatMap((paths, index) =>
    paths.map((path) => {
      const name = nameOf(path);
      const shadowed = seen.has(plain(name));
      seen.add(plain(name));
      return { name, path, builtIn: index === 0, shadowed };
    }),
  );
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

/** Every workflow file, in the order in which names are looked up. A broken file is listed with its problem. */
export async function listWorkflows(roots: SearchRoots): Promise<LibraryEntry[]> {
  const entries: LibraryEntry[] = [];
  for (const file of await libraryFiles(roots)) entries.push(await open(file));
  return entries;
}

/** The first file with this name, else the first script whose `meta` has it. */
export async function findWorkflow(name: string, roots: SearchRoots): Promise<LibraryEntry | undefined> {
  const wanted = typedName(name);
  const file = (await libraryFiles(roots)).find((each) => plain(each.name) === wanted);
  if (file) return open(file);
  const entries = await listWorkflows(roots);
  return entries.find(
    (entry) => !entry.shadowed && "script" in entry && plain(entry.script.meta.name) === wanted,
  );
}

/** Writes the script to the project's `.dsh/workflows/`. It never replaces or hides a workflow of the project. */
export async function saveWorkflow(
  typed: string,
  script: Script,
  roots: SearchRoots,
  args?: unknown,
): Promise<Saved> {
  const name = typedName(typed);
  if (!NAME.test(name)) return { refused: "name" };
  const [folder, otherFolder] = foldersFor("workflows", roots);
  const taken = (await libraryFiles(roots)).find((file) => plain(file.name) === name);
  if (taken?.builtIn) return { refused: "builtIn" };
  if (taken && [folder, otherFolder].includes(dirname(taken.path)))
    return { refused: "exists", path: taken.path };
  const path = join(folder, `${name}.js`);
  await mkdir(folder, { recursive: true });
  try {
    await writeFile(path, await fileText(script, args), { flag: "wx" });
    return { path };
  } catch (error) {
    if (codeOf(error) === "EEXIST") return { refused: "exists", path };
    throw error;
  }
}
