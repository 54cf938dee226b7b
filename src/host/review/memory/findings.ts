/** Carries findings from one review of a branch to the next. */
import type { Change } from "../change.ts";
import { digestOf } from "../digest.ts";
import { dismissalOf, type Dismissals } from "../dismissals/index.ts";
import type { Findings } from "../findings/board.ts";
import { hasNoVerdict, isOpen, NO_PROOF, type StoredFinding } from "../findings/finding.ts";
import type { FilePlan } from "./files.ts";
import { isSameBase, type KeptFinding } from "./format.ts";
import type { Identity } from "./identity.ts";

const withoutVerdict = (finding: StoredFinding): StoredFinding => ({
  ...finding,
  list: "unchecked",
  check: undefined,
  reason: undefined,
  ...NO_PROOF,
});

/** Where two sessions disagree, an open finding outweighs a closed one, and a verdict outweighs none. */
function weightOf(finding: StoredFinding): number {
  if (!isOpen(finding.list)) return 0;
  return hasNoVerdict(finding) ? 1 : 2;
}

function merged(theirs: KeptFinding, own: KeptFinding): KeptFinding {
  const winner = weightOf(theirs.finding) > weightOf(own.finding) ? theirs : own;
  const claims = [...theirs.finding.duplicates, ...own.finding.duplicates];
  const duplicates = [...new Map(claims.map((claim) => [claim.id, claim])).values()];
  return { ...winner, finding: { ...winner.finding, duplicates } };
}

export class CarriedFindings {
  /** The findings that this review starts from. `hasChanged` says that the code is not what one was judged on. */
  readonly #carried: readonly { readonly finding: StoredFinding; readonly hasChanged: boolean }[];
  /** How many open findings lie outside this review. They stay in the memory as they are. */
  readonly outside: number;
  readonly #identity: Identity;
  readonly #dismissals: Dismissals;
  readonly #earlier: ReadonlyMap<string, KeptFinding>;
  /** The digest of each of this review's findings as it was last read or written. */
  #seen: ReadonlyMap<string, string>;

  constructor(
    stored: readonly KeptFinding[],
    change: Change,
    identity: Identity,
    plan: FilePlan,
    dismissals: Dismissals,
  ) {
    const { origin: own, code, isFresh } = identity;
    const inScope = new Set<string | undefined>([
      ...change.files.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : path)),
      ...plan.left,
    ]);
    function isOwn({ finding: { file }, origin }: KeptFinding): boolean {
      if (inScope.has(file)) return true;
      // A finding may be about a file that has not changed, such as a caller, or about no file.
      const isAsWide = !own.base || origin.isUncommitted || isSameBase(origin.base, own.base);
      return isAsWide && (!own.paths || own.paths === origin.paths || (!!file && change.covers(file)));
    }
    const earlier = stored.filter(isOwn);
    const unchanged = new Set<string | undefined>(plan.unchanged.map(({ path }) => path));

    this.#carried = earlier.flatMap((kept) => {
      const isResumed = kept.by === own.id;
      const hasChanged = kept.code !== code;
      const finding = { ...kept.finding, isNew: kept.origin.id === own.id };
      const { list, file } = finding;
      if (isResumed) return { finding, hasChanged };
      if (list === "fixed" && hasChanged) return [];
      if (list === "refuted" && (isFresh || (hasChanged && !unchanged.has(file)))) return [];
      // In code that has not changed, a second opinion can refute a finding, but nothing has fixed it.
      const wantsOpinion = isFresh ? isOpen(list) : list === "older" && !own.base;
      if (hasChanged || !wantsOpinion) return { finding, hasChanged };
      return { finding: { ...withoutVerdict(finding), wasConfirmed: undefined }, hasChanged };
    });
    this.outside = stored.filter(
      (kept) => isOpen(kept.finding.list) && !isOwn(kept) && !dismissalOf(kept.finding, dismissals),
    ).length;
    this.#dismissals = dismissals;
    this.#identity = identity;
    this.#earlier = new Map(earlier.map((kept) => [kept.finding.id, kept]));
    this.#seen = new Map(earlier.map((kept) => [kept.finding.id, digestOf(kept)]));
  }

  /** Those that a checker is to get, or whose command is to be run. */
  due(): StoredFinding[] {
    return this.#carried
      .filter(
        ({ finding, hasChanged }) =>
          hasNoVerdict(finding) || finding.pending || (hasChanged && isOpen(finding.list)),
      )
      .map(({ finding }) => finding)
      .filter((finding) => !dismissalOf(finding, this.#dismissals));
  }

  async restoreTo(board: Findings): Promise<void> {
    const changed = new Set(this.#carried.filter((one) => one.hasChanged).map(({ finding }) => finding.id));
    const findings = this.#carried.map(({ finding }) => finding);
    await board.restore(findings, { hasChanged: ({ id }) => changed.has(id), isResume: true });
  }

  /** A verdict that was given while the code moved under its checker is not kept. */
  trusted(findings: readonly StoredFinding[]): StoredFinding[] {
    return findings.map((finding) => {
      const earlier = this.#earlier.get(finding.id)?.finding.check;
      return digestOf(earlier) === digestOf(finding.check) ? finding : withoutVerdict(finding);
    });
  }

  /** Lays this review's changes over `stored`. Call `written` once the result is on disk. */
  mergedInto(stored: readonly KeptFinding[], findings: readonly StoredFinding[]) {
    const { origin, code } = this.#identity;
    const all = new Map(stored.map((kept) => [kept.finding.id, kept]));
    const seen = new Map<string, string>();
    const isTheirs = (id: string): boolean => all.has(id) && digestOf(all.get(id)) !== this.#seen.get(id);
    for (const finding of findings) {
      const { id } = finding;
      const own = { finding, code, origin: this.#earlier.get(id)?.origin ?? origin, by: origin.id };
      seen.set(id, digestOf(own));
      if (seen.get(id) === this.#seen.get(id) && all.has(id)) continue;
      all.set(id, isTheirs(id) ? merged(all.get(id)!, own) : own);
    }
    // The rest have become duplicates, or were closed and are no longer listed.
    for (const id of this.#seen.keys()) if (!seen.has(id) && !isTheirs(id)) all.delete(id);
    return { findings: [...all.values()], written: (): void => void (this.#seen = seen) };
  }
}
