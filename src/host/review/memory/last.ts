/** Notes which review of a branch was the last, and gives the remembered findings to those who act on them. */
import { realpath } from "node:fs/promises";
import { join } from "node:path";
import { branchOf, commitOf } from "../../git/history.ts";
import type { StoredFinding } from "../findings/finding.ts";
import { checkoutOf } from "../scope/index.ts";
import type { Earlier } from "./earlier.ts";
import { SharedFile, UnusableFile } from "./file.ts";
import type { KeptFinding, Remembered } from "./format.ts";
import { type Circumstances, folderOfBranch, folderOfReview } from "./identity.ts";

type Workspace = Circumstances["workspace"];

export interface RememberedFindings {
  /** Those that the last review listed. There are none if no review is remembered. */
  readonly last: readonly StoredFinding[] | undefined;
  /** These, and those that earlier reviews of the branch have left. */
  readonly all: readonly StoredFinding[];
}

/** It is that of the branch which is checked out, whichever commit was reviewed. */
export async function folderOfCheckedOut({ folder, runsDir }: Workspace): Promise<string> {
  const checkout = await checkoutOf(folder);
  return folderOfBranch(runsDir, {
    repository: await realpath(checkout?.commonDir ?? folder),
    prefix: checkout?.prefix ?? "",
    branch: checkout && (await branchOf(checkout.top)),
    head: checkout && (await commitOf(checkout.top, "HEAD")),
  });
}

const noteIn = (folder: string) => new SharedFile<{ readonly id: string }>(join(folder, "last.json"));

export async function noteAsLast({ branchFolder, identity }: Earlier): Promise<void> {
  await noteIn(branchFolder).update(() => ({ content: { id: identity.origin.id } }));
}

async function findingsIn(folder: string): Promise<readonly KeptFinding[] | undefined> {
  return (await new SharedFile<Remembered>(join(folder, "memory.json")).read())?.findings;
}

/** Throws an `UnusableFile` for a memory that is needed and cannot be used. */
export async function rememberedFindings(workspace: Workspace): Promise<RememberedFindings> {
  const folder = await folderOfCheckedOut(workspace);
  const note = await noteIn(folder).read();
  // A review of a commit has a memory of its own, and so has one that could not use the branch's.
  const own = note && (await findingsIn(folderOfReview(workspace.runsDir, note)));
  const ofBranch = await findingsIn(folder).catch((error: unknown) => {
    if (!own || !(error instanceof UnusableFile)) throw error;
    return undefined;
  });
  const last = own ?? ofBranch?.filter(({ by }) => !note || by === note.id);
  const all = new Map([...(ofBranch ?? []), ...(own ?? [])].map(({ finding }) => [finding.id, finding]));
  return { last: last?.map(({ finding }) => finding), all: [...all.values()] };
}
