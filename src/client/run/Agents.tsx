import type { ReactNode } from "react";
import type { RunAddress, RunRow, RunView } from "../../host/protocol.ts";
import type { Translate } from "../locales.ts";
import { Icon } from "../ui/icons.tsx";
import type { CommandRunner } from "../useCommand.ts";
import { CopyReport } from "./CopyReport.tsx";
import { MemberList } from "./MemberList.tsx";
import { countOf } from "./model.ts";
import type { Bookmark } from "./place.ts";
import { Breakdown, Counts } from "./Summary.tsx";
import { type Listed, useMembers } from "./useMembers.ts";

/** A list longer than this gets filters. */
const SHORT_LIST = 8;

interface Props {
  readonly address: RunAddress;
  readonly view: RunView;
  readonly run: RunRow;
  readonly bookmark: Bookmark;
  readonly now: number;
  readonly command: CommandRunner;
  readonly t: Translate;
}

function Filters({ view: { totals }, members, isLoading, run, bookmark, t }: Props & Listed): ReactNode {
  const total = countOf(totals, "all");
  if (total <= SHORT_LIST && bookmark.filter === "all") return null;
  const isLive = run.endedAt === undefined;
  const names = isLive ? (["all", "atWork", "unfinished"] as const) : (["all", "unfinished"] as const);
  return (
    <div className="uc-run-filters">
      {names.map((name) => (
        <button
          key={name}
          type="button"
          className="uc-button uc-run-filter"
          aria-pressed={name === bookmark.filter}
          onClick={() => bookmark.move({ filter: name })}
        >
          {t(`filter.${name}`, { count: countOf(totals, name) })}
        </button>
      ))}
      {members.length < total && !isLoading && (
        <span>{t(isLive ? "filter.listed" : "filter.unreachable", { count: members.length })}</span>
      )}
    </div>
  );
}

function List({ view, ...shared }: Props): ReactNode {
  const { address, run, t } = shared;
  const listed = useMembers(address, view);
  return (
    <>
      <MemberList {...listed} {...shared}>
        {run.endedAt !== undefined && <Breakdown run={run} tokens={view.totals.tokens} t={t} />}
      </MemberList>
      <Filters view={view} {...listed} {...shared} />
    </>
  );
}

/** The counts of a run's agents, which unfold to their rows. */
export function Agents(props: Props): ReactNode {
  const { view, run, bookmark, command, t } = props;
  const open = bookmark.open === "agents";
  const ended = run.endedAt !== undefined;
  return (
    <>
      <div className="uc-run-agents">
        <button
          type="button"
          className="uc-button uc-run-toggle"
          aria-expanded={open}
          onClick={() => bookmark.move({ open: open ? undefined : "agents" })}
        >
          <span className="uc-run-label">{t("run.members")} </span>
          <Counts totals={view.totals} t={t} />
          <Icon name="chevron" />
        </button>
        {ended && run.folder !== undefined && run.folderError === undefined && (
          <CopyReport folder={run.folder} onError={command.setError} t={t} />
        )}
      </div>
      {open && <List {...props} />}
    </>
  );
}
