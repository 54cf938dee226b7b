/** Folds a log into the answer to the last of our commands, for the page to show. */
import type { Projection } from "../harness/projections.ts";
import type { SessionEvent } from "../harness/types.ts";
import { type Answer, ANSWER_KEY, LEVEL_COMMAND, RUN_COMMAND, ULTRA_COMMAND } from "../protocol.ts";
import { oneLine } from "../text/format.ts";

const OUR_COMMANDS: ReadonlySet<string> = new Set([LEVEL_COMMAND, ULTRA_COMMAND, RUN_COMMAND]);
/** A command that succeeded has used its words, so its line is only a heading. */
const MAX_HEADING_CHARS = 200;

export interface AnswerState {
  /** The command whose handler is at work. */
  readonly asked: Pick<Answer, "id" | "line" | "at"> | null;
  readonly answer: Answer | null;
}

const NONE: AnswerState = { asked: null, answer: null };

function apply(state: AnswerState, event: SessionEvent): AnswerState {
  switch (event.type) {
    case "command/run": {
      const { commandId: id, name, args = "" } = event.data;
      // Another command, such as the one that ends plan mode, may have mended the cause of a refusal.
      if (!OUR_COMMANDS.has(name)) return state.answer?.refused ? NONE : state;
      return { asked: { id, line: `/${name} ${args.trim()}`.trimEnd(), at: event.time }, answer: null };
    }
    case "command/done": {
      const { asked } = state;
      if (asked?.id !== event.data.commandId) return state;
      const refused = event.data.kind === "error";
      const line = refused ? asked.line : oneLine(asked.line, MAX_HEADING_CHARS);
      return { asked: null, answer: { ...asked, line, refused, text: event.data.text ?? "" } };
    }
    case "agent/inbox/spliced": {
      // The person has moved on. A task that the command itself sends comes before its answer, and so leaves it.
      const written = event.data.inserted.some(({ source }) => source.kind === "user");
      return written && state.answer ? NONE : state;
    }
    default:
      return state;
  }
}

export const answerProjection: Projection<AnswerState> = {
  key: ANSWER_KEY,
  stateVersion: 1,
  init: () => NONE,
  apply,
  view: ({ answer }) => answer,
};
