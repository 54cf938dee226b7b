/** What the views share while the plugin is loaded in a page. `apply` makes one, and every view gets it as a context. */
import { createContext, useContext } from "react";
import type { FindingGroup, Level, MemberRow } from "../host/protocol.ts";
import { HiddenAnswers } from "./answers/hidden.ts";
import { cell } from "./cell.ts";
import type { ClientContext, Commands } from "./contract.ts";
import type { CallHost } from "./host.ts";
import type { Filter } from "./run/model.ts";

/** Where the person was in a run's panel. */
export interface Place {
  /** Which list is unfolded. There is room for one. */
  readonly open: "agents" | "files" | "findings" | "fix" | undefined;
  readonly filter: Filter;
  /** The one member whose row is in the tab order. */
  readonly memberId?: string;
  /** The patch, or the row of a fix, that shows its diff. */
  readonly patchId?: string;
  /** The index of the review whose unread files are shown. */
  readonly review?: number;
  /** The findings that are shown, and the index of the first of them. */
  readonly group?: FindingGroup;
  readonly from?: number;
  /** The key of the finding that is open. */
  readonly finding?: string;
}

/** What the page remembers of a session's run. */
export interface Visit {
  readonly run: number;
  /** Absent until the person has chosen. */
  place?: Place;
  /** The page has shown the run at work. */
  wasLive: boolean;
  readonly scrollTops: Map<string, number>;
}

export class Page {
  /** Each of these is empty while DSH's page lacks the service behind it. */
  readonly commands = cell<Commands | undefined>(undefined);
  readonly callHost = cell<CallHost | undefined>(undefined);
  readonly sessions = cell<ClientContext["sessions"] | undefined>(undefined);
  readonly openTranscript = cell<((member: MemberRow) => Promise<void>) | undefined>(undefined);

  /** Whether the page has lost DSH. What it shows then is the last that it heard. */
  readonly disconnected = cell(false);
  readonly hiddenAnswers = new HiddenAnswers();
  /** Counts the times that the host may have restarted, or changed what a session offers. */
  readonly hostChanges = cell(0);
  /** The panels that are laid out, each with its session. */
  readonly docked = cell<ReadonlyMap<Element, string>>(new Map());
  /** By session. What the person chose lasts until another run starts. */
  readonly places = new Map<string, Visit>();
  /** The member whose transcript was opened by keyboard, until the focus is back on what opened it. */
  readonly visited = cell<string | undefined>(undefined);
  /** The blank session that the New Session screen showed last. */
  readonly lastBlank = cell<{ sessionId: string; level: Level } | undefined>(undefined);
}

export const PageContext = createContext<Page | undefined>(undefined);

export function usePage(): Page {
  const page = useContext(PageContext);
  if (page === undefined) throw new Error("A view was rendered without `mount`.");
  return page;
}
