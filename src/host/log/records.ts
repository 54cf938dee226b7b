/** The stored format. docs/contributing/architecture.md describes it, and test/fixtures holds logs that must keep folding. */
import { readRecords } from "../harness/internals/records.ts";
import type { SessionEvent } from "../harness/types.ts";
import { type Findings, isRecord, type Level, LEVELS, type MemberRow, type RunRow } from "../protocol.ts";

/** The tags of the notes that state and withdraw the root's role in an Ultra tree. */
export const BRIEF_TAGS = { stated: "brief", withdrawn: "brief-withdrawn" } as const;

/** A workflow agent's result, which is kept until a `handed` record says that the root has had it. */
export interface ResultRecord {
  readonly type: "result";
  readonly root: string;
  readonly name: string;
  /** The opening of the task that it answers. */
  readonly task?: string;
  /** The result is in this file of this run. */
  readonly at?: { readonly run: number; readonly file: string };
  /** The result itself, in format 1 and where its file could not be written. */
  readonly text?: string;
}

export type RunRecord =
  /** A fork keeps the mode, so this one names no root. */
  | { readonly type: "mode"; readonly ultra: boolean; readonly goal: string }
  /** A run as it stood at the time `at`, and those of its members that changed. */
  | {
      readonly type: "run";
      readonly root: string;
      readonly at?: number;
      readonly run: RunRow;
      readonly members: readonly MemberRow[];
    }
  /** What a review of the latest run found. */
  | { readonly type: "findings"; readonly root: string; readonly findings: Findings }
  /** The level that the running `/ultracode` command sets if it succeeds, where the fixed grammar does not read its line. */
  | { readonly type: "level"; readonly level: Level }
  | ResultRecord
  | { readonly type: "handed"; readonly root: string };

const isMemberRow = (row: unknown): boolean =>
  isRecord(row) && isRecord(row.tokens) && typeof row.name === "string";

function isRunRecord(value: unknown): value is RunRecord {
  if (!isRecord(value)) return false;
  if (value.type === "run")
    return isRecord(value.run) && Array.isArray(value.members) && value.members.every(isMemberRow);
  if (value.type === "findings") return isRecord(value.findings);
  if (value.type === "level") return LEVELS.some((level) => level === value.level);
  return value.type === "mode" || value.type === "result" || value.type === "handed";
}

/** The records that an event carries, less any that is damaged or of a type that this version does not know. */
export function recordsOf(event: SessionEvent): RunRecord[] {
  return readRecords(event).filter(isRunRecord);
}
