/** Looks up what earlier reviews have left for this one. It writes nothing. */
import { join } from "node:path";
import type { Change } from "../change.ts";
import { type Dismissals, readDismissals } from "../dismissals/index.ts";
import type { Progress } from "../progress.ts";
import type { ReviewRequest } from "../request.ts";
import { SharedFile, UnusableFile } from "./file.ts";
import { type FilePlan, planFiles } from "./files.ts";
import { CarriedFindings } from "./findings.ts";
import { NOTHING, type Remembered } from "./format.ts";
import { type Circumstances, folderOfBranch, folderOfReview, type Identity, identityOf } from "./identity.ts";
import { progressIn } from "./searches.ts";
import { Texts } from "./texts.ts";

export interface Earlier {
  readonly identity: Identity;
  readonly file: SharedFile<Remembered>;
  readonly texts: Texts;
  readonly plan: FilePlan;
  readonly findings: CarriedFindings;
  readonly progress: Progress;
  readonly dismissals: Dismissals;
  /** Why a memory was passed over. */
  readonly problem?: UnusableFile;
}

export async function lookUp(given: Circumstances, request: ReviewRequest, change: Change): Promise<Earlier> {
  const { runsDir } = given.workspace;
  const identity = identityOf(given, request, change);
  // Where the branch's memory cannot be used, the review still keeps what its Resume needs.
  const single = folderOfReview(runsDir, identity.origin);
  const folders = request.scope.commit ? [single] : [folderOfBranch(runsDir, change), single];
  const fileIn = (folder: string) => new SharedFile<Remembered>(join(folder, "memory.json"));
  let [folder, stored] = [single, NOTHING];
  let problem: UnusableFile | undefined;
  for (const one of folders) {
    try {
      stored = (await fileIn(one).read()) ?? NOTHING;
      folder = one;
      break;
    } catch (error) {
      if (!(error instanceof UnusableFile)) throw error;
      problem ??= error;
    }
  }
  const texts = new Texts(join(folder, "texts"));
  const plan = await planFiles(stored.files, change, identity, texts);
  const dismissals = await readDismissals(given.workspace.folder, change);
  const findings = new CarriedFindings(stored.findings, change, identity, plan, dismissals);
  const progress = progressIn(stored.searches, identity);
  return { identity, file: fileIn(folder), texts, plan, findings, progress, dismissals, problem };
}
