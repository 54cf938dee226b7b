/** The control for `prices`: a row of inputs for each model. */
import type { ReactNode } from "react";
import type { Translate } from "../locales.ts";
import { PRICE_COLUMNS, type PriceRow } from "./form.ts";

const EMPTY_ROW: PriceRow = { model: "", cached: "", fresh: "", output: "" };

interface Props {
  readonly id: string;
  readonly rows: readonly PriceRow[];
  readonly onEdit: (rows: readonly PriceRow[]) => void;
  readonly t: Translate;
}

export function PriceRows({ id, rows, onEdit, t }: Props): ReactNode {
  const type = (row: PriceRow, change: Partial<PriceRow>): void =>
    onEdit(rows.map((other) => (other === row ? { ...row, ...change } : other)));
  return (
    <>
      {rows.map((row, at) => (
        <div key={at} className="uc-price">
          {PRICE_COLUMNS.map((column) => (
            <label key={column}>
              {t(`prices.${column}`)}
              <input
                className="uc-input"
                value={row[column]}
                aria-describedby={`${id}-note`}
                autoComplete="off"
                spellCheck={false}
                onChange={({ target }) => type(row, { [column]: target.value })}
              />
            </label>
          ))}
          <button
            type="button"
            className="uc-button uc-settings-link"
            aria-label={t("settings.remove.label", { name: row.model })}
            onClick={() => {
              onEdit(rows.filter((other) => other !== row));
              document.getElementById(id)?.focus();
            }}
          >
            {t("settings.remove")}
          </button>
        </div>
      ))}
      <button
        id={id}
        type="button"
        className="uc-button uc-settings-link"
        aria-label={t("prices.add")}
        onClick={() => onEdit([...rows, { ...EMPTY_ROW }])}
      >
        {t("prices.add")}
      </button>
    </>
  );
}
