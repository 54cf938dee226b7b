/** Lays the dismissals over a review's findings, after the earlier ones are restored and before any agent starts. */
import { DISMISSAL_STRINGS, DISMISSALS_FILE } from "../../text/dismissals.ts";
import type { BuiltInScope } from "../../workflow/sandbox/built-in.ts";
import type { Change } from "../change.ts";
import type { Findings } from "../findings/board.ts";
import type { StoredFinding } from "../findings/finding.ts";
import type { Earlier } from "../memory/earlier.ts";
import { type Dismissal, dismissalOf } from "./index.ts";
import { forgetDismissals, noteDismissals } from "./marker.ts";

const MAX_NAMED = 20;

function findingOf({ id, severity, file, line, quote, isRemoved, claim }: Dismissal): StoredFinding {
  return {
    id,
    severity,
    file,
    line,
    quote,
    isRemoved,
    claim,
    list: "unchecked",
    isNew: false,
    duplicates: [],
  };
}

export async function applyDismissals(
  { language, note }: Pick<BuiltInScope, "language" | "note">,
  { change, findings }: { readonly change: Change; readonly findings: Findings },
  { dismissals, plan, lost, identity, branchFolder }: Earlier,
): Promise<void> {
  const say = DISMISSAL_STRINGS[language];
  const { byId, problem } = dismissals;
  if (problem) return;
  if (lost.dismissals) return noteDismissals(branchFolder, identity.origin.id);
  await (byId?.size ? noteDismissals(branchFolder) : forgetDismissals(branchFolder));
  if (!byId) {
    // The change itself deletes the file.
    if (change.skipped.some(({ path }) => path === DISMISSALS_FILE)) note(say.missing);
    return;
  }

  const inScope = new Set<string | undefined>(change.files.map(({ path }) => path));
  const toRead = new Set<string | undefined>(plan.toRead.map(({ path }) => path));
  const remembered = findings.all();
  const lapsed: string[] = [];
  for (const entry of byId.values()) {
    const known = findings.get(entry.id);
    if (!entry.holds) {
      if (!known && toRead.has(entry.file)) findings.put(findingOf(entry));
      if (known || toRead.has(entry.file)) lapsed.push(entry.id);
    } else if (!known) {
      // This machine may know the same problem under another id, which only a checker can tell.
      const twins = remembered.filter(
        (one) => one.list === "confirmed" && one.line && one.line === entry.line && one.file === entry.file,
      );
      for (const twin of twins) findings.reopen(twin);
      findings.put(findingOf(entry), { isListed: inScope.has(entry.file) || twins.length > 0 });
    } else if (known.id === entry.id && known.file !== entry.file)
      findings.put(Object.assign(known, { file: entry.file, line: entry.line }));
  }
  for (const finding of findings.all()) {
    const entry = dismissalOf(finding, dismissals);
    if (entry) findings.dismiss(finding, entry);
  }
  if (lapsed.length > 0) note(say.lapsed(lapsed.slice(0, MAX_NAMED)));
}
