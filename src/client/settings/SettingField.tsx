/** One setting in the form: its label and key, the control that suits it, and its hint or its problem. */
import { type ChangeEvent, type ReactNode, useId } from "react";
import { SETTINGS } from "../../host/protocol.ts";
import type { Translate } from "../locales.ts";
import type { ModelGroup } from "../contract.ts";
import type { Field, Typed } from "./form.ts";
import { PriceRows } from "./PriceRows.tsx";

interface Props {
  readonly field: Field;
  readonly models: readonly ModelGroup[];
  readonly onEdit: (draft: Typed | null) => void;
  readonly t: Translate;
}

function Control({ id, field, models, onEdit, t }: Props & { id: string }): ReactNode {
  const { key, typed, fallback, problem } = field;
  if (typeof typed !== "string") return <PriceRows id={id} rows={typed} onEdit={onEdit} t={t} />;
  const control = {
    id,
    className: "uc-input",
    value: typed,
    "aria-invalid": problem !== undefined,
    "aria-describedby": `${id}-note`,
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>) => onEdit(target.value),
  };
  if (key === "language") {
    return (
      <select {...control}>
        <option value="">{t("settings.followDsh")}</option>
        <option value="en">English</option>
        <option value="zh">中文</option>
        {/* A profile may spell its language another way, such as "en-GB". */}
        {!["", "en", "zh"].includes(typed) && <option>{typed}</option>}
      </select>
    );
  }
  if (key === "childModel" && models.length > 0) {
    const isListed = typed === "" || models.some((group) => group.models.some((model) => model.id === typed));
    return (
      <select {...control}>
        <option value="">{t("settings.parentModel")}</option>
        {!isListed && <option value={typed}>{t("settings.unlisted", { model: typed })}</option>}
        {models.map((group) => (
          <optgroup key={group.id} label={group.name}>
            {group.models.map((model) => (
              <option key={model.id} value={model.id}>
                {model.name}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
    );
  }
  let placeholder = typeof fallback === "string" ? fallback : "";
  if (key === "childModel") placeholder = t("settings.parentModel");
  if (key === "runsDir") placeholder = t("settings.underHome");
  return (
    <input
      {...control}
      inputMode={typeof SETTINGS[key].default === "number" ? "numeric" : "text"}
      placeholder={placeholder}
      autoComplete="off"
      spellCheck={false}
    />
  );
}

export function SettingField(props: Props): ReactNode {
  const { field, onEdit, t } = props;
  const { key, problem } = field;
  const id = useId();
  const label = t(`setting.${key}`);
  return (
    <div className="uc-field" data-field={key}>
      <div className="uc-field-head">
        <label htmlFor={id}>{label}</label>
        {field.canReset && (
          <button
            type="button"
            className="uc-button uc-settings-link uc-field-reset"
            aria-label={t("settings.reset.label", { label })}
            onClick={() => {
              onEdit(null);
              document.getElementById(id)?.focus();
            }}
          >
            {t("settings.reset")}
          </button>
        )}
      </div>
      <Control id={id} {...props} />
      <p key={problem} id={`${id}-note`} className="uc-field-note" role={problem && "alert"}>
        {problem ?? (
          <>
            {/* Receipts name a limit by this key. */}
            <code>{key}</code> · {t(`setting.${key}.hint`)}
          </>
        )}
      </p>
    </div>
  );
}
