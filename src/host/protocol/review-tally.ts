/** A review in numbers, and the line with which every view of it begins. */
import type { Language } from "./names.ts";
import type { FindingList, ScopeFile, Severity } from "./review.ts";

export interface ScopeCounts extends Readonly<Record<ScopeFile["status"], number>> {
  readonly base?: string;
}

export interface ReviewTally {
  /** A script of a person's own may not say what it read. */
  readonly scope?: ScopeCounts;
  /** The first of the changed files that steer a review, from the repository's top. */
  readonly ruleEdits?: readonly string[];
  readonly counts: Readonly<Record<FindingList, number>>;
  /** How many of the confirmed findings have a proof. Only the built-in review says. */
  readonly reproduced?: number;
  /** Why no command could be run for some of the others, in words or as a code that `text/review.ts` knows. */
  readonly noProof?: string;
  /** The findings that are confirmed or unchecked, by severity. */
  readonly open: Readonly<Record<Severity, number>>;
}

/** How many of a review's parts have been read by all of their finders. */
export interface PartCounts {
  readonly read: number;
  readonly total: number;
}

/** One review in its workflow's row. Its files are in the run folder. */
export interface ReviewRow extends ReviewTally {
  /** Its value. */
  readonly file?: string;
  /** What the built-in review keeps for the page alone. */
  readonly annex?: string;
  readonly parts?: PartCounts;
}

export const filesInScope = (scope: ScopeCounts): number =>
  scope.reviewed + scope.unchanged + scope.skipped + scope.unread;

const SCOPE_LINES: Readonly<Record<Language, (scope: ScopeCounts, total: number) => string>> = {
  en({ base, reviewed, unchanged, skipped, unread }, total) {
    if (total === 0 && base === undefined) return "No file is in scope, so nothing was read.";
    if (total === 0) return `Nothing differs from ${base}, so nothing was read. --all reviews whole files.`;
    const parts = [
      `Read ${reviewed + unchanged} of ${total} ${total === 1 ? "file" : "files"}${base ? ` against ${base}` : ""}`,
      skipped > 0 && `skipped ${skipped}`,
      unread > 0 && `${unread} unread`,
      unchanged > 0 && `${unchanged} unchanged since the last review`,
    ];
    return parts.filter(Boolean).join("; ");
  },
  zh({ base, reviewed, unchanged, skipped, unread }, total) {
    if (total === 0 && base === undefined) return "范围内没有文件，未读取任何内容。";
    if (total === 0) return `与 ${base} 相比没有改动，未读取任何内容。可用 --all 审查完整文件。`;
    const parts = [
      `${base ? `对比 ${base}，` : ""}已读 ${total} 个文件中的 ${reviewed + unchanged} 个`,
      skipped > 0 && `跳过 ${skipped} 个`,
      unread > 0 && `${unread} 个未读`,
      unchanged > 0 && `${unchanged} 个自上次审查后未变`,
    ];
    return parts.filter(Boolean).join("；");
  },
};

/** For example `Read 96 of 100 files against origin/main; skipped 4`. */
export function describeScope(scope: ScopeCounts, language: Language): string {
  return SCOPE_LINES[language](scope, filesInScope(scope));
}

/** The scope line, and after it any edit to the review's own rules. */
export function scopeLines({ scope, ruleEdits = [] }: ReviewTally, language: Language): string[] {
  const edits = {
    en: `The change edits what steers the review: ${ruleEdits.join(", ")}`,
    zh: `本次改动修改了影响审查的文件：${ruleEdits.join("，")}`,
  };
  return [
    ...(scope ? [describeScope(scope, language)] : []),
    ...(ruleEdits.length > 0 ? [edits[language]] : []),
  ];
}

const COUNTS: Readonly<Record<FindingList, Readonly<Record<Language, (count: number) => string>>>> = {
  confirmed: { en: (count) => `${count} confirmed`, zh: (count) => `已确认 ${count} 项` },
  unchecked: { en: (count) => `${count} unchecked`, zh: (count) => `未核实 ${count} 项` },
  refuted: { en: (count) => `${count} refuted`, zh: (count) => `已推翻 ${count} 项` },
  older: { en: (count) => `${count} older than the change`, zh: (count) => `改动前已存在 ${count} 项` },
  dismissed: { en: (count) => `${count} dismissed`, zh: (count) => `已忽略 ${count} 项` },
  fixed: { en: (count) => `${count} fixed`, zh: (count) => `已修复 ${count} 项` },
};

/** The three verdicts are always counted, and each other list if it has a finding. */
export function describeCounts({ counts }: Pick<ReviewTally, "counts">, language: Language): string {
  const others = (["older", "dismissed", "fixed"] as const).filter((list) => counts[list] > 0);
  const lists = ["confirmed", "unchecked", "refuted", ...others] as const;
  const parts = lists.map((list) => COUNTS[list][language](counts[list]));
  return language === "zh" ? `${parts.join("，")}。` : `${parts.join(", ")}.`;
}

/** Whether a lack of findings means that nothing is wrong. */
export function isClean({ scope, counts }: ReviewTally): boolean {
  const hasReadAll = !scope || (scope.unread === 0 && scope.reviewed + scope.unchanged > 0);
  return hasReadAll && Object.values(counts).every((count) => count === 0);
}
