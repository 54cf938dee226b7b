import type { ReactNode } from "react";
import {
  addTokens,
  charged,
  type Cost,
  formatMoney,
  type Money,
  NO_TOKENS,
  type RunRow,
  type Tokens,
  type Totals,
} from "../../host/protocol.ts";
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
  const counts = countsOf(totals);
  return (
    <span className="uc-facts">
      {counts.length === 0 && <span>{t("run.noAgents")}</span>}
      {counts.map(([state, count]) => (
        <span key={state} data-state={state}>
          {formatCount(state, count, t)}{" "}
        </span>
      ))}
    </span>
  );
}

/** A model with no price adds nothing to the amount, which is then only a lower bound. */
function describeCost(cost: Cost, { maxRunCost }: RunRow, t: Translate): string {
  const priced = cost.models.every(({ amount }) => amount !== undefined);
  const spent = `${priced ? "≈" : "≥"}${formatMoney(cost)}`;
  return maxRunCost?.amount ? t("run.cost.of", { spent, limit: formatMoney(maxRunCost) }) : spent;
}

/** The share of whichever limit is nearer, money or tokens. A run with neither limit has none. */
function shareSpent({ cost, maxRunCost, maxRunTokens }: RunRow, tokens: Tokens): number | undefined {
  const shares = [
    ...(cost && maxRunCost?.amount ? [cost.counted / maxRunCost.amount] : []),
    ...(maxRunTokens > 0 ? [charged(tokens) / maxRunTokens] : []),
  ];
  return shares.length === 0 ? undefined : Math.min(1, Math.max(...shares));
}

interface Props {
  readonly run: RunRow;
  /** The members' tokens. The run's cost also has the root's. */
  readonly tokens: Tokens;
  readonly t: Translate;
}

/** Money against its limit, with tokens and time behind it. */
export function Usage({
  run,
  tokens,
  taskCost,
  now,
  t,
}: Props & { taskCost?: Money; now: number }): ReactNode {
  const { cost } = run;
  const share = shareSpent(run, tokens);
  const level = share === 1 ? "spent" : (share ?? 0) >= NEARLY_SPENT ? "low" : "ample";
  const all = cost?.models.reduce((sum, model) => addTokens(sum, model.tokens), NO_TOKENS) ?? tokens;
  const cached = cacheShare(all);

  return (
    <div className="uc-run-usage">
      {cost && (
        <span className="uc-run-cost" title={t("run.cost.hint")}>
          {describeCost(cost, run, t)}{" "}
        </span>
      )}
      {share !== undefined && (
        <progress className="uc-bar" data-level={level} value={share} aria-label={t("run.allowance")} />
      )}
      <span className="uc-facts">
        {taskCost && (
          <span title={t("run.cost.task.hint")}>{t("run.cost.task", { spent: formatMoney(taskCost) })} </span>
        )}
        <span title={describeTokens(all, t)}>
          {t("run.tokens", { spent: formatTokens(charged(all) + all.cached) })}{" "}
        </span>
        {cached !== undefined && (
          <span className="uc-run-cached">{t("run.cache", { percent: cached })} </span>
        )}
        <span>{formatDuration(now - run.startedAt, t)}</span>
      </span>
    </div>
  );
}

/** What the sum is made of: each model's share, and the members' tokens against their own allowance. */
export function Breakdown({ run: { cost, maxRunTokens }, tokens, t }: Props): ReactNode {
  const amounts = { spent: formatTokens(charged(tokens)), limit: formatTokens(maxRunTokens) };
  return (
    <ul className="uc-run-parts">
      {cost?.models.map(({ model, amount, tokens: used }) => {
        const price =
          amount === undefined ? t("run.cost.unpriced") : formatMoney({ amount, currency: cost.currency });
        return <li key={model}>{[model, price, describeTokens(used, t)].join(" · ")}</li>;
      })}
      {cost === undefined && <li>{describeTokens(tokens, t)}</li>}
      {maxRunTokens > 0 && <li title={t("run.tokens.hint")}>{t("run.tokens.of", amounts)}</li>}
    </ul>
  );
}
