import type { ReactNode } from "react";
import type { FixTally } from "../../host/protocol.ts";
import type { Translate } from "../locales.ts";
import { Icon } from "../ui/icons.tsx";

function Check({ holds, text, code }: { holds: boolean; text: string; code?: string }): ReactNode {
  return (
    <li className="uc-notice" data-tone={holds ? undefined : "warn"} data-state={holds ? "done" : undefined}>
      <Icon name={holds ? "done" : "cut"} />
      <p className="uc-notice-why">
        {text}
        {code && <code>{code}</code>}
      </p>
    </li>
  );
}

/** What code has checked of a fix's patches, and what it could not. */
export function FixChecks({ fix: { patch, patches, tests }, t }: { fix: FixTally; t: Translate }): ReactNode {
  const { result, command, ignored = [], changed, changedCount } = tests;
  const names = changed.join(t("list.names"));
  const count = changedCount - changed.length;
  // Tests that passed before any patch say nothing of a fix that has none.
  if (patch === null && patches.length === 0) return null;
  return (
    <>
      {patch !== null && <Check holds text={t("fix.proofs")} />}
      <Check
        holds={result === "passed"}
        text={t(`fix.tests.${result === "passed" && patch === null ? "judged" : result}`)}
        code={command}
      />
      {ignored.length > 0 && <Check holds={false} text={t("fix.tests.ignored")} code={ignored.join("; ")} />}
      {changedCount > 0 && (
        <Check
          holds={false}
          text={t("fix.tests.changed")}
          code={count > 0 ? t("list.more", { names, count }) : names}
        />
      )}
    </>
  );
}
