import { type ReactNode, useMemo } from "react";
import type { RunAddress, RunRow } from "../../host/protocol.ts";
import type { Translate } from "../locales.ts";
import { MemberPatch } from "../patches/Patch.tsx";
import { moveFocus } from "../ui/keys.ts";
import type { CommandRunner } from "../useCommand.ts";
import { groupsOf } from "./groups.ts";
import { MemberItem } from "./MemberItem.tsx";
import { FILTERS } from "./model.ts";
import { type Bookmark, useKeptScroll } from "./place.ts";
import type { Listed } from "./useMembers.ts";
import { useSteadyRanks } from "./useSteadyRanks.ts";

interface Props extends Listed {
  readonly address: RunAddress;
  readonly run: RunRow;
  readonly bookmark: Bookmark;
  readonly now: number;
  readonly command: CommandRunner;
  readonly t: Translate;
  /** Follows the last row. */
  readonly children: ReactNode;
}

/** Only one row is in the tab order, so that a long list is no trap. The arrow keys move between rows. */
export function MemberList({
  members,
  isLoading,
  address,
  run,
  bookmark,
  children,
  ...shared
}: Props): ReactNode {
  const { workflows, patches, endedAt } = run;
  const { filter, memberId, move } = bookmark;
  // The place that was kept may be among the rows that have yet to come.
  const list = useKeptScroll<HTMLDivElement>(bookmark, isLoading ? "agents" : `agents/${filter}`);
  const { rank, ...aiming } = useSteadyRanks(members);
  const groups = useMemo(() => {
    const listed = members.filter(({ state }) => FILTERS[filter](state));
    return groupsOf(listed, workflows ?? [], rank);
  }, [members, workflows, filter, rank]);
  const rows = groups.flatMap((group) => group.rows);
  const current = rows.find(({ member }) => member.id === memberId) ?? rows[0];

  return (
    <div className="uc-members" ref={list} onWheel={() => move({})} {...aiming}>
      {groups.map((group) => {
        const title = group.title || (groups.length > 1 ? shared.t("run.members.other") : "");
        return (
          <div key={group.key}>
            {title && <h4 className="uc-phase">{title}</h4>}
            <ul aria-label={title || shared.t("run.members")}>
              {group.rows.map((row) => (
                <MemberItem
                  key={row.member.id}
                  {...row}
                  {...shared}
                  tabIndex={row === current ? 0 : -1}
                  onFocus={() => move({ memberId: row.member.id })}
                  onKeyDown={(event) => moveFocus(event, list.current, ".uc-member-open", rows.indexOf(row))}
                >
                  <MemberPatch
                    memberId={row.member.id}
                    patches={patches}
                    hasEnded={endedAt !== undefined}
                    tabIndex={row === current ? 0 : -1}
                    address={address}
                    bookmark={bookmark}
                    {...shared}
                  />
                </MemberItem>
              ))}
            </ul>
          </div>
        );
      })}
      {children}
    </div>
  );
}
