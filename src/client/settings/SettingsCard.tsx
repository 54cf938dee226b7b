/** The folding card that holds the form in DSH 0.1.0's list of plugins. */
import { type ReactNode, useState } from "react";
import type { Translate } from "../locales.ts";
import { Icon } from "../ui/icons.tsx";
import { type Editor, useForm } from "./editor.ts";
import { SettingsForm } from "./SettingsForm.tsx";

export function SettingsCard({ editor, t }: { editor: Editor; t: Translate }): ReactNode {
  const form = useForm(editor, t);
  const isDirty = form !== undefined && (form.changes.length > 0 || form.isInvalid);
  const [open, setOpen] = useState(isDirty || form?.blocksRuns === true);
  if (!form) return null;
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
        {isDirty && <span className="uc-badge">{t("settings.unsaved")}</span>}
        <Icon name="chevron" />
      </button>
      {open && <SettingsForm editor={editor} t={t} />}
    </li>
  );
}
