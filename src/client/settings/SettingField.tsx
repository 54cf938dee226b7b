import { type ChangeEvent, type ReactNode, useId } from "react";
import type { Translate } from "../locales.ts";
import { type Draft, type Field, isLimit } from "./form.ts";

interface Props {
  readonly field: Field;
  readonly text: string;
  /** What an empty field stands for. */
  readonly placeholder: string;
  readonly overridden: boolean;
  readonly problem: string | undefined;
  readonly disabled: boolean;
  readonly onEdit: (draft: Draft) => void;
  readonly t: Translate;
}

export function SettingField(props: Props): ReactNode {
  const { field, text, problem, disabled, onEdit, t } = props;
  const id = useId();
  const label = t(`setting.${field}`);
  const control = {
    id,
    className: "uc-input",
    value: text,
    disabled,
    "aria-invalid": problem !== undefined,
    "aria-describedby": `${id}-note`,
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>) => onEdit(target.value),
  };

  return (
    <div className="uc-field">
      <div className="uc-field-head">
        <label htmlFor={id}>{label}</label>
        {/* The host's notices name a limit by this key. */}
        <code>{field}</code>
        {props.overridden && (
          <button
            type="button"
            className="uc-button uc-field-reset"
            aria-label={t("settings.reset.label", { label })}
            disabled={disabled}
            onClick={() => {
              onEdit(null);
              document.getElementById(id)?.focus();
            }}
          >
            {t("settings.reset")}
          </button>
        )}
      </div>
      {field === "language" ? (
        <select {...control}>
          <option value="">{t("settings.followDsh")}</option>
          <option value="en">English</option>
          <option value="zh">中文</option>
          {/* A profile may spell its language another way, such as "en-GB". */}
          {!["", "en", "zh"].includes(text) && <option>{text}</option>}
        </select>
      ) : (
        <input
          {...control}
          inputMode={isLimit(field) ? "numeric" : "text"}
          placeholder={props.placeholder}
          autoComplete="off"
          spellCheck={false}
        />
      )}
      <p key={problem} id={`${id}-note`} className="uc-field-note" role={problem && "alert"}>
        {problem ?? t(`setting.${field}.hint`)}
      </p>
    </div>
  );
}
