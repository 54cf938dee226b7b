import { type ReactNode, useState } from "react";
import { REPORT_FILE } from "../../host/protocol.ts";
import type { Translate } from "../locales.ts";
import { Icon } from "../ui/icons.tsx";

interface Props {
  readonly folder: string;
  readonly onError: (error: string) => void;
  readonly t: Translate;
}

export function CopyReport({ folder, onError, t }: Props): ReactNode {
  const [copied, setCopied] = useState(false);
  const path = `${folder}${folder.startsWith("/") ? "/" : "\\"}${REPORT_FILE}`;

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(path);
      setCopied(true);
    } catch {
      // A page served over plain HTTP to another machine has no clipboard.
      onError(t("report.copyFailed", { path }));
    }
  }

  return (
    <button
      type="button"
      className="uc-button uc-run-report"
      title={path}
      onClick={() => void copy()}
      onBlur={() => setCopied(false)}
    >
      <Icon name={copied ? "check" : "copy"} />
      <span aria-live="polite">{t(copied ? "report.copied" : "report.copy")}</span>
    </button>
  );
}
