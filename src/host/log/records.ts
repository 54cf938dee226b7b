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

/** A run as it stood at the time `at`, and those of its members that changed. */
export interface RowsRecord {
  readonly type: "run";
  readonly root: string;
  readonly at?: number;
  readonly run: RunRow;
  readonly members: readonly MemberRow[];
}

/** Stands for a `run` record of a large run. It has only the changes since the last one, as `row-changes.ts` writes them. */
export interface ProgressRecord {
  readonly type: "progress";
  readonly root: string;
  readonly at: number;
  /** The number of the run. */
  readonly number: number;
  readonly run?: unknown;
  /** The rows that are given whole. */
  readonly members: readonly MemberRow[];
  /** The changes to other rows, by their `order`. */
  readonly changes: Readonly<Record<string, unknown>>;
}

export type RunRecord =
  /** A fork keeps the mode, so this one names no root. */
  | { readonly type: "mode"; readonly ultra: boolean; readonly goal: string }
  | RowsRecord
  | ProgressRecord
  /** What a review of the latest run found. */
  | { readonly type: "findings"; readonly root: string; readonly findings: Findings }
  /** The level that the running `/ultracode` command sets if it succeeds, where the fixed grammar does not read its line. */
  | { readonly type: "level"; readonly level: Level }
  | ResultRecord
  | { readonly type: "handed"; readonly root: string };

export const isMemberRow = (row: unknown): row is MemberRow =>
  isRecord(row) && isRecord(row.tokens) && typeof row.name === "string";

function isRunRecord(value: unknown): value is RunRecord {
  if (!isRecord(value)) return false;
  const hasRows = Array.isArray(value.members) && value.members.every(isMemberRow);
  if (value.type === "run") return hasRows && isRecord(value.run);
  if (value.type === "progress") return hasRows && isRecord(value.run ?? {}) && isRecord(value.changes);
  if (value.type === "findings") return isRecord(value.findings);
  if (value.type === "level") return LEVELS.some((level) => level === value.level);
  return value.type === "mode" || value.type === "result" || value.type === "handed";
}

/** The records that an event carries, less any that is damaged or of a type that this version does not know. */
export function recordsOf(event: SessionEvent): RunRecord[] {
  return readRecords(event).filter(isRunRecord);
}
