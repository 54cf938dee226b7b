import { memo, type ReactNode } from "react";
import type { FileDiff, RunAddress } from "../../host/protocol.ts";
import { useAnswer } from "../ask.ts";
import type { Translate } from "../locales.ts";

const SIGNS = { added: "+", removed: "-", context: " ", hunk: "", note: "" } as const;

const File = memo(function File({ file, t }: { file: FileDiff; t: Translate }): ReactNode {
  const { path, kind, isBinary, added, removed, lines, isCut } = file;
  return (
    <figure className="uc-code uc-diff-file">
      <figcaption>
        <code>{path} </code>
        {kind !== "modified" && <span className="uc-tag">{t(`diff.${kind}`)} </span>}
        {added > 0 && <span data-kind="added">+{added} </span>}
        {removed > 0 && <span data-kind="removed">-{removed}</span>}
      </figcaption>
      {lines.map((line, index) => (
        <div key={index} className="uc-diff-line" data-kind={line.kind} data-number={line.number}>
          <span>{SIGNS[line.kind]}</span>
          <code>{line.text}</code>
        </div>
      ))}
      {(isBinary || isCut) && <p>{t(isBinary ? "diff.binary" : "diff.cut")}</p>}
    </figure>
  );
});

/** Stands in for a body that the host has not sent. */
export function Unanswered({ hasFailed, t }: { hasFailed: boolean; t: Translate }): ReactNode {
  return <output>{t(hasFailed ? "diff.failed" : "diff.loading")}</output>;
}

/** DSH's own diff block has no context lines or line numbers, and on 0.1.0 its labels are Chinese only. */
export function Diff({ address, id, t }: { address: RunAddress; id: string; t: Translate }): ReactNode {
  const { value, hasFailed } = useAnswer("diff", { ...address, id });
  if (value === undefined) return <Unanswered hasFailed={hasFailed} t={t} />;
  const { path, files, moreFiles } = value;
  return (
    <div className="uc-diff">
      {files.map((file, index) => (
        <File key={index} file={file} t={t} />
      ))}
      {moreFiles > 0 && <p>{t("diff.moreFiles", { count: moreFiles })}</p>}
      {(moreFiles > 0 || files.some(({ isCut }) => isCut)) && <p>{t("diff.whole", { path })}</p>}
    </div>
  );
}
