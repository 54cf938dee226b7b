/** Published values for the client's unit tests. The root's session id is "root". */
import { type MemberRow, NO_TOKENS, type RunRow, type RunView } from "../../../src/host/protocol.ts";
import { viewOfRun } from "../../../src/host/run/view.ts";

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
  const state = { ultra: true, goal: "", briefed: false, root: "root", run: whole, members, earlier: [] };
  return { ultra: true, hidesWorkflow: true, ...viewOfRun(state) };
}
