/** The receipt of a fix: what code has checked, a row for each problem, and the step that follows. */
import { type ReactNode, useState } from "react";
import { FIX_LISTS, type FixTally, type PatchRow, type RunRow, WHOLE_FIX } from "../../host/protocol.ts";
import { useAnswer } from "../ask.ts";
import { languageOf } from "../locales.ts";
import { useReviewLine } from "../review/ReviewAgain.tsx";
import { NextStep } from "../run/NextStep.tsx";
import { useKeptScroll } from "../run/place.ts";
import { LINES } from "../service.ts";
import { Icon, type IconName } from "../ui/icons.tsx";
import { moveFocus } from "../ui/keys.ts";
import { Diff, Unanswered } from "./Diff.tsx";
import { FixBody } from "./FixBody.tsx";
import { FixChecks } from "./FixChecks.tsx";
import { describePatch, type Shared } from "./Patch.tsx";

const ROWS_AT_ONCE = 50;
const STATES = { fixed: "done", unproven: "cut", failed: "failed" } as const satisfies Record<
  string,
  IconName
>;

interface Props extends Shared {
  readonly fix: FixTally;
  readonly patches: readonly PatchRow[];
}

function FixList({ fix, patches, ...shared }: Props): ReactNode {
  const { address, bookmark, t } = shared;
  const list = useKeptScroll<HTMLUListElement>(bookmark, "fix");
  const { value: rows, hasFailed } = useAnswer("fixRows", address);
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const shown = rows?.slice(0, limit) ?? [];
  const rest = (rows?.length ?? 0) - shown.length;
  const hasWhole = patches.some(({ id }) => id === WHOLE_FIX);
  const ids = [...(hasWhole ? [WHOLE_FIX] : []), ...shown.map(({ id }) => id)];
  const [focused, setFocused] = useState(bookmark.patchId);
  const current = ids.find((id) => id === focused) ?? ids[0];

  const item = (id: string, state: string | undefined, line: ReactNode, body: ReactNode): ReactNode => (
    <li key={id} className="uc-fix" data-state={state}>
      <button
        type="button"
        className="uc-button uc-fix-line"
        aria-expanded={id === bookmark.patchId}
        tabIndex={id === current ? 0 : -1}
        onClick={() => bookmark.move({ patchId: id === bookmark.patchId ? undefined : id })}
        onFocus={() => setFocused(id)}
        onKeyDown={(event) => moveFocus(event, list.current, ".uc-fix-line", ids.indexOf(id))}
      >
        <Icon name="chevron" />
        {line}
      </button>
      {id === bookmark.patchId && <div className="uc-fix-body">{body}</div>}
    </li>
  );

  return (
    <ul className="uc-fixes" aria-label={t("fix.title")} ref={list}>
      <FixChecks fix={fix} t={t} />
      {hasWhole &&
        item(
          WHOLE_FIX,
          undefined,
          <span className="uc-fix-claim">{t("fix.whole")}</span>,
          <Diff address={address} id={WHOLE_FIX} t={t} />,
        )}
      {shown.map((row) =>
        item(
          row.id,
          STATES[row.list],
          <>
            <span className="uc-fix-claim">{row.claim} </span>
            <code className="uc-fix-place">
              <bdi>{row.file && [row.file, row.line].filter(Boolean).join(":")} </bdi>
            </code>
            <span className="uc-fix-outcome">{t(`fix.${row.list}`)} </span>
            {row.reason && <span className="uc-fix-reason">{row.reason[languageOf(t)]}</span>}
          </>,
          <FixBody row={row} patch={patches.find(({ id }) => id === row.id)} {...shared} />,
        ),
      )}
      {(rows === undefined || rest > 0) && (
        <li className="uc-fix-body">
          {rows === undefined ? (
            <Unanswered hasFailed={hasFailed} t={t} />
          ) : (
            <button
              type="button"
              className="uc-button uc-link"
              onClick={() => setLimit(limit + ROWS_AT_ONCE)}
            >
              {t("fix.more", { count: Math.min(rest, ROWS_AT_ONCE) })}
            </button>
          )}
        </li>
      )}
    </ul>
  );
}

/** Apply while the judged whole is pending, and the next review once a patch is in the checkout. */
function FixStep({ address, patches, command, t }: Props): ReactNode {
  const review = useReviewLine(address);
  const patch =
    patches.find(({ id }) => id === WHOLE_FIX) ?? patches.find(({ state }) => state === "present");
  if (patch === undefined) return null;
  const { state } = patch;
  const again = { label: t("fix.again"), line: LINES.fix(), startsRun: true };
  const action = {
    pending: { label: t("patch.apply"), line: LINES.apply() },
    present: { label: t("fix.review"), line: review.line, startsRun: true },
    conflict: again,
    missing: again,
  }[state];
  return state === "pending" || state === "present" ? (
    <NextStep text={t(`fix.whole.${state}`)} actions={[action]} command={command} />
  ) : (
    <NextStep text={describePatch(patch, t)} tone="warn" actions={[action]} command={command} />
  );
}

export function Fix({ run, ...shared }: Shared & { run: RunRow }): ReactNode {
  const { bookmark, t } = shared;
  const fix = run.workflows?.flatMap(({ fixes = [] }) => fixes).at(-1);
  const lists = FIX_LISTS.filter((list) => fix?.counts[list]);
  // While the fix is at work, a problem that it has not reached counts as failed.
  if (fix === undefined || lists.length === 0 || run.endedAt === undefined) return null;
  const props = { ...shared, fix, patches: run.patches?.rows.filter(({ kind }) => kind !== "member") ?? [] };
  const isOpen = bookmark.open === "fix";
  return (
    <>
      <button
        type="button"
        className="uc-button uc-run-toggle"
        aria-expanded={isOpen}
        onClick={() => bookmark.move({ open: isOpen ? undefined : "fix" })}
      >
        <span className="uc-run-label">{t("fix.title")} </span>
        <span className="uc-facts">
          {lists.map((list) => (
            <span key={list} data-state={STATES[list]}>
              {t(`fix.count.${list}`, { count: fix.counts[list] })}{" "}
            </span>
          ))}
        </span>
        <Icon name="chevron" />
      </button>
      {isOpen && <FixList {...props} />}
      <FixStep {...props} />
    </>
  );
}
