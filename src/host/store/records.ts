/** The stored format. docs/architecture.md describes it, and test/fixtures holds logs that must keep folding. */
import { readRecords } from "../harness/records.ts";
import type { SessionEvent } from "../harness/types.ts";
import { isRecord, type MemberRow, type RunRow } from "../protocol.ts";

/** The tags of the notes that state and withdraw the root's role in an Ultra tree. */
export const BRIEF_TAGS = { stated: "brief", withdrawn: "brief-withdrawn" } as const;

/** A workflow agent's result, which is kept until a `handed` record says that the root has had it. */
export interface ResultRecord {
  readonly type: "result";
  readonly root: string;
  readonly name: string;
  readonly text: string;
}

export type RunRecord =
  /** A fork keeps the mode, so this one names no root. */
  | { readonly type: "mode"; readonly ultra: boolean; readonly goal: string }
  /** The run as it now stands, and those of its members that changed. */
  | {
      readonly type: "run";
      readonly root: string;
      readonly run: RunRow;
      readonly members: readonly MemberRow[];
    }
  | ResultRecord
  | { readonly type: "handed"; readonly root: string };

function isRunRecord(value: unknown): value is RunRecord {
  if (!isRecord(value)) return false;
  if (value.type === "run")
    return isRecord(value.run) && Array.isArray(value.members) && value.members.every(isRecord);
  return value.type === "mode" || value.type === "result" || value.type === "handed";
}

export function recordsOf(event: SessionEvent): RunRecord[] {
  return readRecords(event).filter(isRunRecord);
}
