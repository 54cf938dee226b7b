import type { ReactNode } from "react";
import type { FixRow, PatchRow } from "../../host/protocol.ts";
import { useAnswer } from "../ask.ts";
import { Output } from "../ui/Code.tsx";
import { Diff, Unanswered } from "./Diff.tsx";
import { PatchStanding, type Shared } from "./Patch.tsx";

function Command({ title, command, output }: { title: string; command: string; output?: string }): ReactNode {
  return (
    <>
      <h4>{title}</h4>
      <Output caption={`$ ${command}`} text={output} />
    </>
  );
}

interface Props extends Shared {
  readonly row: FixRow;
  readonly patch: PatchRow | undefined;
}

/** What one row of a fix opens to: the fixer's account, what code ran, and its own patch. */
export function FixBody({ row, patch, ...shared }: Props): ReactNode {
  const { address, t } = shared;
  const { value, hasFailed } = useAnswer("fixBody", { ...address, id: row.id });
  if (value === undefined) return <Unanswered hasFailed={hasFailed} t={t} />;
  const { summary, proof, command, output } = value;
  return (
    <>
      {summary && <p>{summary}</p>}
      {command ? (
        <Command title={t("fix.rejected")} command={command} output={output} />
      ) : (
        output && <p>{output}</p>
      )}
      {patch && <Diff address={address} id={patch.id} t={t} />}
      {proof && (
        <Command title={t(row.list === "fixed" && patch ? "fix.proof.passes" : "fix.proof")} {...proof} />
      )}
      {patch && <PatchStanding patch={patch} {...shared} />}
    </>
  );
}
