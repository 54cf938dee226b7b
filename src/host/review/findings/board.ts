/** All that a review has found. Every claim is one finding here, or a duplicate under one. */
import { setImmediate } from "node:timers/promises";
import { FINDING_LISTS, type FindingList, type ReviewFinding, type Severity } from "../../protocol.ts";
import type { Change } from "../change.ts";
import type { Offer, Pending } from "../proof/stored.ts";
import { bySeverity, isMoreSevere, mostSevere, readSeverity } from "../severity.ts";
import { Anchors, type FinderItem } from "./anchor.ts";
import {
  byPlace,
  hasNoVerdict,
  isOpen,
  keyOf,
  listOf,
  NO_PROOF,
  newId,
  type RatedClaim,
  severityOf,
  type ShowProof,
  type StoredFinding,
  toReviewFinding,
} from "./finding.ts";

/** Anchoring runs on DSH's own thread, whose other work gets its turn after this many claims. */
const CLAIMS_PER_TURN = 50;

/** What a checker made of a claim that is no duplicate. */
export interface Judgement {
  readonly list: "confirmed" | "older" | "refuted" | "unchecked";
  readonly severity: Severity | undefined;
  readonly check: NonNullable<ReviewFinding["check"]>;
  /** The reproduction of a confirmed claim. The verdict waits for its run. */
  readonly offer?: Offer;
  readonly noProof?: string;
}

/** What came of the run that a finding waited for. */
type Settlement = Pick<StoredFinding, "list" | "reason" | "check" | "proof" | "noProof" | "attempt">;

interface Restoring {
  /** Whether the code has changed since the finding was judged. An open one is then checked again. */
  readonly hasChanged: (finding: StoredFinding) => boolean;
  /** The same review goes on, so what was new still is. */
  readonly isResume?: boolean;
}

export class Findings {
  readonly anchors: Anchors;
  readonly #change: Change;
  readonly #all = new Set<StoredFinding>();
  /** The id of a duplicate leads to its original. */
  readonly #byId = new Map<string, StoredFinding>();
  readonly #idByKey = new Map<string, string>();
  /** Those that have no verdict, and have not been to a checker in this review. */
  readonly #waiting = new Set<StoredFinding>();
  /** Those that checkers are told of, but that are neither listed nor stored until a finder claims them. */
  readonly #unlisted = new Set<StoredFinding>();

  /** `roots` are the absolute folders by which an agent may know the workspace. */
  constructor(change: Change, roots: readonly string[]) {
    this.anchors = new Anchors(change, roots);
    this.#change = change;
  }

