import type { ReactNode } from "react";
import type { Proof as Shown } from "../../host/protocol.ts";
import type { Translate } from "../locales.ts";
import { Code, Output } from "../ui/Code.tsx";

interface Props {
  readonly proof: Shown;
  /** `attempt` is a command that proved nothing. */
  readonly kind: "fails" | "passes" | "attempt";
  readonly t: Translate;
}

export function Proof({ proof: { command, output, expect, files = [] }, kind, t }: Props): ReactNode {
  return (
    <>
      <div>
        <h4>{t(kind === "attempt" ? "proof.attempt.title" : "proof.title")}</h4>
        {(kind !== "attempt" || expect) && <p>{t(`proof.${kind}`, { expect: expect ?? "" })}</p>}
      </div>
      <Output caption={`$ ${command}`} text={output} />
      {files.length > 0 && <p>{t("proof.files")}</p>}
      {files.map(({ path, text }) =>
        text === undefined ? (
          <Output key={path} caption={path} text={t("proof.noText")} />
        ) : (
          <Code key={path} path={path} first={1} lines={text.split(/\r?\n/)} />
        ),
      )}
    </>
  );
}
