import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { FINDING_GROUPS, type FindingSlice, isClean, MAX_FINDINGS } from "../../host/protocol.ts";
import { useAnswer } from "../ask.ts";
import { ActionButton } from "../run/NextStep.tsx";
import { useKeptScroll } from "../run/place.ts";
import { LINES } from "../service.ts";
import { Icon } from "../ui/icons.tsx";
import { moveFocus } from "../ui/keys.ts";
import { FindingItem } from "./FindingItem.tsx";
import { Pager } from "./Pager.tsx";
import { addressOf, isLive, revisionOf, type Shared } from "./shared.ts";
import { FIRST_FINDINGS, useFindings } from "./useFindings.ts";

const LINE = ".uc-finding-line";
const FOLDED = { open: undefined, group: undefined, from: undefined, finding: undefined } as const;

type Props = Shared & { readonly slice: FindingSlice };

/** A bare `fix` takes the last review's findings, so those of several reviews are named. */
function FixAll(shared: Shared): ReactNode {
  const { view, command, t } = shared;
  const isAlone = view.reviews?.length === 1;
  const { value: ids } = useAnswer("confirmedIds", isAlone ? undefined : addressOf(shared), revisionOf(view));
  if (!isAlone && (typeof ids !== "object" || ids.length === 0)) return null;
  const line = LINES.fix(typeof ids === "object" ? ids : []);
  return <ActionButton label={t("findings.fixAll")} line={line} startsRun isMain command={command} />;
}

function List({ slice: { rows, gaps }, ...shared }: Props): ReactNode {
  const { view, bookmark, t } = shared;
  const { open, group, from, finding } = bookmark;
  const list = useKeptScroll<HTMLUListElement>(bookmark, "findings");
  const [focused, setFocused] = useState(0);
  // Another list that is unfolded takes the room, but a live run always shows its worst findings.
  const count = open === "findings" ? MAX_FINDINGS : open && !isLive(view) ? 0 : FIRST_FINDINGS;
  const shown = rows.slice(0, count);
  const current = Math.min(focused, shown.length - 1);

  useLayoutEffect(() => {
    list.current?.scrollTo(0, 0);
  }, [list, group, from]);
  // A finding that is dismissed leaves the list. The focus goes to the one that takes its place.
  const lastFocus = useRef<Element>();
  useLayoutEffect(() => {
    if (lastFocus.current?.isConnected !== false) return;
    lastFocus.current = undefined;
    if (document.activeElement !== document.body) return;
    const next = list.current?.querySelectorAll<HTMLElement>(LINE)[current];
    (next ?? list.current?.previousElementSibling?.querySelector("button"))?.focus();
  });

  return (
    <ul
      className="uc-findings"
      aria-label={t(group === "gaps" ? "findings.gaps" : "findings.title")}
      ref={list}
      onFocusCapture={({ target }) => (lastFocus.current = target)}
    >
      {shown.map((row, index) => (
        <FindingItem
          key={row.key}
          row={row}
          isOpen={row.key === finding}
          line={{
            tabIndex: index === current || row.key === finding ? 0 : -1,
            // It takes the room from any other list, which would hide it when the run ends.
            onClick: () =>
              bookmark.move({
                open: open === "findings" ? open : undefined,
                finding: row.key === finding ? undefined : row.key,
              }),
            onFocus: () => setFocused(index),
            onKeyDown: (event) => moveFocus(event, list.current, LINE, index),
          }}
          {...shared}
        />
      ))}
      {gaps.slice(0, count).map((gap, index) => (
        <li key={index} className="uc-findings-note">
          {gap}
        </li>
      ))}
    </ul>
  );
}

/** The groups that are folded away, with their counts. Each takes the list's place when it is pressed. */
function Groups({ slice: { counts }, bookmark, t }: Props): ReactNode {
  const { open, group = "open", from = 0 } = bookmark;
  const isUnfolded = open === "findings";
  const others = FINDING_GROUPS.filter((name) => name !== "open" && counts[name] > 0);
  const more = counts.open - FIRST_FINDINGS;
  const hasOpen = isUnfolded ? counts.open > 0 && others.length > 0 : more > 0;
  if (others.length === 0 && counts.open <= (isUnfolded ? MAX_FINDINGS : FIRST_FINDINGS)) return null;
  return (
    <div className="uc-finding-groups">
      {[...(hasOpen ? (["open"] as const) : []), ...others].map((name) => (
        <button
          key={name}
          type="button"
          className="uc-button uc-run-filter"
          data-tone={name === "gaps" ? "warn" : undefined}
          aria-pressed={isUnfolded && name === group}
          onClick={() =>
            bookmark.move(
              isUnfolded && name === group ? FOLDED : { ...FOLDED, open: "findings", group: name },
            )
          }
        >
          {name === "open" && !isUnfolded
            ? t("findings.more", { count: more })
            : t(`group.${name}`, { count: counts[name] })}
        </button>
      ))}
      {isUnfolded && (
        <Pager from={from} total={counts[group]} onMove={(to) => bookmark.move({ from: to })} t={t} />
      )}
    </div>
  );
}

/** The findings of all of a run's reviews. Only a review that read everything can have found nothing. */
export function Findings(given: Shared): ReactNode {
  const { view, t } = given;
  const isUnfolded = given.bookmark.open === "findings";
  const bookmark = isUnfolded ? given.bookmark : { ...given.bookmark, group: undefined, from: undefined };
  const shared = { ...given, bookmark };
  const { slice, isCut } = useFindings(shared);
  const { reviews = [] } = view;

  // Dismissing the only finding of the last page leaves that page empty.
  const { group = "open", from = 0, move } = bookmark;
  const isPastEnd = from > 0 && slice !== undefined && from >= slice.counts[group];
  useLayoutEffect(() => {
    if (isPastEnd) move({ from: from - MAX_FINDINGS });
  });

  const note = isCut && <p className="uc-findings-note">{t(slice ? "findings.cut" : "review.gone")}</p>;
  if (slice === undefined) return note;
  const { counts } = slice;
  const first = FINDING_GROUPS.find((name) => counts[name] > 0);
  if (first === undefined)
    return (
      !isLive(view) && reviews.every(isClean) && <p className="uc-findings-note">{t("findings.none")}</p>
    );

  const verdicts = (["confirmed", "unchecked"] as const).filter((verdict) => counts[verdict] > 0);
  const canFix = !isLive(view) && counts.confirmed > 0 && reviews.some(({ parts }) => parts);
  return (
    <>
      <div className="uc-review-row">
        <button
          type="button"
          className="uc-button uc-run-toggle"
          aria-expanded={isUnfolded}
          onClick={() => move(isUnfolded ? FOLDED : { ...FOLDED, open: "findings", group: first })}
        >
          <span className="uc-run-label">{t("findings.title")} </span>
          <span className="uc-facts">
            {verdicts.length === 0 && <span>{t("findings.noneOpen")}</span>}
            {verdicts.map((verdict) => (
              <span key={verdict}>{t(`findings.${verdict}`, { count: counts[verdict] })} </span>
            ))}
          </span>
          <Icon name="chevron" />
        </button>
        {canFix && <FixAll {...shared} />}
      </div>
      <List slice={slice} {...shared} />
      {(isUnfolded || bookmark.open === undefined) && <Groups slice={slice} {...shared} />}
      {note}
    </>
  );
}
