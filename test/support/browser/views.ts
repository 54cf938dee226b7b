/** Published values for the client's unit tests. The root's session id is "root". */
import {
  type MemberRow,
  NO_TOKENS,
  totalsOf,
  type RunRow,
  type RunView,
} from "../../../src/host/protocol.ts";
import { summarize } from "../../../src/host/run/summary.ts";

export function member(path: string, rest: Partial<MemberRow> = {}): MemberRow {
  const name = `/root/${path}`;
  return {
    id: path,
    parent: "root",
    kind: "child",
    name,
    order: 0,
    state: "running",
    tokens: NO_TOKENS,
    startedAt: 0,
    ...rest,
  };
}

export function runView(members: readonly MemberRow[], run: Partial<RunRow> = {}): RunView {
  const whole = { number: 1, startedAt: 0, maxRunTokens: 1000, ...run };
  return {
    ultra: true,
    hidesWorkflow: true,
    root: "root",
    run: whole,
    members,
    totals: totalsOf(members),
    complete: summarize({ run: whole, members }).isComplete,
    leftOver: [],
  };
}
