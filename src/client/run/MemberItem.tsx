import { type KeyboardEvent, type MouseEvent, type ReactNode, useId } from "react";
import { charged, isAtWork, type MemberRow, shortName } from "../../host/protocol.ts";
import type { Translate } from "../locales.ts";
import { LINES } from "../service.ts";
import { Icon } from "../ui/icons.tsx";
import { onSingleClick } from "../ui/press.ts";
import type { CommandRunner } from "../useCommand.ts";
import { formatCause, formatDuration, formatState, formatTokens } from "./format.ts";
import type { TreeRow } from "./groups.ts";
import { describeTokens } from "./Summary.tsx";
import { useFocusOnReturn, useTranscript } from "./transcript.ts";

/** Deeper members share this indent, so that their names keep some room. */
const MAX_INDENT = 5;
const MAX_FILES = 3;

interface Props extends TreeRow {
  readonly now: number;
  readonly command: CommandRunner;
  readonly t: Translate;
  readonly tabIndex: number;
  readonly onFocus: () => void;
  readonly onKeyDown: (event: KeyboardEvent) => void;
  /** Follows the row's own button. */
  readonly children: ReactNode;
}

function describeChanges({ count, files }: NonNullable<MemberRow["changed"]>, t: Translate): string {
  const names = files.slice(0, MAX_FILES).join(t("list.names"));
  return t("member.changed", {
    files: count > MAX_FILES ? t("list.more", { names, count: count - MAX_FILES }) : names,
  });
}

/** One agent's row. It opens the agent's transcript, and its button stops that agent alone. */
export function MemberItem({ member, depth, label, now, command, t, children, ...focus }: Props): ReactNode {
  const { state, startedAt, changed, access, reused } = member;
  // "Stopped" already says that much.
  const cause = member.cause?.code === "person" ? undefined : member.cause;
  const open = useTranscript(member, command, t);
  const opener = useFocusOnReturn(member.id);
  const notesId = useId();
  const name = shortName(member.name) || t("member.unnamed");
  const tool = isAtWork(state) ? member.tool : undefined;
  const mark = reused ? "reused" : access;
  const tokens = formatTokens(charged(member.tokens) + member.tokens.cached);
  const time = startedAt === undefined ? "" : formatDuration((member.endedAt ?? now) - startedAt, t);
  const facts = [
    name,
    formatState(state, t),
    tool,
    mark && t(`mark.${mark}`),
    t("run.tokens", { spent: tokens }),
    time,
  ]
    .filter(Boolean)
    .join(t("list.comma"));

  function stop({ currentTarget }: MouseEvent): void {
    // The stop button is about to go, and would take the focus with it.
    currentTarget.parentElement?.querySelector("button")?.focus();
    command.send(LINES.stop(member.id));
  }

  return (
    <li className="uc-member" data-state={state} aria-level={depth + 1}>
      <div style={{ paddingInlineStart: Math.min(depth, MAX_INDENT) * 16 }}>
        <button
          ref={opener}
          type="button"
          className="uc-button uc-member-open"
          aria-label={t(open ? "member.open" : "member.facts", { facts })}
          aria-describedby={notesId}
          aria-disabled={!open}
          onClick={open}
          {...focus}
        >
          <Icon name={state} />
          <span className="uc-member-name" title={name}>
            {label || name}{" "}
            {mark && (
              <span className="uc-tag" title={t(`mark.${mark}.hint`)}>
                {t(`mark.${mark}`)}
              </span>
            )}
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
        <div id={notesId} className="uc-member-notes">
          {cause && <p className="uc-member-cause">{formatCause(cause, t)}</p>}
          {member.unread !== undefined && <p>{t("member.unread", { text: member.unread })}</p>}
          {changed && changed.count > 0 && (
            <p title={changed.files.join("\n")}>{describeChanges(changed, t)}</p>
          )}
        </div>
      </div>
      {isAtWork(state) && command.writable && (
        <button
          type="button"
          className="uc-button uc-icon-button uc-member-stop"
          title={t("member.stop", { name })}
          aria-label={t("member.stop", { name })}
          aria-disabled={command.pending.includes(LINES.stop(member.id))}
          onClick={onSingleClick(stop)}
          {...focus}
        >
          <Icon name="stop" />
        </button>
      )}
      {children}
    </li>
  );
}
