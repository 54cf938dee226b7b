import { memo, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { Account, RunRow, RunView } from "../../host/protocol.ts";
import { useAnswer } from "../ask.ts";
import { useCell } from "../cell.ts";
import type { SlotProps } from "../contract.ts";
import type { Translate } from "../locales.ts";
import { usePage } from "../page.ts";
import { Fix } from "../patches/Fix.tsx";
import { MemberPatches } from "../patches/Patch.tsx";
import { usePublishedAnswer, usePublishedRun, useUnattended } from "../published.ts";
import { Findings } from "../review/Findings.tsx";
import { Scopes } from "../review/Scopes.tsx";
import { LINES } from "../service.ts";
import { focusComposer } from "../ui/composer.ts";
import { ErrorLine } from "../ui/Failure.tsx";
import { FanIcon, Icon } from "../ui/icons.tsx";
import { onSingleClick } from "../ui/press.ts";
import { useCommand } from "../useCommand.ts";
import { Agents } from "./Agents.tsx";
import { useReportDocked } from "./docked.ts";
import { formatCount } from "./format.ts";
import { countsOf, isBetweenRuns, isEmpty, shownRun } from "./model.ts";
import { Notices } from "./Notices.tsx";
import { useBookmark } from "./place.ts";
import { Resume } from "./Resume.tsx";
import { StopAll } from "./StopAll.tsx";
import { Usage } from "./Summary.tsx";
import { useLooks } from "./useLooks.ts";
import { useNow } from "./useNow.ts";

const ICONS = { finished: "done", stopped: "stopped", failed: "failed", unfinished: "cut" } as const;

/** The workflow at work, with the latest line that its script logged. A receipt names all of the run's workflows. */
function Workflows({ run: { workflows = [], endedAt }, t }: { run: RunRow; t: Translate }): ReactNode {
  const running = endedAt === undefined ? workflows.findLast(({ state }) => state === "running") : undefined;
  const names = new Set((running ? [running] : workflows).map(({ name }) => name));
  // The line on what was read has named the built-in review already.
  const isReview = workflows.every(({ name, reviews }) => name === "review" && reviews);
  if (isReview && !running?.log) return null;
  return (
    <p className="uc-run-log" title={running?.log}>
      <span className="uc-run-label">{t("run.workflow", { name: [...names].join(t("list.names")) })}</span>{" "}
      {running?.log}
    </p>
  );
}

interface Props {
  readonly sessionId: string;
  readonly view: RunView;
  readonly run: RunRow;
  readonly account: Account;
  readonly answerId: string | undefined;
  readonly t: Translate;
}

// The dock renders again on every keystroke in the composer.
const Panel = memo(function Panel({ sessionId, view, run, account, answerId, t }: Props): ReactNode {
  const { standing, next, taskCost } = account;
  const atWork = standing === "atWork";
  const lost = useCell(usePage().disconnected);
  const command = useCommand(sessionId, t, answerId);
  const clock = useNow(atWork && !lost);
  const now = run.endedAt ?? clock;
  const bookmark = useBookmark(sessionId, run, view);
  const panel = useRef<HTMLElement>(null);
  useReportDocked(panel, sessionId);
  const looks = useLooks(panel, !atWork);
  useAnswer("checkPatches", !atWork && run.patches ? { sessionId } : undefined, looks);
  const shared = { address: { sessionId, run: run.number }, bookmark, command, t };

  // The end of a run removes its rows and Stop all. A person who was on one of them stays in the panel.
  const focused = useRef<Element | null>(null);
  useLayoutEffect(() => {
    if (focused.current?.isConnected === false && document.activeElement === document.body) {
      panel.current?.querySelector<HTMLElement>(".uc-run-agents > button")?.focus();
    }
  }, [atWork]);

  const counts = countsOf(view.totals).map(([state, count]) => formatCount(state, count, t));
  const title = t(`run.${standing}`);

  return (
    <section
      ref={panel}
      className="uc-dock uc-run"
      data-standing={standing}
      data-lost={lost}
      aria-label={t("run.label")}
      onFocusCapture={({ target }) => (focused.current = target)}
    >
      <div className="uc-run-head">
        <h3 className="uc-run-title">
          {atWork ? <FanIcon lit={3} /> : <Icon name={ICONS[standing]} />}
          {title}
        </h3>
        <Usage run={run} taskCost={taskCost} tokens={view.totals.tokens} now={now} t={t} />
        {atWork && <StopAll command={command} t={t} />}
        {!atWork && command.writable && (
          <button
            type="button"
            className="uc-button uc-icon-button"
            title={t("run.dismiss")}
            aria-label={t("run.dismiss")}
            aria-disabled={command.pending.includes(LINES.dismiss)}
            onClick={onSingleClick(({ currentTarget }) => {
              command.send(LINES.dismiss);
              focusComposer(currentTarget);
            })}
          >
            <Icon name="close" />
          </button>
        )}
      </div>
      {/* A screen reader hears of a pause and of the end, not of every tick. */}
      <output className="uc-unseen">
        {!atWork && t("run.ended.spoken", { title, counts: counts.join(t("list.comma")) })}
        {atWork && run.pausedUntil !== undefined && t("run.paused")}
      </output>
      <Scopes view={view} {...shared} />
      <ErrorLine command={command} t={t} />
      <Notices account={account} view={view} run={run} now={now} disconnected={lost} t={t} />
      {next && <Resume view={view} next={next} looks={looks} {...shared} />}
      {(view.reviews ?? view.findings) && <Findings view={view} {...shared} />}
      <Workflows run={run} t={t} />
      <Fix run={run} {...shared} />
      {!atWork && <MemberPatches patches={run.patches} {...shared} />}
      {!isEmpty(view, run) && <Agents view={view} run={run} now={now} {...shared} />}
    </section>
  );
});

/** The live run above the composer, and its receipt afterwards. */
export function RunPanel(props: SlotProps & { t: Translate }): ReactNode {
  const { sessionId, t } = props;
  const published = usePublishedRun(props);
  const [last, setLast] = useState(published);
  const view = isBetweenRuns(last, published) ? last : published;
  if (view !== last) setLast(view);
  const answerId = usePublishedAnswer(props)?.id;
  const unattended = useUnattended(props);
  const run = shownRun(view, sessionId);
  if (view?.account === undefined || run === undefined || sessionId === undefined || unattended) return null;
  return (
    <Panel
      key={run.number}
      sessionId={sessionId}
      view={view}
      run={run}
      account={view.account}
      answerId={answerId}
      t={t}
    />
  );
}
