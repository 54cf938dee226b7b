/** Adds a proof that was obtained outside a review to the branch's memory, so that the next review can run it. */
import { join } from "node:path";
import type { Change } from "../change.ts";
import { isOpen } from "../findings/finding.ts";
import type { StoredProof } from "../proof/stored.ts";
import { SharedFile } from "./file.ts";
import { type KeptFinding, NOTHING, type Remembered } from "./format.ts";
import { folderOfBranch } from "./identity.ts";

/** `change` has the code on which the proof fails. A failure here costs one checker, and so it is not reported. */
export async function rememberProof(
  runsDir: string,
  change: Change,
  id: string,
  proof: StoredProof,
): Promise<void> {
  const file = new SharedFile<Remembered>(join(folderOfBranch(runsDir, change), "memory.json"));
  const isIt = ({ finding }: KeptFinding): boolean => finding.id === id && isOpen(finding.list);
  function withProof(kept: KeptFinding): KeptFinding {
    if (!isIt(kept)) return kept;
    const isOutdated = kept.code !== change.code || undefined;
    return { ...kept, finding: { ...kept.finding, proof: { ...proof, isOutdated }, noProof: undefined } };
  }
  if (!(await file.read().catch(() => undefined))?.findings.some(isIt)) return;
  await file
    .update((stored = NOTHING) => ({ content: { ...stored, findings: stored.findings.map(withProof) } }))
    .catch(() => {});
}
