import { type ReactNode, useCallback, useState, useSyncExternalStore } from "react";
import { SETTINGS } from "../../host/protocol.ts";
import type { SettingsScope } from "../contract.ts";
import type { Translate } from "../locales.ts";
import { Icon } from "../ui/icons.tsx";
import { type Draft, type Drafts, type Field, FIELDS, isLimit, readDraft, save } from "./form.ts";
import { SettingField } from "./SettingField.tsx";

/** Our card under Settings > Plugins. Like DSH's own cards, it holds edits until Save. */
export function SettingsCard({ scope, t }: { scope: SettingsScope; t: Translate }): ReactNode {
  const subscribe = useCallback((listener: () => void) => scope.subscribe(listener), [scope]);
  const read = () => scope.getSnapshot();
  const { value, base, user, writable } = useSyncExternalStore(subscribe, read, read);
  const [open, setOpen] = useState(false);
  const [drafts, setDrafts] = useState<Drafts>({});
  const [refused, setRefused] = useState<readonly Field[]>([]);
  const [status, setStatus] = useState<"editing" | "saving" | "saved">("editing");
  if (value === undefined) return null;

  const fields = FIELDS.map((field) => {
    const draft = drafts[field];
    const edit = draft === undefined ? undefined : readDraft(field, draft, t);
    const next = edit && "value" in edit ? edit.value : undefined;
    const own = user?.[field] !== undefined;
    const fallback = String(base?.[field] ?? SETTINGS[field].default);
    return {
      field,
      /** Absent when saving would change nothing. */
      change: (next === null ? own : next !== value[field]) ? next : undefined,
      invalid: edit && "problem" in edit ? edit.problem : undefined,
      text: draft === null ? fallback : (draft ?? String(value[field] ?? fallback)),
      placeholder: isLimit(field) ? fallback : t("settings.parentModel"),
      overridden: own && next !== null,
    };
  });
  const changes = fields.flatMap(({ field, change }) =>
    change === undefined ? [] : [[field, change] as const],
  );
  const invalid = fields.some((field) => field.invalid !== undefined);
  const dirty = changes.length > 0 || invalid;
  const saving = status === "saving";
  const savable = changes.length > 0 && !invalid && !saving;

  function edit(next: Drafts): void {
    setDrafts(next);
    setRefused([]);
    setStatus("editing");
  }

  async function submit(): Promise<void> {
    setStatus("saving");
    const failed = await save(scope, changes);
    setDrafts((now) => {
      const kept = (field: Field) => failed.includes(field) || now[field] !== drafts[field];
      return Object.fromEntries(FIELDS.filter(kept).map((field) => [field, now[field]]));
    });
    setRefused(failed);
    setStatus(failed.length > 0 ? "editing" : "saved");
  }

  let note = status === "saved" ? t("settings.saved") : "";
  if (invalid || refused.length > 0) note = t("settings.correct");
  if (!writable) note = t("settings.readOnly");

  return (
    <li className="uc-card" data-open={open}>
      <button
        type="button"
        className="uc-button uc-card-head"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <span className="uc-card-text">
          <strong>Ultracode</strong>
          {t("settings.description")}
        </span>
        {dirty && <span className="uc-badge">{t("settings.unsaved")}</span>}
        <Icon name="chevron" />
      </button>
      {open && (
        <form
          className="uc-card-body"
          aria-label="Ultracode"
          onSubmit={(event) => {
            event.preventDefault();
            if (savable) void submit();
          }}
        >
          {fields.map(({ field, text, placeholder, overridden, invalid }) => (
            <SettingField
              key={field}
              {...{ field, text, placeholder, overridden, t }}
              problem={invalid ?? (refused.includes(field) ? t("settings.refused") : undefined)}
              disabled={!writable}
              onEdit={(draft: Draft) => edit({ ...drafts, [field]: draft })}
            />
          ))}
          <div className="uc-card-foot">
            <output>{note}</output>
            <button
              type="button"
              className="uc-button uc-card-discard"
              aria-disabled={!dirty || saving}
              onClick={() => saving || edit({})}
            >
              {t("settings.discard")}
            </button>
            <button type="submit" className="uc-button uc-card-save" aria-disabled={!savable}>
              {t(saving ? "settings.saving" : "settings.save")}
            </button>
          </div>
        </form>
      )}
    </li>
  );
}
