import { LEVEL_COMMAND, PLUGIN, RUN_COMMAND, TOOLS, ULTRA_COMMAND } from "../host/protocol.ts";
import { AnswerCard } from "./answers/AnswerCard.tsx";
import { CommandRow } from "./answers/CommandRow.tsx";
import { Chip } from "./chip/Chip.tsx";
import { UltraPill } from "./chip/UltraPill.tsx";
import { watchConnection } from "./connection.ts";
import type { ClientContext } from "./contract.ts";
import { tellLanguage } from "./language.ts";
import { DICTIONARIES } from "./locales.ts";
import { contained, mountWith } from "./mount.tsx";
import { Page } from "./page.ts";
import { connectProjections } from "./published.ts";
import { HeaderStop } from "./run/HeaderStop.tsx";
import { RunPanel } from "./run/RunPanel.tsx";
import { connectTranscripts } from "./run/transcript.ts";
import { UnreadMessage } from "./run/UnreadMessage.tsx";
import { connectCommands } from "./service.ts";
import { addSettingsCard } from "./settings/index.ts";
import { addStyles } from "./styles.ts";
import { ToolRow } from "./tools/ToolRow.tsx";

function addViews(ctx: ClientContext, page: Page): void {
  const mount = mountWith(page);
  ctx.effect(addStyles);
  contained("the dictionaries", () => ctx.effect(() => ctx.locale.register(PLUGIN, DICTIONARIES)));

  mount(ctx, { name: "conversation.input.right", id: PLUGIN, order: 20 }, Chip);
  mount(ctx, { name: "conversation.input.left", id: PLUGIN, order: 20 }, UltraPill);
  // Between DSH's goal bar and its queue, which is drawn joined to the composer.
  mount(ctx, { name: "conversation.input.dock", id: PLUGIN, order: 15 }, RunPanel);
  mount(ctx, { name: "conversation.input.dock", id: `${PLUGIN}-answer`, order: 16 }, AnswerCard);
  mount(ctx, { name: "conversation.input.dock", id: `${PLUGIN}-unread`, order: 17 }, UnreadMessage);
  mount(ctx, { name: "conversation.session.header.utilities", id: PLUGIN, order: 20 }, HeaderStop);
  // From 0.1.7 DSH has a row for its own `wait_agent`. At equal priority, whichever came second would throw.
  for (const key of Object.values(TOOLS)) {
    mount(ctx, { name: "tool.call.toolview", key, priority: -1 }, ToolRow);
  }
  for (const key of [LEVEL_COMMAND, ULTRA_COMMAND, RUN_COMMAND]) {
    // Another plugin that owns one of these names keeps its own row.
    mount(ctx, { name: "conversation.chat.commandview", key, priority: 1 }, CommandRow);
  }

  addSettingsCard(ctx, mount, page);
}

/** There is no top-level `inject`: DSH replaces its whole page with an error if such a service is missing. */
export function apply(ctx: ClientContext): void {
  const page = new Page();
  contained("commands", () => connectCommands(ctx, page));
  contained("projections", () => connectProjections(ctx, page));
  contained("the connection", () => watchConnection(ctx, page));
  contained("the language", () => ctx.inject(["locale"], (ctx) => tellLanguage(ctx, page)));
  contained("transcripts", () => connectTranscripts(ctx, page));
  contained("other tabs", () => ctx.effect(() => page.hiddenAnswers.followOtherTabs()));
  contained("the views", () => ctx.inject(["slots", "locale"], (ctx) => addViews(ctx, page)));
}
