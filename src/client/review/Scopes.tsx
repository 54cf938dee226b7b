import { type ReactNode, useState } from "react";
import { MAX_FINDINGS, type ReviewRow, scopeLines } from "../../host/protocol.ts";
import { useAnswer } from "../ask.ts";
import { languageOf } from "../locales.ts";
import { Icon } from "../ui/icons.tsx";
import { Pager } from "./Pager.tsx";
import { ReviewAgain } from "./ReviewAgain.tsx";
import { addressOf, isLive, type Shared } from "./shared.ts";

function UnreadFiles({ index, total, ...shared }: Shared & { index: number; total: number }): ReactNode {
  const { t } = shared;
  const [from, setFrom] = useState(0);
  const asked = { ...addressOf(shared), review: index, from, count: MAX_FINDINGS };
  const { value, hasFailed } = useAnswer("unreadFiles", asked);
  if (value === "gone" || hasFailed) return <p className="uc-findings-note">{t("review.gone")}</p>;
  return (
    <>
      <ul className="uc-findings uc-files" aria-label={t("review.files")} key={from}>
        {value?.map(({ path, status, reason }, at) => (
          <li key={at} data-status={status}>
            <span className="uc-tag">{t(`review.${status}`)} </span>
            <code>{path} </code>
            <span>{reason}</span>
          </li>
        ))}
      </ul>
      <Pager from={from} total={total} onMove={setFrom} t={t} />
    </>
  );
}

function Scope({ review, index, ...shared }: Shared & { review: ReviewRow; index: number }): ReactNode {
  const { view, bookmark, t } = shared;
  const { scope, parts } = review;
  if (scope === undefined) return null;
  if (isLive(view) && parts !== undefined && parts.total > 0) {
    const key = `review.parts${parts.total === 1 ? ".one" : ""}${scope.base ? ".against" : ""}` as const;
    return (
      <p className="uc-scope-line">
        <Icon name="file" />
        <span>{t(key, { ...parts, base: scope.base ?? "" })}</span>
        <progress className="uc-bar" value={parts.read} max={parts.total} aria-hidden />
      </p>
    );
  }

  const text = <span>{scopeLines(review, languageOf(t)).join(" · ")}</span>;
  const total = isLive(view) ? 0 : scope.skipped + scope.unread;
  const isOpen = total > 0 && bookmark.open === "files" && bookmark.review === index;
  return (
    <>
      <div className="uc-review-row" data-tone={total > 0 && scope.unread > 0 ? "warn" : undefined}>
        {total === 0 ? (
          <p className="uc-scope-line">
            <Icon name="file" />
            {text}
          </p>
        ) : (
          <button
            type="button"
            className="uc-button uc-run-toggle uc-scope-line"
            aria-expanded={isOpen}
            onClick={() => bookmark.move({ open: isOpen ? undefined : "files", review: index })}
          >
            {text}
            <Icon name="chevron" />
          </button>
        )}
        {!isLive(view) && review.annex !== undefined && <ReviewAgain review={index} {...shared} />}
      </div>
      {isOpen && <UnreadFiles index={index} total={total} {...shared} />}
    </>
  );
}

/** What each review has read, and against which base. It unfolds to the files that it has not. */
export function Scopes(shared: Shared): ReactNode {
  return shared.view.reviews?.map((review, index) => (
    <Scope key={index} review={review} index={index} {...shared} />
  ));
}
