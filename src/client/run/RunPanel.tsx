import { memo, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { type MemberRow, type RunRow, totalsOf } from "../../host/protocol.ts";
import type { SlotProps } from "../contract.ts";
import type { Translate } from "../locales.ts";
import { usePublishedRun, useUnattended } from "../published.ts";
import { LINES } from "../service.ts";
import { ErrorLine } from "../ui/Failure.tsx";
import { FanIcon, Icon } from "../ui/icons.tsx";
import { useCommand } from "../useCommand.ts";
import { useReportDocked } from "./docked.ts";
import { formatCount, formatDuration } from "./format.ts";
import { MemberList } from "./MemberList.tsx";
import { countsOf, type Filter, FILTERS, needsAttention, shownRun } from "./model.ts";
import { StopAll } from "./StopAll.tsx";
import { Counts, describeTokens, Usage } from "./Summary.tsx";
import { useNow } from "./useNow.ts";

/** How many failures a folded receipt names. */
const RECEIPT_ROWS = 3;
/** A list longer than this scrolls, and gets filters. */
const SHORT_LIST = 8;

interface Props {
  readonly sessionId: string;
  readonly run: RunRow;
  readonly members: readonly MemberRow[];
  readonly t: Translate;
}

function Pause({ until, now, t }: { until: number; now: number; t: Translate }): ReactNode {
  const left = Math.ceil((until - now) / 1000) * 1000;
  return (
    <p className="uc-run-pause">
      <Icon name="interrupted" />
      <span>
        {t("run.paused")} {left > 0 && t("run.resumes", { time: formatDuration(left, t) })}
      </span>
    </p>
  );
}

// The dock renders again on every keystroke in the composer.
const Panel = memo(function Panel({ sessionId, run, members, t }: Props): ReactNode {
  const atWork = run.endedAt === undefined;
  const command = useCommand(sessionId, t);
  const now = useNow(atWork);
  const panel = useRef<HTMLElement>(null);
  const toggle = useRef<HTMLButtonElement>(null);
  useReportDocked(panel, sessionId);

  // What the person chose lasts until the run starts or ends.
  const [choice, setChoice] = useState({ atWork, open: atWork, filter: "all" as Filter });
  if (choice.atWork !== atWork) setChoice({ atWork, open: atWork, filter: "all" });
  const { open, filter } = choice;

  // Folding removes the rows and Stop all. A person who was on one of them keeps their place.
  const focused = useRef<Element | null>(null);
  useLayoutEffect(() => {
    if (focused.current?.isConnected === false && document.activeElement === document.body) {
      toggle.current?.focus();
    }
  }, [atWork, open]);

  const totals = totalsOf(members);
  const failures = atWork ? [] : members.filter(needsAttention);
  const listed = open ? members.filter(FILTERS[filter]) : failures.slice(0, RECEIPT_ROWS);
  const pausedUntil = atWork ? run.pausedUntil : undefined;
  const counts = countsOf(totals).map(([state, count]) => formatCount(state, count, t));

  return (
    <section
      ref={panel}
      className="uc-run"
      data-at-work={atWork}
      aria-label={t("run.label")}
      onFocusCapture={({ target }) => (focused.current = target)}
    >
      <div className="uc-run-head">
        <button
          ref={toggle}
          type="button"
          className="uc-button uc-run-toggle"
          aria-expanded={open}
          onClick={() => setChoice({ ...choice, open: !open })}
        >
          <FanIcon lit={atWork ? 3 : 0} />
          <span className="uc-run-title">{t(atWork ? "run.atWork" : "run.ended")} </span>
          <Counts totals={totals} t={t} />
          <Icon name="chevron" />
        </button>
        <Usage run={run} tokens={totals.tokens} now={now} t={t} />
        {atWork && <StopAll command={command} t={t} />}
        {!atWork && command.writable && (
          <button
            type="button"
            className="uc-button uc-icon-button uc-run-dismiss"
            title={t("run.dismiss")}
            aria-label={t("run.dismiss")}
            aria-disabled={command.pending.includes(LINES.dismiss)}
            onClick={() => command.send(LINES.dismiss)}
          >
            <Icon name="close" />
          </button>
        )}
      </div>
      {/* A screen reader hears of a pause and of the end, not of every tick. */}
      <output className="uc-unseen">
        {!atWork && t("run.ended.spoken", { counts: counts.join(t("list.comma")) })}
        {pausedUntil !== undefined && t("run.paused")}
      </output>
      {pausedUntil !== undefined && <Pause until={pausedUntil} now={now} t={t} />}
      <ErrorLine command={command} t={t} />
      {listed.length > 0 && <MemberList members={listed} now={run.endedAt ?? now} command={command} t={t} />}
      {!open && failures.length > RECEIPT_ROWS && (
        <button
          type="button"
          className="uc-button uc-run-more"
          onClick={() => setChoice({ atWork, open: true, filter: "unfinished" })}
        >
          {t("run.more", { count: failures.length - RECEIPT_ROWS })}
        </button>
      )}
      {open && (
        <div className="uc-run-foot">
          {(members.length > SHORT_LIST || filter !== "all") &&
            (["all", "atWork", "unfinished"] as const)
              .filter((name) => atWork || name !== "atWork")
              .map((name) => (
                <button
                  key={name}
                  type="button"
                  className="uc-button uc-run-filter"
                  aria-pressed={name === filter}
                  onClick={() => setChoice({ ...choice, filter: name })}
                >
                  {t(`filter.${name}`, { count: members.filter(FILTERS[name]).length })}
                </button>
              ))}
          <span className="uc-run-parts">{describeTokens(totals.tokens, t)}</span>
        </div>
      )}
    </section>
  );
});

/** The live run above the composer, and its receipt afterwards. */
export function RunPanel(props: SlotProps & { t: Translate }): ReactNode {
  const { sessionId, t } = props;
  const view = usePublishedRun(props);
  const unattended = useUnattended(props);
  const run = shownRun(view, sessionId);
  if (view === undefined || run === undefined || sessionId === undefined || unattended) return null;
  return <Panel key={run.number} sessionId={sessionId} run={run} members={view.members} t={t} />;
}
