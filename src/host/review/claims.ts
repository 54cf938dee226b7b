/** Turns what a finder reported into a claim, whichever way the model wrote its place and severity. */
import type { Claim } from "./candidates.ts";
import type { FinderItem } from "./schemas.ts";
import { readSeverity } from "./severity.ts";

/** The patterns below take quadratic time on some texts, and they run on DSH's own thread. */
const MAX_PATH_CHARS = 1000;

function readPlace({ file, line }: FinderItem): Pick<Claim, "file" | "line"> {
  const path = (file ?? "")
    .trim()
    .slice(0, MAX_PATH_CHARS)
    .toWellFormed()
    .replace(/^[`'"]+|[`'"]+$/g, "")
    .replaceAll("\\", "/");
  // A line may come as "12-15", as "L12", or at the end of the path.
  const [, name = "", lineInPath] = /^(.*?)(?:(?::|#L)(\d+)[\d:L-]*)?$/s.exec(path) ?? [];
  const tidyName = name
    .replace(/^file:\/\//, "")
    .replace(/(^|\/)(\.\/)+/g, "$1")
    .replace(/\/+/g, "/");
  if (/^(|-|\.|n\/a|none|null|unknown|general)$/i.test(tidyName)) return { file: undefined, line: undefined };
  const number = Number(/-?\d+/.exec(String(line))?.[0] ?? lineInPath);
  return { file: tidyName, line: number > 0 ? number : undefined };
}

export function readClaim(item: FinderItem): Claim {
  const evidence = item.evidence?.trim() ?? "";
  const claim = item.claim.trim() || evidence || "(The reviewer gave no claim.)";
  const wording = claim
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/[.。]$/, "");
  return {
    ...readPlace(item),
    severity: readSeverity(item.severity),
    claim,
    evidence,
    wording,
    words: new Set(wording.match(/\p{Script=Han}|[\p{L}\p{N}_]+/gu)),
    status: "new",
  };
}
