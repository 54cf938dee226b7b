/** Recognises the return value of a review, be it the built-in's, an earlier version's or that of a person's own script. */
import {
  type Attempt,
  FINDING_LISTS,
  type FindingList,
  isRecord,
  type Proof,
  type ReviewScope,
  type ReviewTally,
  type ScopeFile,
  SEVERITIES,
  type Severity,
} from "../protocol.ts";
import { clip, oneLine, withoutBidi } from "../text/format.ts";
import { bySeverity } from "./severity.ts";

/** What `report.md` shows of a claim, and of evidence. The return value has both whole. */
const MAX_REPORTED_CHARS = 2000;
const MAX_EVIDENCE_CHARS = 20_000;
/** More than is kept of a command's output, whose end says what failed. */
const MAX_OUTPUT_CHARS = 40_000;
/** The limits of what a tally holds, which is stored with every row of its run. */
const MAX_NAME_CHARS = 200;
const MAX_RULE_EDITS = 20;
const FILE_STATUSES: readonly ScopeFile["status"][] = ["reviewed", "unchanged", "skipped", "unread"];

/** A claim in a return value, as the reports and the page read it. */
export interface ReportedClaim {
  readonly claim: string;
  readonly evidence: string;
  readonly file?: string;
  readonly line?: number;
  /** Present if the claim does not share its finding's verdict. */
  readonly note?: string;
}

export interface ReportedFinding extends ReportedClaim {
  readonly list: FindingList;
  readonly id?: string;
  readonly severity: Severity;
  readonly isNew?: boolean;
  readonly quote?: string;
  readonly isRemoved: boolean;
  readonly droppedPlace?: string;
  readonly otherClaims: readonly ReportedClaim[];
  readonly check?: { readonly evidence: string; readonly agent?: string; readonly access?: string };
  readonly proof?: Proof;
  readonly noProof?: string;
  readonly attempt?: Attempt;
  /** Why a person has dismissed it. */
  readonly dismissedFor?: string;
  /** Why it is unchecked. */
  readonly reason?: string;
}

/** An angle that was not searched to its end, or a gap that the completeness check found. */
export interface Omission {
  readonly kind: "angle" | "gap";
  readonly text: string;
  readonly round?: number;
  readonly reason?: string;
}

/** Each list has its most severe findings first. */
export interface ReportedReview extends Readonly<Record<FindingList, readonly ReportedFinding[]>> {
  readonly omissions: readonly Omission[];
  readonly scope?: ReviewScope;
}

type Item = Readonly<Record<string, unknown>>;

const textIn = (value: unknown, max = MAX_REPORTED_CHARS): string | undefined =>
  typeof value === "string" && value !== "" ? withoutBidi(clip(value, max)) : undefined;
const countIn = (value: unknown): number | undefined =>
  typeof value === "number" && Number.isSafeInteger(value) && value > 0 ? value : undefined;
const itemsIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const hasClaim = (item: unknown): item is Item => isRecord(item) && textIn(item.claim) !== undefined;

export const severityIn = (item: unknown): Severity =>
  SEVERITIES.find((severity) => isRecord(item) && severity === item.severity) ?? "medium";

function readReportedClaim(item: Item): ReportedClaim {
  return {
    claim: textIn(item.claim) ?? "",
    evidence: textIn(item.evidence, MAX_EVIDENCE_CHARS) ?? "",
    file: textIn(item.file),
    line: countIn(item.line),
    note: textIn(item.note),
  };
}

/** A proof, or an attempt at one. */
function readProof(item: unknown): Proof | undefined {
  if (!isRecord(item) || typeof item.command !== "string" || typeof item.output !== "string")
    return undefined;
  const files = itemsIn(item.files).flatMap((file) => {
    const path = isRecord(file) && textIn(file.path);
    return path ? { path, text: textIn(file.text, MAX_EVIDENCE_CHARS) } : [];
  });
  return {
    command: textIn(item.command, MAX_EVIDENCE_CHARS) ?? "",
    expect: textIn(item.expect),
    output: textIn(item.output, MAX_OUTPUT_CHARS) ?? "",
    patch: textIn(item.patch),
    files,
  };
}

function readReportedFinding(item: Item, list: FindingList): ReportedFinding {
  const { check, isNew, dismissal } = item;
  return {
    ...readReportedClaim(item),
    list,
    id: textIn(item.id, MAX_NAME_CHARS),
    severity: severityIn(item),
    isNew: typeof isNew === "boolean" ? isNew : undefined,
    quote: textIn(item.quote),
    isRemoved: item.isRemoved === true,
    dismissedFor: isRecord(dismissal) ? textIn(dismissal.reason) : undefined,
    droppedPlace: textIn(item.droppedPlace),
    otherClaims: itemsIn(item.otherClaims).filter(hasClaim).map(readReportedClaim),
    check: isRecord(check)
      ? {
          evidence: textIn(check.evidence, MAX_EVIDENCE_CHARS) ?? "",
          agent: textIn(check.agent),
          access: textIn(check.access),
        }
      : undefined,
    proof: readProof(item.proof),
    noProof: textIn(item.noProof),
    attempt: readProof(item.attempt),
    reason: textIn(item.reason),
  };
}

