import type { ReactNode } from "react";
import { MAX_FINDINGS } from "../../host/protocol.ts";
import type { Translate } from "../locales.ts";
import { Icon } from "../ui/icons.tsx";

interface Props {
  readonly from: number;
  readonly total: number;
  readonly onMove: (from: number) => void;
  readonly t: Translate;
}

/** Turns the pages of a long list. Its menu goes straight to any of them. */
export function Pager({ from, total, onMove, t }: Props): ReactNode {
  if (total <= MAX_FINDINGS) return null;
  const starts = Array.from({ length: Math.ceil(total / MAX_FINDINGS) }, (_, page) => page * MAX_FINDINGS);
  const turn = (way: "previous" | "next", to: number): ReactNode => (
    <button
      type="button"
      className="uc-button uc-icon-button"
      data-way={way}
      aria-label={t(`pager.${way}`)}
      aria-disabled={!starts.includes(to)}
      onClick={() => starts.includes(to) && onMove(to)}
    >
      <Icon name="chevron" />
    </button>
  );
  return (
    <div className="uc-pager">
      {turn("previous", from - MAX_FINDINGS)}
      <select
        className="uc-button"
        aria-label={t("pager.label")}
        value={from}
        onChange={({ target }) => onMove(Number(target.value))}
      >
        {starts.map((start) => (
          <option key={start} value={start}>
            {t("pager.range", { first: start + 1, last: Math.min(start + MAX_FINDINGS, total), total })}
          </option>
        ))}
      </select>
      {turn("next", from + MAX_FINDINGS)}
    </div>
  );
}
