/** Chooses the findings that a fix works on. */
import { dismissedAmong } from "../review/dismissals/index.ts";
import { byPlace, isOpen, newId, type StoredFinding } from "../review/findings/finding.ts";
import { UnusableFile } from "../review/memory/file.ts";
import type { Circumstances } from "../review/memory/identity.ts";
import { type RememberedFindings, rememberedFindings } from "../review/memory/last.ts";
import { Refusal } from "../review/refusal.ts";
import { bySeverity } from "../review/severity.ts";
import type { DismissalsProblem } from "../text/dismissals.ts";
import { FIX_STRINGS } from "../text/fix.ts";
import { oneLine } from "../text/format.ts";
import { listOf } from "../text/receipt.ts";
import type { FixRequest } from "./request.ts";

const MAX_IDS = 30;
const MAX_ID_CHARS = 40;

export interface Targets {
  /** The most severe first. */
  readonly findings: readonly StoredFinding[];
  readonly others: readonly StoredFinding[];
  /** Says why there are no findings. */
  readonly whyNone?: Refusal;
  /** Why the file of dismissals could not be heeded. */
  readonly problem?: DismissalsProblem;
}

type Wording = (
  say: (typeof FIX_STRINGS)["en"],
  list: (ids: readonly string[]) => string,
) => (string | false)[];

export const refusalOf = (wording: Wording): Refusal =>
  new Refusal((_, language) => wording(FIX_STRINGS[language], (ids) => listOf(ids, MAX_IDS, language)));

function described(claim: string): StoredFinding {
  return {
    id: newId({ claim }, () => false),
    claim,
    severity: "medium",
    list: "unchecked",
    isNew: true,
    duplicates: [],
  };
}

async function recall(workspace: Circumstances["workspace"]): Promise<RememberedFindings> {
  return rememberedFindings(workspace).catch((error: unknown) => {
    throw error instanceof UnusableFile ? refusalOf((say) => [say.unusableMemory(error.path)]) : error;
  });
}

function named(
  ids: readonly string[],
  all: readonly StoredFinding[],
  known: readonly string[],
): StoredFinding[] {
  const find = (id: string) =>
    all.find((finding) => [finding, ...finding.duplicates].some((one) => one.id === id));
  const unknown = ids.filter((id) => !find(id)).map((id) => oneLine(id, MAX_ID_CHARS));
  if (unknown.length > 0)
    throw refusalOf((say, list) => [
      say.unknownIds(list(unknown)),
      known.length > 0 && say.knownIds(list(known)),
      say.describe,
    ]);
  const findings = [...new Set(ids.map((id) => find(id)!))];
  const closed = findings.find(({ list }) => !isOpen(list));
  if (closed) throw refusalOf((say) => [say.closed(closed.id, closed.list)]);
  return findings;
}

/** Throws a `Refusal` for an id that names no open finding. */
export async function targetsOf(
  { ids, task }: FixRequest,
  workspace: Circumstances["workspace"],
): Promise<Targets> {
  if (ids.length === 0 && task !== "") return { findings: [described(task)], others: [] };
  const remembered = await recall(workspace);
  const { ids: dismissed, problem } = await dismissedAmong(workspace.folder, remembered.all);
  const marked = (finding: StoredFinding): StoredFinding =>
    dismissed.has(finding.id) ? { ...finding, list: "dismissed" } : finding;
  const [last, all] = [remembered.last?.map(marked), remembered.all.map(marked)];
  const known = all.filter(({ list }) => isOpen(list)).map(({ id }) => id);
  const chosen =
    ids.length > 0 ? named(ids, all, known) : (last ?? []).filter(({ list }) => list === "confirmed");
  const whyNone = refusalOf((say, list) => [
    last ? say.nothingOpen : say.noReview,
    known.length > 0 && say.knownIds(list(known)),
  ]);
  return {
    findings: bySeverity(chosen.toSorted(byPlace)),
    others: all.filter(({ id }) => !chosen.some((one) => one.id === id)),
    problem,
    ...(chosen.length === 0 && { whyNone }),
  };
}
