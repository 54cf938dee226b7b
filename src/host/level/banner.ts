/** Adds the banner that tells the model about the level to a step of the root. */
import { isTopLevel } from "../harness/log.ts";
import { noteMessage, tagOf } from "../harness/messages.ts";
import { findTool } from "../harness/tools.ts";
import type { PreStepDecision, UserMessage } from "../harness/types.ts";
import type { Host } from "../agents/host.ts";
import { COMMAND_STRINGS } from "../text/commands.ts";
import type { Step } from "../turn/steps.ts";
import { bannerText } from "./banner-text.ts";
import { bannerOfTag, dueBanner, type LevelOf, REQUEST_TAG, tagOfBanner } from "./fold.ts";

const opens = (message: UserMessage): boolean =>
  message.source.kind !== "tool" && tagOf(message) === undefined;

/** Puts the due banner right after the message that opens a step. Only the log records that it was given. */
export function withBanner(
  host: Host,
  levelOf: LevelOf,
  { agent, messages: claimed }: Step,
  step: PreStepDecision,
  ultraRefusesWorkflow: boolean,
): PreStepDecision {
  const opening = claimed.findLast(opens);
  if (step.kind === "reject" || opening === undefined || !isTopLevel(agent)) return step;
  const state = levelOf(agent);
  if ((state.view.level === "off" && !state.authorised) || host.whyOff("banner", agent)) return step;

  const tool = host.config().workflowToolName;
  const banner = dueBanner(state, !ultraRefusesWorkflow && findTool(agent, tool) !== undefined);
  // An abandoned step may have put its banner back in the inbox.
  const messages = step.messages.filter((message) => !bannerOfTag(tagOf(message)));
  const index = messages.findIndex(({ id }) => id === opening.id);
  if (banner === undefined || index < 0) return step;
  // The workflow of `/ultracode-run` has run by now, and a banner would ask for another, or disown that one.
  if (state.thisTurn === "requested" || messages.some((one) => tagOf(one) === REQUEST_TAG)) return step;

  const say = COMMAND_STRINGS[host.language()];
  const message = noteMessage(agent, {
    tag: tagOfBanner(banner),
    text: bannerText(banner, tool),
    summary: "level" in banner ? say.bannerRow(banner.level) : say.disarmRow,
  });
  return { ...step, messages: messages.toSpliced(index + 1, 0, message) };
}