function readOmission(item: unknown): Omission | undefined {
  if (!isRecord(item) || textIn(item.claim) !== undefined) return undefined;
  const kind = textIn(item.angle) === undefined ? "gap" : "angle";
  const text = textIn(item[kind]);
  return text ? { kind, text, round: countIn(item.round), reason: textIn(item.reason) } : undefined;
}

/** A script's own `scope` may mean something else. It is ours if each of its files has a path and a known status. */
function readScope(scope: unknown): ReviewScope | undefined {
  if (!isRecord(scope) || !Array.isArray(scope.files)) return undefined;
  const files = scope.files.filter(isRecord).flatMap((file) => {
    const [path, status] = [textIn(file.path), FILE_STATUSES.find((one) => one === file.status)];
    return path && status ? [{ path, status, reason: textIn(file.reason) }] : [];
  });
  if (files.length < scope.files.length) return undefined;
  const ruleEdits = itemsIn(scope.ruleEdits).flatMap((path) => textIn(path) ?? []);
  return {
    base: textIn(scope.base),
    head: textIn(scope.head),
    folder: textIn(scope.folder),
    ruleEdits,
    files,
  };
}

const byList = <Value>(valueOf: (list: FindingList) => Value): Record<FindingList, Value> =>
  Object.fromEntries(FINDING_LISTS.map((list) => [list, valueOf(list)])) as Record<FindingList, Value>;

/**
 * The review in a workflow's return value. It goes by shape, so that a person's own script
 * counts too. A value with an item of any other shape is no review, since that item would go unreported.
 */
export function readReview(value: unknown): ReportedReview | undefined {
  if (!isRecord(value)) return undefined;
  const { confirmed, refuted, unchecked } = value;
  if (!Array.isArray(confirmed) || !Array.isArray(refuted) || !Array.isArray(unchecked)) return undefined;
  const isKnown = (item: unknown): boolean => hasClaim(item) || readOmission(item) !== undefined;
  if (!confirmed.every(hasClaim) || !refuted.every(hasClaim) || !unchecked.every(isKnown)) return undefined;

  return {
    ...byList((list) =>
      bySeverity(
        itemsIn(value[list])
          .filter(hasClaim)
          .map((item) => readReportedFinding(item, list)),
      ),
    ),
    omissions: unchecked.flatMap((item) => readOmission(item) ?? []),
    scope: readScope(value.scope),
  };
}

/** The findings that can fail a gate. The most severe come first, and of one severity the confirmed ones. */
export function openFindings({ confirmed, unchecked }: ReportedReview): ReportedFinding[] {
  return bySeverity([...confirmed, ...unchecked]);
}

export function filesWith({ scope }: ReportedReview, status: ScopeFile["status"]): ScopeFile[] {
  return scope?.files.filter((file) => file.status === status) ?? [];
}

export function tallyOf(review: ReportedReview): ReviewTally {
  const { scope, omissions, confirmed } = review;
  const open = Map.groupBy(openFindings(review), ({ severity }) => severity);
  const [critical = 0, high = 0, medium = 0, low = 0] = SEVERITIES.map((one) => open.get(one)?.length);
  const [reviewed = 0, unchanged = 0, skipped = 0, unread = 0] = FILE_STATUSES.map(
    (status) => filesWith(review, status).length,
  );
  const base = scope?.base && oneLine(scope.base, MAX_NAME_CHARS);
  const ruleEdits =
    scope?.ruleEdits?.slice(0, MAX_RULE_EDITS).map((path) => oneLine(path, MAX_NAME_CHARS)) ?? [];
  const noProof = confirmed.find((finding) => finding.noProof)?.noProof;
  return {
    ...(scope && { scope: { ...(base && { base }), reviewed, unchanged, skipped, unread } }),
    ...(ruleEdits.length > 0 && { ruleEdits }),
    counts: byList((list) => review[list].length + (list === "unchecked" ? omissions.length : 0)),
    ...(confirmed.some(({ id }) => id) && { reproduced: confirmed.filter(({ proof }) => proof).length }),
    ...(noProof && { noProof: oneLine(noProof, MAX_NAME_CHARS) }),
    open: { critical, high, medium, low },
  };
}
