/**
 * Carries the plugin's records in the root's log. DSH refuses to open a log with an event type that it does not know,
 * but it logs every inbox change, and a message that leaves the inbox at once never reaches the model.
 * On a host with no such inbox, or an unknown log format, no run starts. A write that fails is logged.
 */
import { parseJson } from "../../protocol.ts";
import type { Inboxes } from "../inbox.ts";
import { ownMessage, tagOf } from "../messages.ts";
import type { Agent, SessionEvent, UserMessage } from "../types.ts";

const TAG = "records";
/** Names the format of the JSON. Each format only adds to the one before, so one fold reads all, and format 3 kept the name. */
const SECTION = "run-records-2";
const READABLE: ReadonlySet<string> = new Set(["run-records-1", SECTION]);

export function writeRecords(inboxes: Inboxes, root: Agent, records: readonly object[]): void {
  const sections = [{ name: SECTION, text: JSON.stringify(records) }];
  const message = ownMessage(root.session, TAG, "Run records.", { form: "snapshot", sections });
  inboxes.edit(root, (inbox) => {
    inbox.append("next-step", message);
    inbox.remove(message.id);
  });
}

/** DSH writes its log in batches, and a root that is waiting makes no request that would force one. */
export async function persist({ ctx, session }: Agent): Promise<void> {
  await ctx.get("sessions")?.flush(session);
}

/** True of a carrier that a crash left in the inbox, between the two writes. */
export function isCarrier(message: UserMessage): boolean {
  return tagOf(message) === TAG;
}

export function readRecords(event: SessionEvent): readonly unknown[] {
  if (event.type !== "agent/inbox/spliced") return [];
  const source = event.data.inserted.find(isCarrier)?.source;
  const text = source && "sections" in source && source.sections.find(({ name }) => READABLE.has(name))?.text;
  // A damaged record is skipped: a fold that throws would keep the session from opening.
  return text ? [parseJson(text) ?? []].flat() : [];
}
