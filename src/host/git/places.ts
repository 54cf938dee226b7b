/** Decides where copies are kept, and whether a workspace can have one. */
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Checkout, findCheckout } from "./checkout.ts";
import { git, GitError, gitOrNothing } from "./git.ts";
import { pathInside, realLocation } from "./paths.ts";

interface Folders {
  /** DSH's home. */
  readonly home: string;
  readonly runsDir: string;
}

/** The names have no leading dot, because some test runners skip every file below such a folder. */
const choicesFor = ({ home, runsDir }: Folders): string[] => [
  join(home, "copies-ultracode"),
  `${runsDir}-copies`,
];

/** Wherever a killed DSH may have left copies. Version 0.2 kept them in `runsDir`. */
export const allCopiesFolders = (folders: Folders): string[] => [
  ...choicesFor(folders),
  join(folders.runsDir, "copies"),
];

async function isTemporary(path: string): Promise<boolean> {
  const temporary = await Promise.all(["/tmp", tmpdir()].map(realLocation));
  return temporary.some((folder) => pathInside(folder, path) !== undefined);
}

const inTemporary = (what: string): Error =>
  new Error(`${what} is in the temporary folder, where DSH's sandbox lets every agent write`);

/** The real path of the folder for new copies. It is outside `runsDir`, which a CI job keeps and may publish. */
export async function copiesFolder(folders: Folders): Promise<string> {
  const runsDir = await realLocation(folders.runsDir);
  for (const choice of await Promise.all(choicesFor(folders).map(realLocation)))
    if (pathInside(runsDir, choice) === undefined && !(await isTemporary(choice))) return choice;
  throw inTemporary("DSH's home, like runsDir,");
}

/** Throws the reason if no copy of the repository at `top` could be confined. It starts no process. */
export async function checkCopyable(top: string | undefined): Promise<void> {
  if (top === undefined) throw new Error("the workspace is not in a Git repository");
  if (await isTemporary(top)) throw inTemporary("the workspace");
}

/** A copy of an ignored folder would be empty, and nothing that is written there would enter the patch. */
export async function isIgnored(workspace: string): Promise<boolean> {
  if (!(await gitOrNothing(workspace, ["check-ignore", "--quiet", "--no-index", "new-file"]))) return false;
  return (await git(workspace, ["ls-files", "--cached", "--others", "--exclude-standard"])).length === 0;
}

/** The checkout that holds the workspace. Throws the reason if no copy of it could be made and confined. */
export async function copyableCheckout(workspace: string): Promise<Checkout> {
  const checkout = await findCheckout(workspace).catch((error: unknown) => {
    if (!(error instanceof GitError && error.message.includes("not a git repository"))) throw error;
  });
  await checkCopyable(checkout?.top);
  if (checkout!.prefix !== "" && (await isIgnored(workspace)))
    throw new Error(`the repository in ${checkout!.top} ignores the workspace`);
  return checkout!;
}
