/**
 * Learns two things that DSH does not pass on from its page: the browser's language, and that the list of commands
 * is being read. It listens to Node's notices of HTTP requests, so it adds no route and cannot affect one.
 */
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { IncomingMessage } from "node:http";
import type { Language } from "../protocol.ts";
import type { Listening } from "./events.ts";

const REQUESTS = "http.server.request.start";
/** The page's load and the person's input. Requests that a page makes by itself would set two pages against each other. */
const BY_THE_PERSON = /^\/(\?|$)|\/api\/(commands\/execute|session[./]prompt)$/;
const COMMAND_LIST = /\/api\/commands\/list$/;

export interface Page {
  /** The language of the page that the person used last. DSH's own setting for it is empty until they pick one. */
  language(): Language | undefined;
  /** Calls `listener` when a page asks for the commands, or its language turns out to be another. */
  onCommandsNeeded(listener: () => void): void;
}

/** As DSH's page chooses: the first of the browser's languages that it has, else English. */
function languageIn(accepted: string | undefined): Language | undefined {
  if (accepted === undefined || accepted === "*") return undefined;
  return /(?:^|,)\s*(zh|en)\b/i.exec(accepted)?.[1]?.toLowerCase() === "zh" ? "zh" : "en";
}

export function watchPage(events: Listening): Page {
  const listeners = new Set<() => void>();
  let language: Language | undefined;
  const heard = events.contain("the page's request", (notice: unknown) => {
    // Node documents this shape for the channel, and types every channel's notices as unknown.
    const { url = "", headers } = (notice as { request: IncomingMessage }).request;
    const before = language;
    if (BY_THE_PERSON.test(url)) language = languageIn(headers["accept-language"]) ?? language;
    if (language !== before || COMMAND_LIST.test(url)) for (const listener of listeners) listener();
  });
  const listener = (notice: unknown): void => void heard(notice);
  subscribe(REQUESTS, listener);
  events.onUnload(() => void unsubscribe(REQUESTS, listener));
  return { language: () => language, onCommandsNeeded: (added) => void listeners.add(added) };
}
