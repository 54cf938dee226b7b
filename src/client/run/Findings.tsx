import { type KeyboardEvent, type ReactNode, useState } from "react";
import {
  describeCounts,
  scopeLines,
  isClean,
  type Finding,
  type MemberRow,
  type RunView,
  sortFindings,
  VERDICTS,
} from "../../host/protocol.ts";
import { languageOf, type Translate } from "../locales.ts";
import { Icon } from "../ui/icons.tsx";
import { moveFocus } from "../ui/keys.ts";
import type { CommandRunner } from "../useCommand.ts";
import { type Bookmark, useKeptScroll } from "./place.ts";
import { useTranscript } from "./transcript.ts";

/** How many findings a folded receipt shows. */
const FIRST_FINDINGS = 3;

interface Shared {
  readonly command: CommandRunner;
  readonly t: Translate;
}

interface ItemProps extends Shared {
  readonly finding: Finding;
  readonly checker: MemberRow | undefined;
  readonly open: boolean;
  readonly tabIndex: number;
  readonly onClick: () => void;
  readonly onFocus: () => void;
  readonly onKeyDown: (event: KeyboardEvent) => void;
}

function FindingItem({ finding, checker, open, command, t, ...button }: ItemProps): ReactNode {
  const { severity, verdict, file, line, claim, evidence } = finding;
  const openChecker = useTranscript(checker, command, t);
  return (
    <li className="uc-finding" data-verdict={verdict} data-severity={severity}>
      <button type="button" className="uc-button uc-finding-line" aria-expanded={open} {...button}>
        <span className="uc-tag">{t(`severity.${severity}`)} </span>
        <span className="uc-finding-claim">{claim} </span>
        <code className="uc-finding-place">
          <bdi>{file && (line === undefined ? file : `${file}:${line}`)} </bdi>
        </code>
        <span className="uc-finding-verdict">{t(`verdict.${verdict}`)}</span>
      </button>
      {open && (
        <div className="uc-finding-evidence">
          <p>{evidence || t("findings.noEvidence")}</p>
          {checker && openChecker && (
            <button type="button" className="uc-button uc-link" onClick={openChecker}>
              {t("findings.checker", { name: checker.name })}
            </button>
          )}
        </div>
      )}
    </li>
  );
}

interface Props extends Shared {
  readonly findings: NonNullable<RunView["findings"]>;
  readonly members: readonly MemberRow[];
  readonly bookmark: Bookmark;
}

/** The first few findings show without a click, and each opens to its evidence. */
function FindingList({ findings: { counts, items }, members, bookmark, ...shared }: Props): ReactNode {
  const { t } = shared;
  const list = useKeptScroll<HTMLUListElement>(bookmark, "findings");
  const [focused, setFocused] = useState(bookmark.finding ?? 0);
  const unfolded = bookmark.open === "findings";
  const total = counts.confirmed + counts.unchecked + counts.refuted;
  if (total === 0) return null;

  const shown = sortFindings(items).slice(0, unfolded ? undefined : bookmark.open ? 0 : FIRST_FINDINGS);
  return (
    <>
      <button
        type="button"
        className="uc-button uc-run-toggle"
        aria-expanded={unfolded}
        onClick={() => bookmark.move({ open: unfolded ? undefined : "findings", finding: undefined })}
      >
        <span className="uc-run-label">{t("findings.title")} </span>
        <span className="uc-facts">
          {VERDICTS.filter((verdict) => counts[verdict] > 0).map((verdict) => (
            <span key={verdict}>{t(`findings.${verdict}`, { count: counts[verdict] })} </span>
          ))}
        </span>
        <Icon name="chevron" />
      </button>
      <ul className="uc-findings" aria-label={t("findings.title")} ref={list}>
        {shown.map((finding, index) => (
          <FindingItem
            key={index}
            finding={finding}
            checker={members.find(({ id }) => id === finding.checkedBy)}
            open={index === bookmark.finding}
            tabIndex={index === Math.min(focused, shown.length - 1) ? 0 : -1}
            onClick={() => bookmark.move({ finding: index === bookmark.finding ? undefined : index })}
            onFocus={() => setFocused(index)}
            onKeyDown={(event) => moveFocus(event, list.current, ".uc-finding-line", index)}
            {...shared}
          />
        ))}
        {unfolded && total > items.length && (
          <li className="uc-findings-none">{t("findings.rest", { count: total - items.length })}</li>
        )}
      </ul>
    </>
  );
}

/** What each review read, and then the findings. Only a review that read everything can have found nothing. */
export function Findings(props: Props): ReactNode {
  const { findings, t } = props;
  const { items, reviews = [] } = findings;
  const language = languageOf(t);
  return (
    <>
      {reviews.map((review, index) => {
        const { older, dismissed, fixed } = review.counts;
        const counts = older + dismissed + fixed > 0 ? [describeCounts(review, language)] : [];
        return (
          <p key={index} className="uc-findings-scope">
            {[...scopeLines(review, language), ...counts].join(" · ")}
          </p>
        );
      })}
      {items.length === 0 && reviews.every(isClean) && (
        <p className="uc-findings-none">{t("findings.none")}</p>
      )}
      <FindingList {...props} />
    </>
  );
}
