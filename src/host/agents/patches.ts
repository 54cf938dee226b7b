/** Applies the patches of one root's runs, and keeps their rows true to the checkout, whoever has changed it. */
import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import PQueue from "p-queue";
import type { AccessProbe } from "../access/probe.ts";
import { applyPatches, checkPatches, type PatchResult } from "../git/apply.ts";
import { stampOf } from "../git/folder-files.ts";
import { encodeName } from "../git/git.ts";
import { findOverlaps } from "../git/overlap.ts";
import { topOfRepository } from "../git/paths.ts";
import { readPatch, type Section, sectionsOf } from "../git/stored-patch.ts";
import { type PatchRow, type PatchState, PLUGIN, type RunPatches } from "../protocol.ts";
import { type OfferedPatch, offeredPatches } from "../run/patches.ts";
import type { Run } from "../run/run.ts";
import { messageOf } from "../text/format.ts";
import { PATCH_STRINGS } from "../text/patches.ts";
import type { Host } from "./host.ts";
import type { Root } from "./tree-agent.ts";

const MAX_FILES = 20;
const STATES: Readonly<Record<PatchResult["result"], PatchState>> = {
  applied: "pending",
  present: "present",
  conflict: "conflict",
  missing: "missing",
  failed: "missing",
};

interface Tree {
  readonly host: Host;
  readonly root: Root;
  readonly runs: readonly Run[];
  readonly probe: AccessProbe;
}

/** What was last found out about a patch. It holds while the patch and its files are unchanged. */
interface Known {
  readonly sections: readonly Section[];
  readonly stamp: string;
  readonly result: PatchResult;
}

const stampOfPatch = (checkout: string, path: string, sections: readonly Section[]): string =>
  [
    stampOf(dirname(path), encodeName(basename(path))),
    ...sections.map(({ name }) => stampOf(checkout, name)),
  ].join();

/** Leaves no checkout with half a patch from a DSH that was killed. It never rejects. */
export async function recoverApplies(host: Host): Promise<void> {
  const { settled, errors } = await host.applies
    .recover()
    .catch((error: unknown) => ({ settled: [], errors: [error] }));
  const say = PATCH_STRINGS[host.language()];
  const lines = settled.flatMap(({ folder, isFinished, kept }) => [
    isFinished ? say.finished(folder) : say.undone(folder),
    ...kept.map(({ file, old }) => say.changedSince(file, old)),
  ]);
  // There may be no session yet, and DSH prints nothing that a plugin gives to its logger.
  for (const line of [...lines, ...errors.map((error) => say.notRecovered(messageOf(error)))])
    console.error(`${PLUGIN}: ${line}`);
}

export class Patches {
  readonly #tree: Tree;
  /** A check never sees the checkout in the middle of `apply`. */
  readonly #queue = new PQueue({ concurrency: 1 });
  /** By each patch's path. */
  readonly #known = new Map<string, Known>();

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  /** Looks at the latest run that has patches. Git is asked only about those whose files have changed. It never rejects. */
  async refresh(): Promise<void> {
    const { runs, host } = this.#tree;
    const run = runs.findLast((one) => one.row.patches ?? offeredPatches(one, runs).length > 0);
    if (run) await this.#queue.add(host.harness.contain("patches", () => this.#check(run)));
  }

  /** The folder that the run's patches belong in. */
  async checkoutOf(run: Run): Promise<string> {
    if (run.row.patches) return run.row.patches.checkout;
    const workspace = await this.#tree.probe.workspace();
    return (await topOfRepository(workspace)) ?? workspace;
  }

  /** The root is told of the results at its next step, also if that is in another process. */
  apply(run: Run, patches: readonly OfferedPatch[]): Promise<PatchResult[]> {
    return this.#queue.add(async () => {
      const paths = patches.map(({ file }) => run.folder.pathOf(file));
      const results = await applyPatches(await this.checkoutOf(run), paths, {
        applies: this.#tree.host.applies,
      });
      const news = results.flatMap(({ patch, result, files }, row) =>
        result === "applied" || result === "conflict"
          ? { name: patches[row]!.name, patch, result, files: files.slice(0, MAX_FILES) }
          : [],
      );
      const last = this.#tree.runs.at(-1)!;
      const earlier = last.row.untold?.filter(({ patch }) => !news.some((one) => one.patch === patch)) ?? [];
      if (news.length > 0) last.update({ untold: [...earlier, ...news] });
      await this.#tree.host.harness.contain("patches", () => this.#check(run))();
      return results;
    });
  }

  async #lookAt(checkout: string, paths: readonly string[]): Promise<void> {
    const changed = new Map<string, Omit<Known, "result">>();
    for (const path of paths) {
      const known = this.#known.get(path);
      const holds = known && known.stamp === stampOfPatch(checkout, path, known.sections);
      // A check that has failed is tried again, since its cause may have been a full disk.
      if (holds && known.result.result !== "failed") continue;
      const sections = await readPatch(path)
        .then(({ raw }) => sectionsOf(raw))
        .catch(() => []);
      changed.set(path, { sections, stamp: stampOfPatch(checkout, path, sections) });
    }
    for (const result of await checkPatches(checkout, [...changed.keys()]))
      this.#known.set(result.patch, { ...changed.get(result.patch)!, result });
    for (const path of this.#known.keys()) if (!paths.includes(path)) this.#known.delete(path);
  }

  async #check(run: Run): Promise<void> {
    // A change of the row would write the reports again, in a folder that the person has deleted.
    if (run.isAbridged || !existsSync(run.folder.path)) return;
    const offered = offeredPatches(run, this.#tree.runs);
    const checkout = await this.checkoutOf(run);
    await this.#lookAt(
      checkout,
      offered.map(({ file }) => run.folder.pathOf(file)),
    );
    const knownOf = ({ file }: OfferedPatch): Known => this.#known.get(run.folder.pathOf(file))!;
    const byId = new Map(offered.map((patch) => [patch.id, patch]));
    const isPresent = (patch: OfferedPatch | undefined): boolean =>
      patch !== undefined &&
      (knownOf(patch).result.result === "present" || isPresent(byId.get(patch.partOf ?? "")));
    const rows = offered.map((patch): PatchRow => {
      const { result, files } = knownOf(patch).result;
      const state = isPresent(patch) ? "present" : STATES[result];
      return { ...patch, state, ...(state === "conflict" && { conflicts: files.slice(0, MAX_FILES) }) };
    });
    const overlaps = findOverlaps(
      rows
        .filter(({ partOf, state }) => !partOf && state !== "missing")
        .map((row) => ({ id: row.id, sections: knownOf(row).sections, isPresent: isPresent(row) })),
    ).map(({ ids, files }) => ({ ids, files: files.slice(0, MAX_FILES) }));
    this.#record(run, rows.length > 0 ? { checkout, rows, overlaps } : undefined);
  }

  #record(run: Run, patches: RunPatches | undefined): void {
    const before = run.row.patches;
    if (isDeepStrictEqual(before, patches)) return;
    const seen = new Set(before?.rows.map(({ file }) => file));
    const overlapping = new Set(patches?.overlaps.flatMap(({ ids }) => ids));
    const needsMerge = ({ id, kind, file, state }: PatchRow): boolean =>
      kind === "member" && !seen.has(file) && (state === "conflict" || overlapping.has(id));
    if (patches?.rows.some(needsMerge)) this.#tree.root.addNote("patchesToMerge");
    run.update({ patches });
    run.report.flush();
  }
}