  /** Anchors what a finder reported. Gives the ids of the claims that were not known. */
  async add(items: readonly FinderItem[]): Promise<string[]> {
    const ids: string[] = [];
    for (const [index, item] of items.entries()) {
      if ((index + 1) % CLAIMS_PER_TURN === 0) await setImmediate();
      const evidence = item.evidence?.trim() || undefined;
      const words = item.claim.trim() || evidence || "(The finder gave no claim.)";
      const claim = { ...(await this.anchors.anchor(item)), claim: words, evidence };
      const severity = readSeverity(item.severity ?? undefined);
      const same = this.get(this.#idByKey.get(keyOf(claim)));
      if (same) this.#repeat(same, severity);
      else {
        const id = newId(claim, (one) => this.#byId.has(one));
        this.put({ ...claim, id, severity, list: "unchecked", isNew: true, duplicates: [] });
        ids.push(id);
      }
    }
    return ids;
  }

  /** Takes over the findings of an earlier review. It comes before any `add`. */
  async restore(stored: readonly StoredFinding[], restoring: Restoring): Promise<void> {
    const { hasChanged, isResume = false } = restoring;
    const renamed = new Map(this.#change.files.map(({ oldPath, path }) => [oldPath, path]));
    const follow = async <Kept extends RatedClaim>(claim: Kept): Promise<Kept> => ({
      ...claim,
      ...(await this.anchors.follow(claim, renamed)),
    });
    for (const earlier of stored) {
      const finding = await follow(earlier);
      finding.duplicates = await Promise.all(earlier.duplicates.map(follow));
      finding.isNew = isResume && earlier.isNew;
      if (hasNoVerdict(finding) && !finding.pending) finding.reason = undefined;
      this.put(finding);
      if (!hasChanged(earlier)) continue;
      finding.proof &&= { ...finding.proof, isOutdated: true };
      if (finding.list === "confirmed" || finding.list === "older") finding.wasConfirmed = true;
      if (!isOpen(finding.list)) finding.isStale = true;
      else if (finding.proof ?? finding.pending)
        this.#awaitRun(finding, { ...finding.pending, isCarried: true });
      else this.reopen(finding);
    }
  }

  /** The finding that has this claim, as its own or as a duplicate. */
  get(id: string | undefined): StoredFinding | undefined {
    return id === undefined ? undefined : this.#byId.get(id);
  }

  /** How many of these claims no checker has taken for a duplicate. */
  countOriginals(ids: readonly string[]): number {
    return ids.filter((id) => this.get(id)?.id === id).length;
  }

  /** The findings in these files, or all. The most severe come first, and then they go by place. */
  known(paths?: readonly string[]): ReviewFinding[] {
    const files = paths && new Set<string | undefined>(paths);
    return inOrder(this.all().filter(({ file }) => files?.has(file) ?? true));
  }

  all(): StoredFinding[] {
    return [...this.#all];
  }

  waiting(): StoredFinding[] {
    return [...this.#waiting].filter(({ dismissal }) => !dismissal);
  }

  /** How many findings have no verdict, so that another checker could get further. */
  get unjudged(): number {
    return this.all().filter((one) => hasNoVerdict(one) && !one.dismissal).length;
  }

  /** Takes a finding out of the line for a checker. Says whether it was in it. */
  take(finding: StoredFinding): boolean {
    if (!this.#waiting.delete(finding)) return false;
    finding.reason = undefined;
    return true;
  }

  /** Says why a finding has no verdict, if it has none. */
  explain(finding: StoredFinding, reason: string): void {
    if (hasNoVerdict(finding)) finding.reason = reason;
  }

  judge(finding: StoredFinding, { list, severity, check, offer, noProof }: Judgement): void {
    const { raisedTo, wasConfirmed } = finding;
    finding.list = list === "refuted" && wasConfirmed ? "fixed" : list;
    finding.severity = severity ?? finding.severity;
    finding.check = check;
    finding.reason = list === "unchecked" ? "not settled" : undefined;
    finding.noProof = noProof;
    finding.raisedTo = undefined;
    if (list === "refuted") finding.proof = undefined;
    if (offer) this.#awaitRun(finding, { offer });
    this.#raise(finding, raisedTo);
  }

  settle(finding: StoredFinding, settlement: Settlement): void {
    Object.assign(finding, { pending: undefined, reason: undefined }, settlement);
  }

  /** Puts a finding in the line for a checker again. Its proof is kept for a later run, unless that has passed. */
  reopen(finding: StoredFinding): void {
    // What its finders claimed has been weighed once, and must not raise it again.
    if (!finding.pending) finding.severity = severityOf(finding);
    for (const duplicate of finding.duplicates) duplicate.severity = finding.severity;
    const proof = finding.list === "fixed" ? undefined : finding.proof;
    Object.assign(finding, NO_PROOF, { list: "unchecked", proof });
    finding.check = finding.reason = finding.isStale = undefined;
    this.#waiting.add(finding);
  }

  /** The finding keeps its own list and verdict, which count again without the dismissal. */
  dismiss(finding: StoredFinding, { severity, reason }: { severity: Severity; reason?: string }): void {
    finding.dismissal = { reason };
    for (const claim of [finding, ...finding.duplicates]) claim.severity = severity;
  }

  /** Puts a finding under the one that it repeats. `rated` is the severity that the checker gave it. */
  merge(duplicate: StoredFinding, original: StoredFinding, rated: Severity | undefined): void {
    const { id, file, line, quote, isRemoved, droppedPlace, claim, evidence } = duplicate;
    const severity = original.dismissal ? original.severity : (rated ?? duplicate.severity);
    const own = { id, severity, file, line, quote, isRemoved, droppedPlace, claim, evidence };
    this.#all.delete(duplicate);
    this.#unlisted.delete(original);
    if (original.isStale) this.reopen(original);
    for (const one of [own, ...duplicate.duplicates]) {
      original.duplicates.push(one);
      this.#byId.set(one.id, original);
    }
    if (original.isNew && !duplicate.isNew) {
      // The person knows the problem by the id that the earlier review gave it.
      [original.id, own.id] = [own.id, original.id];
      original.isNew = false;
    }
    original.wasConfirmed ??= duplicate.wasConfirmed;
    if (original.list === "refuted" && original.wasConfirmed) original.list = "fixed";
    this.#raise(original, rated);
    this.#raise(original, duplicate.raisedTo);
  }

  lists(show?: ShowProof): Record<FindingList, ReviewFinding[]> {
    const byList = Map.groupBy(this.#listed(), listOf);
    const entries = FINDING_LISTS.map((list) => [list, inOrder(byList.get(list) ?? [], show)]);
    return Object.fromEntries(entries);
  }

  stored(): StoredFinding[] {
    return structuredClone(this.#listed().map((finding) => ({ ...finding, dismissal: undefined })));
  }

  put(finding: StoredFinding, { isListed = true } = {}): void {
    this.#all.add(finding);
    if (!isListed) this.#unlisted.add(finding);
    if (hasNoVerdict(finding) && !finding.pending) this.#waiting.add(finding);
    for (const claim of [finding, ...finding.duplicates]) {
      this.#byId.set(claim.id, finding);
      this.#idByKey.set(keyOf(claim), claim.id);
    }
  }

  #listed(): StoredFinding[] {
    return this.all().filter((one) => !this.#unlisted.has(one));
  }

  /** Another finder has made the same claim. Its severity counts only until a checker has given one. */
  #repeat(finding: StoredFinding, severity: Severity): void {
    this.#unlisted.delete(finding);
    if (finding.dismissal) return;
    if (finding.isStale) this.reopen(finding);
    if (hasNoVerdict(finding) && isMoreSevere({ severity }, finding)) finding.severity = severity;
  }

  /** A finding with no verdict keeps the rating until it has one, so that the order of the checkers does not matter. */
  #raise(finding: StoredFinding, severity: Severity | undefined): void {
    if (severity === undefined) return;
    if (hasNoVerdict(finding) && !finding.dismissal)
      finding.raisedTo = mostSevere([{ severity }, { severity: finding.raisedTo ?? severity }]).severity;
    else if (isMoreSevere({ severity }, finding)) {
      finding.severity = severity;
      if (!isOpen(listOf(finding))) this.reopen(finding);
      finding.dismissal = undefined;
    }
  }

  #awaitRun(finding: StoredFinding, pending: Pending): void {
    finding.pending = finding.list === "older" ? { ...pending, isOlder: true } : pending;
    finding.list = "unchecked";
    finding.reason = "proof not run";
    finding.noProof = finding.attempt = undefined;
    this.#waiting.delete(finding);
  }
}

function inOrder(findings: readonly StoredFinding[], show?: ShowProof): ReviewFinding[] {
  return bySeverity(findings.toSorted(byPlace).map((finding) => toReviewFinding(finding, show)));
}
