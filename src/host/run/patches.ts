/** Chooses the patches that a run offers, and words how they stand to the checkout. */
import {
  type FixTally,
  type Language,
  type MemberRow,
  PATCH_LABELS,
  type PatchRow,
  type PatchState,
  type RunPatches,
  type RunRow,
  shortName,
  WHOLE_FIX,
} from "../protocol.ts";
import { PATCH_STRINGS } from "../text/patches.ts";
import { listOf } from "../text/receipt.ts";
import type { RunFolder } from "./folder.ts";
import type { Summary } from "./summary.ts";

const MAX_NAMES = 10;
const MAX_FILES = 5;
const MAX_OVERLAPS = 10;

interface Run {
  readonly row: RunRow;
  readonly folder: RunFolder;
  readonly members: readonly MemberRow[];
  readonly summary: Summary;
}

export type OfferedPatch = Omit<PatchRow, "state" | "conflicts">;

/** The last fix of a run, if it had one. */
export const fixOf = ({ row }: Run): FixTally | undefined =>
  row.workflows?.flatMap(({ fixes = [] }) => fixes).at(-1);

/** A fixer's patch that the judge has rejected is not offered. */
function patchesOfFix(run: Run): OfferedPatch[] {
  const { patch: whole, patches = [] } = fixOf(run) ?? {};
  const named = (id: string, path: string) => ({ id, name: id, file: run.folder.relativePath(path) });
  const own = patches
    .filter(({ list }) => list !== "failed")
    .map(({ id, list, patch }): OfferedPatch => {
      const isInWhole = list === "fixed" && Boolean(whole);
      return { ...named(id, patch), kind: "finding", ...(isInWhole && { partOf: WHOLE_FIX }) };
    });
  return whole ? [{ ...named(WHOLE_FIX, whole), kind: "whole", isDefault: true }, ...own] : own;
}

/** The run's members, and the children that finished in the runs which it resumes. */
function membersOf(run: Run, runs: readonly Run[]): { member: MemberRow; from: Run }[] {
  const { resumes } = run.row;
  const resumed = resumes ? runs.filter(({ row }) => resumes.some((one) => one.run === row.number)) : [];
  const all = [...resumed, run];
  // This is asked at each step of the root, and a summary of a large run takes a while.
  if (!all.some(({ members }) => members.some(({ patch }) => patch))) return [];
  const latest = all.flatMap((from) =>
    from.summary.members
      .filter(({ kind }) => from === run || kind === "child")
      .map((member) => [member.id, { member, from }] as const),
  );
  return [...new Map(latest).values()];
}

/** The review of version 0.2 was a script, and its refuters left their scratch work as patches. */
const isRefuter = ({ phase, name }: MemberRow): boolean => phase === "Refute" && name.startsWith("refute ");

export function offeredPatches(run: Run, runs: readonly Run[]): OfferedPatch[] {
  const members = membersOf(run, runs).filter(({ member }) => member.patch && !isRefuter(member));
  const holders = new Map(
    members
      .filter(({ member }) => member.state === "done")
      .flatMap(({ member, from }) =>
        (member.includes ?? []).map((file) => [from.folder.pathOf(file), member.id] as const),
      ),
  );
  const own = members.map(({ member: { id, name, state, patch = "" }, from }): OfferedPatch => {
    const path = from.folder.pathOf(patch);
    const partOf = holders.get(path);
    const isDefault = state === "done" && !partOf && !fixOf(run);
    const offered = { id, name: shortName(name), file: run.folder.relativePath(path) };
    return { ...offered, kind: "member", ...(isDefault && { isDefault }), ...(partOf && { partOf }) };
  });
  return [...patchesOfFix(run), ...own];
}

export const listPatchNames = (rows: readonly { name: string }[], language: Language): string =>
  listOf(
    rows.map(({ name }) => name),
    MAX_NAMES,
    language,
  );

export const listPatchedFiles = (files: readonly string[], language: Language): string =>
  listOf(files, MAX_FILES, language);

/** For the receipt. A patch that another one holds is named only where the two differ. */
export function patchLines(patches: RunPatches | undefined, language: Language): string[] {
  if (patches === undefined) return [];
  const say = PATCH_STRINGS[language];
  const byId = new Map(patches.rows.map((row) => [row.id, row]));
  const shown = patches.rows.filter(({ partOf = "", state }) => byId.get(partOf)?.state !== state);
  const states = (Object.keys(PATCH_LABELS) as PatchState[]).flatMap((state) => {
    const rows = shown.filter((row) => row.state === state);
    return rows.length > 0 ? say.standing(PATCH_LABELS[state][language], listPatchNames(rows, language)) : [];
  });
  const overlaps = patches.overlaps.slice(0, MAX_OVERLAPS).map(({ ids, files }) => {
    const rows = ids.flatMap((id) => byId.get(id) ?? []);
    return say.overlap(listPatchNames(rows, language), listPatchedFiles(files, language));
  });
  return [...states, ...overlaps];
}

/** The command that applies what is pending, for a person. */
export function patchStep({ patches, endedAt }: RunRow, language: Language): string[] {
  const pending = patches?.rows.filter(({ state, partOf }) => state === "pending" && !partOf) ?? [];
  if (endedAt === undefined || pending.length === 0) return [];
  const say = PATCH_STRINGS[language];
  const byDefault = pending.filter(({ isDefault }) => isDefault);
  if (byDefault.length === 0) return [say.applyByName];
  return [say.applyTakes(listPatchNames(byDefault, language), byDefault.length < pending.length)];
}
