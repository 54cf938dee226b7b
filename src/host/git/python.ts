/** Makes Python import a copy's code. An editable install would lead it to the checkout's. */
import { existsSync, globSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { pathInside, realLocation } from "./paths.ts";

const INSTALL_RECORDS = "{lib/*,Lib}/site-packages/{*.pth,__editable__*.py,_editable_impl_*.py}";
/** How the import hooks of setuptools and Hatch pair a module with its path. */
const MODULE_AT_PATH = /'([\w.]+)'[:,] '([^']+)'/g;

/** The folders from which a record of an editable install has its modules imported. */
function foldersIn(record: string): string[] {
  const listed = record.split(/\r?\n/).filter((line) => isAbsolute(line));
  const hooked = [...record.matchAll(MODULE_AT_PATH)].flatMap(([, name = "", written = ""]) => {
    const path = written.replaceAll("\\\\", "\\").replace(/([\\/]__init__)?\.py$/, "");
    const tail = sep + name.replaceAll(".", sep);
    return isAbsolute(path) && path.endsWith(tail) ? path.slice(0, -tail.length) : [];
  });
  return [...listed, ...hooked];
}

async function editableFolders(environment: string): Promise<string[]> {
  const records = globSync(INSTALL_RECORDS, { cwd: environment });
  // Python, too, passes over a record that it cannot read.
  const read = (name: string): Promise<string> => readFile(join(environment, name), "utf8").catch(() => "");
  const texts = await Promise.all(records.toSorted().map(read));
  return Promise.all(texts.flatMap(foldersIn).map(realLocation));
}

/**
 * The project's folders that Python is to search first, as paths from `top`. `environments` are the Python
 * environments inside the project, and the one that DSH was started in counts too.
 */
export async function sourceFolders(
  { top, prefix }: { top: string; prefix: string },
  environments: readonly string[],
): Promise<string[]> {
  const { VIRTUAL_ENV, CONDA_PREFIX } = process.env;
  const all = [...environments, VIRTUAL_ENV, CONDA_PREFIX].flatMap((name) =>
    name ? resolve(top, name) : [],
  );
  const editable = (await Promise.all(all.map(editableFolders)))
    .flat()
    .filter((folder) => all.every((environment) => pathInside(environment, folder) === undefined));
  // If `src` is a package itself, its modules would hide those of the standard library.
  const usual = [join(top, prefix, "src"), join(top, "src")]
    .flatMap((src) => [src, dirname(src)])
    .filter((folder) => existsSync(folder) && !existsSync(join(folder, "__init__.py")));
  return [...new Set([...editable, ...usual].flatMap((folder) => pathInside(top, folder) ?? []))];
}

/** Python takes bytecode for fresh if its source has the same size and second, so none is written. */
export function pythonVariables(copy: { top: string; sources: readonly string[] }): Record<string, string> {
  const inherited = process.env.PYTHONPATH;
  const folders = [
    ...copy.sources.map((folder) => join(copy.top, folder)),
    ...(inherited ? [inherited] : []),
  ];
  return { PYTHONPATH: folders.join(delimiter), PYTHONDONTWRITEBYTECODE: "1" };
}
