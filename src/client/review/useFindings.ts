/** Fetches the findings in view. If the run folder does not have them, the first ones from the log stand in. */
import { useState } from "react";
import {
  type Finding,
  type FindingBody,
  type FindingRow,
  type Findings,
  type FindingSlice,
  MAX_FINDINGS,
  sliceFindings,
} from "../../host/protocol.ts";
import { useAnswer } from "../ask.ts";
import { addressOf, isLive, revisionOf, type Shared } from "./shared.ts";

/** How many findings a folded receipt shows. */
export const FIRST_FINDINGS = 3;

const keptRows = (findings: Findings | undefined): (Finding & FindingRow)[] =>
  findings?.items.map((item, index) => ({ ...item, key: item.id ?? `kept/${index}` })) ?? [];

/** How many findings of a list the log has only counted. */
function notKept({ counts, items }: Findings, list: keyof Findings["counts"]): number {
  const kept = items.filter(({ verdict }) => verdict === list).length;
  return items.length < MAX_FINDINGS ? 0 : counts[list] - kept;
}

function keptSlice({ view, bookmark: { group = "open" } }: Shared): FindingSlice | undefined {
  const { findings, run } = view;
  if (findings === undefined) return undefined;
  const all = { rows: keptRows(findings), gaps: findings.gaps ?? [] };
  const slice = sliceFindings(all, { group, from: 0, count: MAX_FINDINGS }, run?.dismissedIds);
  const confirmed = slice.counts.confirmed + notKept(findings, "confirmed");
  const unchecked = slice.counts.unchecked + notKept(findings, "unchecked");
  return { ...slice, counts: { ...slice.counts, confirmed, unchecked } };
}

/** `isCut` says that there are more findings than can be shown. */
export function useFindings(shared: Shared): { slice: FindingSlice | undefined; isCut: boolean } {
  const { view, bookmark } = shared;
  const { group = "open", from = 0, open } = bookmark;
  // A live list is fetched again and again.
  const count = isLive(view) && open !== "findings" ? FIRST_FINDINGS : MAX_FINDINGS;
  const { value, hasFailed } = useAnswer(
    "findings",
    { ...addressOf(shared), group, from, count },
    revisionOf(view),
  );
  // The last list stays until the next has come, so that the panel does not jump.
  const [last, setLast] = useState<FindingSlice>();
  if (typeof value === "object" && value !== last) setLast(value);

  if (isLive(view) || (value !== "gone" && !hasFailed))
    return { slice: last ?? keptSlice(shared), isCut: false };
  return { slice: keptSlice(shared), isCut: (view.findings?.items.length ?? MAX_FINDINGS) >= MAX_FINDINGS };
}

/** There is no body until the host has answered. */
export function useBody(shared: Shared, { key, claim }: FindingRow): { body?: FindingBody; isCut: boolean } {
  const { value, hasFailed } = useAnswer("finding", { ...addressOf(shared), key }, revisionOf(shared.view));
  if (value !== "gone" && !hasFailed) return { body: value, isCut: false };
  const kept = keptRows(shared.view.findings).find((one) => one.key === key);
  return { body: { claim, evidence: kept?.evidence ?? "", check: { agent: kept?.checkedBy } }, isCut: true };
}
