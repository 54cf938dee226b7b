/** Decides whether the work of an earlier workflow's agent still holds. */
import { existsSync, realpathSync } from "node:fs";
import { relative } from "node:path";
import { pathInside } from "../git/paths.ts";
import { ALIVE_MS, type ChangeLog, mayHaveMade } from "./changes.ts";
import { isSame } from "./fingerprint-state.ts";
import type { Change, LegacyFingerprint } from "./fingerprint.ts";
import { type Basis, type EarlierWork, entriesOf, type PastWorkflow, type SeenChange } from "./history.ts";

/** How long after its last sign of life DSH may still have been running. */
const KILL_MARGIN_MS = 2.5 * ALIVE_MS;
/** A file system's clock lags a little behind the system's. */
const CLOCK_MARGIN_MS = 20;
const NOT_RECORDED = {
  code: "unknown",
  detail: "the earlier workflow ended before it could record them",
} as const;

/** Why earlier work was not taken up. */
export type NotReused =
  /** `paths` are relative to the workspace if they are in it. The index is `.git/index`, and a ref `.git/refs/…`. */
  | { readonly code: "changed"; readonly paths: readonly string[] }
  | { readonly code: "model"; readonly was: string; readonly now: string }
  | { readonly code: "unknown"; readonly detail: string }
  /** `fresh`: the person chose to run everything again. */
  | { readonly code: "different" | "noPatch" | "fresh" };

/** Whether the changes of one file have left it other than the agent and its workflow's own calls did. */
function isOutdatedBy(changes: readonly SeenChange[], { since, until, named }: Basis): boolean {
  const { path, isIgnored } = changes[0]!;
  const from = isIgnored ? named?.[path] : since;
  if (from === undefined) return false;
  const later = changes.filter(({ scan }) => scan > from);
  let expected = later[0]?.before;
  for (const { isOwn, scan, before, after } of later) {
    // Someone's edit stays one if the agent may have read it, or if a call has written on top of it.
    if (isOwn ? !isSame(before, expected) : scan <= (until ?? Number.MAX_VALUE)) return true;
    if (isOwn) expected = after;
  }
  return !isSame(later.at(-1)?.after, expected);
}

/** Whether a call that never returned, as after a kill, was running when the change was made. */
function ownershipAfterEnd(past: PastWorkflow): (change: Change) => boolean {
  const returned = new Set(entriesOf(past, "returned").map(({ id }) => id));
  const open = entriesOf(past, "call").filter(({ call }) => !returned.has(call.id));
  const lastAlive = Math.max(entriesOf(past, "alive").at(-1)?.at ?? 0, ...open.map(({ call }) => call.at));
  return (change) =>
    change.at <= lastAlive + KILL_MARGIN_MS &&
    open.some(({ call }) => mayHaveMade(call, change) && change.at >= call.at - CLOCK_MARGIN_MS);
}

export class Validity {
  readonly #log: ChangeLog;
  readonly #root: string;
  /** For each earlier workflow, the changes from its start to the start of this one. */
  readonly #changes = new Map<PastWorkflow, SeenChange[]>();
  /** The changes of each file that anyone else has touched, while this workflow's log has that length. */
  readonly #suspects = new Map<PastWorkflow, { length: number; files: SeenChange[][] }>();
  #legacy: LegacyFingerprint | undefined;

  constructor(log: ChangeLog, root: string) {
    this.#log = log;
    this.#root = existsSync(root) ? realpathSync.native(root) : root;
  }

  /** Compares the workspace with what each of these workflows last saw. No agent may start before it has ended. */
  async prepare(work: readonly EarlierWork[]): Promise<void> {
    const log = this.#log;
    await log.watch(work.flatMap(({ kept }) => Object.keys(kept.basis?.named ?? {})));
    for (const past of new Set(work.map((each) => each.past))) {
      const [base] = entriesOf(past, "base");
      if (entriesOf(past, "files").length > 0)
        this.#legacy ??= await log.ask(() => log.thread.call("legacy"));
      const seen = entriesOf(past, "changes").flatMap(({ changes }) => changes);
      const unseen = base && (await log.ask(() => log.thread.call("since", base.packed, seen)));
      const isOwn = ownershipAfterEnd(past);
      const dated = unseen?.map((change) => ({ ...change, scan: Infinity, isOwn: isOwn(change) }));
      if (dated) this.#changes.set(past, [...seen, ...dated]);
    }
  }

  /** Undefined if the work holds for an agent that would run on `model`, as of the last scan. */
  objection(work: EarlierWork, model: string | undefined): NotReused | undefined {
    const { kept, past } = work;
    if (model !== undefined && kept.model !== undefined && model !== kept.model)
      return { code: "model", was: kept.model, now: model };
    const detail = this.#log.failure ?? entriesOf(past, "scanFailed")[0]?.detail;
    if (detail !== undefined) return { code: "unknown", detail };
    const { basis } = kept;
    const legacy = basis ? undefined : this.#legacyObjection(work);
    if (legacy) return legacy;
    if (basis && !this.#changes.has(past)) return NOT_RECORDED;
    const paths = this.#suspectsOf(past)
      .filter((changes) => isOutdatedBy(changes, basis ?? { since: 0 }))
      .map(([change]) => change!.path)
      .map((path) => (pathInside(this.#root, path) === undefined ? path : relative(this.#root, path)));
    return paths.length > 0 ? { code: "changed", paths: [...new Set(paths)].sort() } : undefined;
  }

  #legacyObjection({ kept, past }: EarlierWork): NotReused | undefined {
    const files = entriesOf(past, "files").at(-1);
    const now = this.#legacy;
    if (!files || !now || files.writes < (kept.writes ?? 0)) return NOT_RECORDED;
    const then = files.fingerprint;
    if ("unknown" in then) return { code: "unknown", detail: then.unknown };
    if (then.hash === now.hash) return undefined;
    return { code: "changed", paths: now.newest.changedAt > then.newest.changedAt ? [now.newest.path] : [] };
  }

  #suspectsOf(past: PastWorkflow): SeenChange[][] {
    const { length } = this.#log.changes;
    const known = this.#suspects.get(past);
    if (known?.length === length) return known.files;
    // To an earlier workflow's work, the calls of this one are someone else's.
    const present = this.#log.changes.map((change) => ({ ...change, scan: Infinity, isOwn: false }));
    const all = [...(this.#changes.get(past) ?? []), ...present].filter(
      ({ before, after }) => before !== after,
    );
    const byFile = Map.groupBy(all, ({ path, isIgnored }) => `${isIgnored === true} ${path}`);
    const files = [...byFile.values()].filter((changes) => changes.some(({ isOwn }) => !isOwn));
    this.#suspects.set(past, { length, files });
    return files;
  }
}
