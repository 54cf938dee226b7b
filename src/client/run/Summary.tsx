import type { ReactNode } from "react";
import { charged, type RunRow, type Tokens, type Totals } from "../../host/protocol.ts";
import type { Translate } from "../locales.ts";
import { cacheShare, formatCount, formatDuration, formatTokens } from "./format.ts";
import { countsOf } from "./model.ts";

/** From this share of the allowance on, the bar is amber. */
const NEARLY_SPENT = 0.8;

export function describeTokens({ fresh, cached, output }: Tokens, t: Translate): string {
  return t("run.tokens.parts", {
    fresh: formatTokens(fresh),
    cached: formatTokens(cached),
    output: formatTokens(output),
  });
}

export function Counts({ totals, t }: { totals: Totals; t: Translate }): ReactNode {
  return (
    <span className="uc-facts">
      {countsOf(totals).map(([state, count]) => (
        <span key={state} data-state={state}>
          {formatCount(state, count, t)}{" "}
        </span>
      ))}
    </span>
  );
}

interface UsageProps {
  readonly run: RunRow;
  readonly tokens: Tokens;
  readonly now: number;
  readonly t: Translate;
}

export function Usage({ run, tokens, now, t }: UsageProps): ReactNode {
  const spent = charged(tokens);
  const limit = run.maxRunTokens;
  const amounts = { spent: formatTokens(spent), limit: formatTokens(limit) };
  const text = t(limit > 0 ? "run.tokens.of" : "run.tokens", amounts);
  const share = cacheShare(tokens);
  const level = spent >= limit ? "spent" : spent >= limit * NEARLY_SPENT ? "low" : "ample";

  return (
    <div className="uc-run-usage">
      {limit > 0 && (
        <progress
          className="uc-bar"
          data-level={level}
          max={limit}
          value={Math.min(spent, limit)}
          aria-label={t("run.allowance")}
          aria-valuetext={text}
        />
      )}
      <span className="uc-facts">
        <span title={t("run.tokens.hint")}>{text} </span>
        {share !== undefined && <span>{t("run.cache", { percent: share })} </span>}
        <span>{formatDuration((run.endedAt ?? now) - run.startedAt, t)}</span>
      </span>
    </div>
  );
}
