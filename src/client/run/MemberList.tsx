import { type KeyboardEvent, type ReactNode, useId, useMemo, useRef, useState } from "react";
import { charged, describeCause, isAtWork, type MemberRow, shortName } from "../../host/protocol.ts";
import { useCell } from "../cell.ts";
import { languageOf, type Translate } from "../locales.ts";
import { LINES } from "../service.ts";
import { Icon } from "../ui/icons.tsx";
import { indexAfterKey } from "../ui/keys.ts";
import type { CommandRunner } from "../useCommand.ts";
import { formatDuration, formatState, formatTokens } from "./format.ts";
import { type TreeRow, treeOf } from "./model.ts";
import { describeTokens } from "./Summary.tsx";
import { transcripts } from "./transcript.ts";

/** Deeper members share this indent, so that their names keep some room. */
const MAX_INDENT = 5;

interface Shared {
  readonly now: number;
  readonly command: CommandRunner;
  readonly t: Translate;
}

interface RowProps extends Shared, TreeRow {
  readonly tabIndex: number;
  readonly onFocus: () => void;
  readonly onKeyDown: (event: KeyboardEvent) => void;
}

function Row({ member, depth, label, now, command, t, ...focus }: RowProps): ReactNode {
  const { state, startedAt } = member;
  // "Stopped" already says that much.
  const cause = member.cause?.code === "person" ? undefined : member.cause;
  const openTranscript = useCell(transcripts);
  const opener = useRef<HTMLButtonElement>(null);
  const causeId = useId();
  const name = shortName(member.name) || t("member.unnamed");
  const openable = openTranscript !== undefined && !member.absent;
  const tool = isAtWork(state) ? member.tool : undefined;
  const tokens = formatTokens(charged(member.tokens));
  const time = startedAt === undefined ? "" : formatDuration((member.endedAt ?? now) - startedAt, t);
  const facts = [name, formatState(state, t), tool, t("run.tokens", { spent: tokens }), time].filter(Boolean);

  function open(): void {
    if (!openable) return;
    command.setError(undefined);
    openTranscript(member).catch(() => command.setError(t("member.openFailed", { name })));
  }

  function stop(): void {
    // The stop button is about to go, and would take the focus with it.
    opener.current?.focus();
    command.send(LINES.stop(member.id));
  }

  return (
    <li className="uc-member" data-state={state} aria-level={depth + 1}>
      <div className="uc-member-body" style={{ paddingInlineStart: Math.min(depth, MAX_INDENT) * 16 }}>
        <button
          ref={opener}
          type="button"
          className="uc-button uc-member-open"
          aria-label={t(openable ? "member.open" : "member.facts", { facts: facts.join(t("list.comma")) })}
          aria-describedby={cause && causeId}
          aria-disabled={!openable}
          onClick={open}
          {...focus}
        >
          <Icon name={state} />
          <span className="uc-member-name" title={name}>
            {label || name}
          </span>
          <span className="uc-member-doing">
            <span className="uc-member-state">{formatState(state, t)}</span>
            {tool && <span className="uc-member-tool">{tool}</span>}
          </span>
          <span className="uc-member-tokens" title={describeTokens(member.tokens, t)}>
            {startedAt !== undefined && tokens}
          </span>
          <span className="uc-member-time">{time}</span>
        </button>
        {cause && (
          <p id={causeId} className="uc-member-cause">
            {describeCause(cause, languageOf(t))}
          </p>
        )}
      </div>
      {isAtWork(state) && command.writable && (
        <button
          type="button"
          className="uc-button uc-icon-button uc-member-stop"
          title={t("member.stop", { name })}
          aria-label={t("member.stop", { name })}
          aria-disabled={command.pending.includes(LINES.stop(member.id))}
          onClick={stop}
          {...focus}
        >
          <Icon name="stop" />
        </button>
      )}
    </li>
  );
}

/** Only one row is in the tab order, so that a long list is no trap. The arrow keys move between rows. */
export function MemberList({ members, ...shared }: Shared & { members: readonly MemberRow[] }): ReactNode {
  const rows = useMemo(() => treeOf(members), [members]);
  const list = useRef<HTMLUListElement>(null);
  const [focusedId, setFocusedId] = useState<string>();
  const current = rows.find(({ member }) => member.id === focusedId) ?? rows[0];

  function move(event: KeyboardEvent, from: number): void {
    const to = indexAfterKey(event.key, from, rows.length);
    if (to === undefined) return;
    event.preventDefault();
    list.current?.children[to]?.querySelector("button")?.focus();
  }

  return (
    <ul ref={list} className="uc-members" aria-label={shared.t("run.members")}>
      {rows.map((row, index) => (
        <Row
          key={row.member.id}
          {...row}
          {...shared}
          tabIndex={row === current ? 0 : -1}
          onFocus={() => setFocusedId(row.member.id)}
          onKeyDown={(event) => move(event, index)}
        />
      ))}
    </ul>
  );
}
