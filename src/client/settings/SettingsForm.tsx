/** The settings form: what is wrong with the saved settings, the fields by group, and a Save bar that stays in view. */
import { type ReactNode, useEffect, useState } from "react";
import type { Translate } from "../locales.ts";
import type { ModelGroup } from "../contract.ts";
import { type EditedForm, type Editor, useForm } from "./editor.ts";
import { type FieldKey, GROUPS, type Stray, type Typed } from "./form.ts";
import { SettingField } from "./SettingField.tsx";

const GROUP_NAMES = ["spending", "agents", "other"] as const;

function noteOn(form: EditedForm, t: Translate): string {
  if (!form.writable) return t("settings.readOnly");
  if (form.isInvalid || form.namesFile) return t("settings.correct");
  if (form.failed.length > 0) return t("settings.failed");
  if (form.status === "editing" && form.changes.length > 0) return t("settings.kept");
  return form.status === "saved" && !form.blocksRuns ? t("settings.saved") : "";
}

/** DSH's models. The list stays empty if DSH cannot give it, and the model is then typed by hand. */
function useModels({ listModels }: Editor): readonly ModelGroup[] {
  const [groups, setGroups] = useState<readonly ModelGroup[]>([]);
  useEffect(() => void listModels().then(setGroups, () => {}), [listModels]);
  return groups;
}

/** DSH 0.2.1 opens a plugin's page as far down as its list of plugins was scrolled, which on a phone hides the first fields. */
function showFromTop(form: HTMLElement | null): void {
  for (let above = form?.parentElement; form && above; above = above.parentElement) {
    if (form.getBoundingClientRect().top < above.getBoundingClientRect().top) above.scrollTop = 0;
  }
}

interface ProblemsProps {
  readonly strays: readonly Stray[];
  readonly badKeys: readonly FieldKey[];
  readonly onRemove: (key: string) => void;
  readonly t: Translate;
}

function Problems({ strays, badKeys, onRemove, t }: ProblemsProps): ReactNode {
  return (
    <div className="uc-settings-problems" role="alert">
      <strong>{t("settings.blocked")}</strong>
      <ul>
        {badKeys.map((key) => (
          <li key={key}>{t(`setting.${key}`)}</li>
        ))}
        {strays.map(({ text, removable }) => (
          <li key={text}>
            {text}{" "}
            {removable === undefined ? (
              t("settings.inProfile")
            ) : (
              <button
                type="button"
                className="uc-button uc-settings-link"
                aria-label={t("settings.remove.label", { name: removable })}
                onClick={() => onRemove(removable)}
              >
                {t("settings.remove")}
              </button>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function SettingsForm({ editor, t }: { editor: Editor; t: Translate }): ReactNode {
  const form = useForm(editor, t);
  const models = useModels(editor);
  if (!form) return null;
  const { fields, changes, isInvalid, failed, writable } = form;
  const isSaving = form.status === "saving";
  const canSave = changes.length > 0 && !isInvalid && !isSaving;
  const edit = (key: string, draft: Typed | null): void => editor.edit({ ...form.drafts, [key]: draft });
  const fieldsOf = (keys: readonly FieldKey[]) => fields.filter(({ key }) => keys.includes(key));

  return (
    <form
      ref={showFromTop}
      className="uc-settings"
      aria-label="Ultracode"
      onSubmit={(event) => {
        event.preventDefault();
        if (canSave) void editor.save(changes);
      }}
    >
      {form.blocksRuns && (
        <Problems strays={form.strays} badKeys={form.badKeys} onRemove={(key) => edit(key, null)} t={t} />
      )}
      {GROUP_NAMES.map((group) => (
        <fieldset key={group} className="uc-settings-group" disabled={!writable}>
          <legend>{t(`settings.group.${group}`)}</legend>
          {fieldsOf(GROUPS[group]).map((field) => (
            <SettingField
              key={field.key}
              field={
                failed.includes(field.key)
                  ? { ...field, problem: t(form.namesFile ? "settings.namesFile" : "settings.refused") }
                  : field
              }
              models={models}
              onEdit={(draft) => edit(field.key, draft)}
              t={t}
            />
          ))}
        </fieldset>
      ))}
      <div className="uc-card-foot">
        <output>{noteOn(form, t)}</output>
        <button
          type="button"
          className="uc-button uc-card-discard"
          aria-disabled={isSaving || Object.keys(form.drafts).length === 0}
          onClick={() => isSaving || editor.edit({})}
        >
          {t("settings.discard")}
        </button>
        <button type="submit" className="uc-button uc-card-save" aria-disabled={!canSave}>
          {t(isSaving ? "settings.saving" : "settings.save")}
        </button>
      </div>
    </form>
  );
}
