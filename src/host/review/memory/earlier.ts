/** Looks up what earlier reviews have left for this one. It writes nothing. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Language } from "../../protocol.ts";
import { DISMISSAL_STRINGS } from "../../text/dismissals.ts";
import { MEMORY_STRINGS } from "../../text/review-memory.ts";
import type { Change } from "../change.ts";
import { type Dismissals, readDismissals } from "../dismissals/index.ts";
import { expectsDismissals } from "../dismissals/marker.ts";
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
  /** That of the branch which is checked out, wherever `file` is. */
  readonly branchFolder: string;
  readonly file: SharedFile<Remembered>;
  /** An empty file that is made once `file` is, so that a lost memory is told from one that never existed. */
  readonly marker: string;
  readonly texts: Texts;
  readonly plan: FilePlan;
  readonly findings: CarriedFindings;
  readonly progress: Progress;
  readonly dismissals: Dismissals;
  /** Why a memory was passed over. */
  readonly problem?: UnusableFile;
  /** The files that an earlier review had, and that are gone. */
  readonly lost: { readonly memory: boolean; readonly dismissals: boolean };
}

export async function lookUp(given: Circumstances, request: ReviewRequest, change: Change): Promise<Earlier> {
  const { runsDir } = given.workspace;
  const asked = identityOf(given, request, change);
  const branchFolder = folderOfBranch(runsDir, { ...change, head: change.checkedOut });
  const dismissals = await readDismissals(given.workspace.folder, change);
  const lost = {
    memory: false,
    dismissals:
      !dismissals.byId && !dismissals.problem && (await expectsDismissals(branchFolder, asked.origin.id)),
  };
  const identity = dismissals.problem || lost.dismissals ? { ...asked, readsAll: true } : asked;
  // Where the branch's memory cannot be used, the review still keeps what its Resume needs.
  const single = folderOfReview(runsDir, identity.origin);
  const folders = request.scope.commit ? [single] : [branchFolder, single];
  const fileIn = (folder: string) => new SharedFile<Remembered>(join(folder, "memory.json"));
  const markerIn = (folder: string): string => join(folder, "had-memory");
  let [folder, stored] = [single, NOTHING];
  let problem: UnusableFile | undefined;
  for (const one of folders) {
    try {
      // Another session may be writing both for the first time, and it writes the marker last.
      const isExpected = existsSync(markerIn(one));
      stored = (await fileIn(one).read()) ?? NOTHING;
      lost.memory = isExpected && stored === NOTHING;
      folder = one;
      break;
    } catch (error) {
      if (!(error instanceof UnusableFile)) throw error;
      problem ??= error;
    }
  }
  const texts = new Texts(join(folder, "texts"));
  const plan = await planFiles(stored.files, change, identity, texts);
  const findings = new CarriedFindings(stored.findings, change, identity, plan, dismissals);
  const progress = progressIn(stored.searches, identity);
  const [file, marker] = [fileIn(folder), markerIn(folder)];
  return { identity, branchFolder, file, marker, texts, plan, findings, progress, dismissals, problem, lost };
}

/** Why every file is read although nobody asked for that. */
export function whyAllIsRead({ file, problem, dismissals, lost }: Earlier, language: Language): string[] {
  const [ofMemory, ofDismissals] = [MEMORY_STRINGS[language], DISMISSAL_STRINGS[language]];
  return [
    problem && ofMemory.unusable(problem),
    lost.memory && ofMemory.missing(file.path),
    dismissals.problem && ofDismissals.readsAll(ofDismissals.unusable(dismissals.problem)),
    lost.dismissals && ofDismissals.readsAll(ofDismissals.missing),
  ].flatMap((sentence) => sentence || []);
}
