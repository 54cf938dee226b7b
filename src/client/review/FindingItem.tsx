import { type ButtonHTMLAttributes, type ReactNode, useLayoutEffect, useRef } from "react";
import type { FindingBody, FindingRow } from "../../host/protocol.ts";
import type { Translate } from "../locales.ts";
import { useFocusOnReturn, useTranscript } from "../run/transcript.ts";
import { useMember } from "../run/useMembers.ts";
import { Code, Output } from "../ui/Code.tsx";
import { FindingActions } from "./FindingActions.tsx";
import { Proof } from "./Proof.tsx";
import { isLive, type Shared } from "./shared.ts";
import { useBody } from "./useFindings.ts";

const placeOf = ({ file = "", line }: FindingRow): string =>
  file && line !== undefined ? `${file}:${line}` : file;

/** Only the built-in review, which gives ids, says what a confirmation rests on. */
function markOf({ id, verdict, hasProof }: FindingRow) {
  if (id === undefined || (verdict !== "confirmed" && verdict !== "older")) return verdict;
  return hasProof ? "reproduced" : "byReading";
}

function Source({ row, body, t }: { row: FindingRow; body: FindingBody; t: Translate }): ReactNode {
  const { file = "", line = 0 } = row;
  const { quote, isRemoved } = body;
  const quoted = quote?.split("\n");
  // A script of a person's own has no excerpt, but it may quote.
  const code = body.code ?? (quoted && line > 0 && !isRemoved ? { first: line, lines: quoted } : undefined);
  const last = line + (isRemoved ? 0 : (quoted?.length ?? 1) - 1);
  return (
    <>
      {code && <Code path={file} caption={placeOf(row)} marked={[line, last]} {...code} />}
      {!code && file && <code>{placeOf(row)}</code>}
      {quote && (isRemoved || !code) && (
        <Output caption={t(isRemoved ? "finding.removed" : "finding.quote")} text={quote} />
      )}
    </>
  );
}

function Section({ title, texts }: { title: string; texts: readonly (string | undefined)[] }): ReactNode {
  if (!texts.some(Boolean)) return null;
  return (
    <div>
      <h4>{title}</h4>
      {texts.map((text, index) => (
        <p key={index}>{text}</p>
      ))}
    </div>
  );
}

function Body({ row, ...shared }: Shared & { row: FindingRow }): ReactNode {
  const { address, view, command, t } = shared;
  const { body, isCut } = useBody(shared, row);
  const checker = useMember(address, view, body?.check?.agent);
  const openChecker = useTranscript(checker, command, t);
  const link = useFocusOnReturn(checker?.id);
  const element = useRef<HTMLDivElement>(null);

  // The finding that has just been opened comes to the top of the list.
  const isLoaded = body !== undefined;
  useLayoutEffect(() => {
    const item = element.current?.parentElement;
    if (item?.contains(document.activeElement)) item.parentElement?.scrollTo(0, item.offsetTop);
  }, [isLoaded]);

  if (body === undefined) return <p className="uc-finding-body">{t("finding.loading")}</p>;
  const { claim, notes = [], evidence, check, otherClaims = [], proof, attempt, dismissedFor } = body;
  const isActionable = !isLive(view) && ["confirmed", "unchecked", "older"].includes(row.verdict);
  return (
    <div className="uc-finding-body" ref={element}>
      {claim !== row.claim && <p className="uc-finding-claim">{claim}</p>}
      {[...notes, ...(isCut ? [t("finding.cut")] : [])].map((note) => (
        <p key={note} data-tone="warn">
          {note}
        </p>
      ))}
      <Source row={row} body={body} t={t} />
      <Section title={t("finding.dismissedFor")} texts={[dismissedFor]} />
      <Section
        title={t("finding.evidence")}
        texts={[evidence || (!check?.evidence ? t("finding.noEvidence") : "")]}
      />
      <Section title={t("finding.check")} texts={[check?.evidence]} />
      <Section title={t("finding.otherClaims")} texts={otherClaims} />
      {proof && <Proof proof={proof} kind={row.verdict === "fixed" ? "passes" : "fails"} t={t} />}
      {attempt && <Proof proof={attempt} kind="attempt" t={t} />}
      {checker && openChecker && (
        <button type="button" className="uc-button uc-link" ref={link} onClick={openChecker}>
          {t("finding.checker", { name: checker.name })}
        </button>
      )}
      {isActionable && row.id !== undefined && command.writable && (
        <FindingActions id={row.id} command={command} t={t} />
      )}
    </div>
  );
}

interface Props extends Shared {
  readonly row: FindingRow;
  readonly isOpen: boolean;
  /** For the button that opens it. */
  readonly line: ButtonHTMLAttributes<HTMLButtonElement>;
}

export function FindingItem({ row, isOpen, line, ...shared }: Props): ReactNode {
  const { t } = shared;
  const { severity, verdict, claim, isNew } = row;
  const mark = markOf(row);
  const isDated = isNew !== undefined && verdict !== "fixed" && verdict !== "dismissed";
  return (
    <li className="uc-finding" data-mark={mark} data-severity={severity}>
      <button type="button" className="uc-button uc-finding-line" aria-expanded={isOpen} {...line}>
        <span className="uc-tag">{t(`severity.${severity}`)} </span>
        <span className="uc-finding-claim">{claim} </span>
        <code className="uc-finding-place">
          <bdi>{placeOf(row)} </bdi>
        </code>
        <span className="uc-finding-age" data-new={isNew}>
          {isDated && t(isNew ? "finding.new" : "finding.known")}{" "}
        </span>
        <span className="uc-finding-mark">{t(`verdict.${mark}`)}</span>
      </button>
      {isOpen && <Body row={row} {...shared} />}
    </li>
  );
}
