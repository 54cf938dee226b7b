/** Folds the level, and what the model has been told of it, from the log. */
import { shadows } from "../harness/log.ts";
import { tagOf } from "../harness/messages.ts";
import type { Projection } from "../harness/projections.ts";
import type { Agent, SessionEvent } from "../harness/types.ts";
import { recordsOf } from "../log/records.ts";
import { type Level, LEVEL_COMMAND, LEVEL_KEY, type LevelView } from "../protocol.ts";
import { levelSetBy } from "./grammar.ts";

export type ArmedLevel = Exclude<Level, "off">;
export type Banner =
  | { readonly form: "block" | "reminder"; readonly level: ArmedLevel }
  | { readonly form: "ended" | "suspended" };

export interface LevelState {
  /** Stays the same object until the level changes, so that hosts send no needless frame. */
  readonly view: LevelView;
  /** Whether a command has set the level. Until one has, a banner in the log does. */
  readonly commanded: boolean;
  /** The level that each unfinished command asks for. */
  readonly pending: Readonly<Record<string, Level>>;
  /** The level that a record has given for the running command, in place of what its line says. */
  readonly recorded?: Level;
  /** Where the current level's full block is, while the model can be taken to have it. */
  readonly blockSeq: number | null;
  /** Whether the last thing that the model was told authorises workflows. */
  readonly authorised: boolean;
  /** `/ultracode-run` has `requested` a workflow for this turn, or `/ultracode off` has `withdrawn` the leave to run one. */
  readonly thisTurn: "requested" | "withdrawn" | null;
}

/** The tag of the note that follows a line of `/ultracode-run`. In logs of 0.2 it asks the model for the workflow. */
export const REQUEST_TAG = "workflow-request";

export function tagOfBanner(banner: Banner): string {
  return "level" in banner ? `level-${banner.form}-${banner.level}` : `level-${banner.form}`;
}

const BANNERS: readonly Banner[] = [
  { form: "block", level: "high" },
  { form: "block", level: "ultra" },
  { form: "reminder", level: "high" },
  { form: "reminder", level: "ultra" },
  { form: "ended" },
  { form: "suspended" },
];

export const bannerOfTag = (tag: string | undefined): Banner | undefined =>
  BANNERS.find((banner) => tagOfBanner(banner) === tag);

function withLevel(state: LevelState, level: Level): LevelState {
  return level === state.view.level ? state : { ...state, view: { level }, blockSeq: null };
}

function withoutRecorded(state: LevelState): LevelState {
  const { recorded, ...rest } = state;
  return recorded ? rest : state;
}

function afterCommand(state: LevelState, level: Level): LevelState {
  const wasAllowed = state.view.level !== "off" || state.thisTurn !== null;
  const thisTurn = level === "off" && wasAllowed ? "withdrawn" : null;
  return { ...withLevel(state, level), commanded: true, thisTurn };
}

function afterBanner(state: LevelState, banner: Banner, seq: number): LevelState {
  if (!("level" in banner)) {
    const ended = banner.form === "ended" && !state.commanded;
    return { ...(ended ? withLevel(state, "off") : state), authorised: false, blockSeq: null };
  }
  const next = state.commanded ? state : withLevel(state, banner.level);
  // A command may have changed the level while this banner was on its way into the log.
  if (banner.form === "block" && banner.level === next.view.level)
    return { ...next, authorised: true, blockSeq: seq };
  return next.authorised ? next : { ...next, authorised: true };
}

function apply(state: LevelState, event: SessionEvent): LevelState {
  switch (event.type) {
    case "command/run": {
      if (event.data.name !== LEVEL_COMMAND) return state;
      const level = levelSetBy(event.data.args ?? "", state.view.level);
      if (level === undefined) return state;
      return { ...state, pending: { ...state.pending, [event.data.commandId]: level } };
    }
    case "command/done": {
      const rest = withoutRecorded(state);
      const { [event.data.commandId]: asked, ...pending } = state.pending;
      const level = state.recorded ?? asked;
      if (level === undefined) return state;
      return { ...(event.data.kind === "success" ? afterCommand(rest, level) : rest), pending };
    }
    case "agent/inbox/spliced": {
      const record = recordsOf(event).find((one) => one.type === "level");
      return record ? { ...state, recorded: record.level } : state;
    }
    case "user/message": {
      if (state.blockSeq !== null && shadows(event, state.blockSeq)) return { ...state, blockSeq: null };
      const tag = tagOf(event.data);
      if (tag === REQUEST_TAG) return { ...state, thisTurn: "requested" };
      const banner = bannerOfTag(tag);
      return banner ? afterBanner(state, banner, event.seq) : state;
    }
    // A turn that a crash broke off has no end in the log.
    case "turn/start":
    case "turn/end":
      return state.thisTurn === null ? state : { ...state, thisTurn: null };
    // DSH logs this when it resumes or forks a session.
    case "session/end-seed":
      return state.blockSeq === null && !state.recorded
        ? state
        : { ...withoutRecorded(state), blockSeq: null };
    default:
      return state;
  }
}

export const levelFold: Projection<LevelState> = {
  key: LEVEL_KEY,
  stateVersion: 3,
  view: ({ view }) => view,
  init: () => ({
    view: { level: "off" },
    commanded: false,
    pending: {},
    blockSeq: null,
    authorised: false,
    thisTurn: null,
  }),
  apply,
};

/** What the next opening message carries. `usable` is whether the model has the workflow tool. */
export function dueBanner(
  { view: { level }, blockSeq, authorised }: LevelState,
  usable: boolean,
): Banner | undefined {
  if (level !== "off" && usable) return { form: blockSeq === null ? "block" : "reminder", level };
  if (!authorised) return undefined;
  return { form: level === "off" ? "ended" : "suspended" };
}

/**
 * Who answers the workflow tool in the present turn: our runner, DSH's own engine, or nobody, because the level
 * was turned off after the turn began.
 */
export function workflowRunnerOf({ view, thisTurn }: LevelState): "ours" | "dsh" | "refused" {
  if (view.level !== "off" || thisTurn === "requested") return "ours";
  return thisTurn === "withdrawn" ? "refused" : "dsh";
}

export type LevelOf = (agent: Agent) => LevelState;
