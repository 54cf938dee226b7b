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

function onRequest(events: Listening, listener: (request: IncomingMessage) => void): void {
  const contained = events.contain("HTTP request", listener);
  // Node documents this shape for the channel, and types every channel's notices as unknown.
  const heard = (notice: unknown): void => void contained((notice as { request: IncomingMessage }).request);
  subscribe(REQUESTS, heard);
  events.onUnload(() => void unsubscribe(REQUESTS, heard));
}

export function onCommandList(events: Listening, listener: () => void): void {
  onRequest(events, ({ url = "" }) => COMMAND_LIST.test(url) && listener());
}

/** As DSH's page chooses: the first of the browser's languages that it has, else English. */
function languageIn(accepted: string | undefined): Language | undefined {
  if (accepted === undefined || accepted === "*") return undefined;
  return /(?:^|,)\s*(zh|en)\b/i.exec(accepted)?.[1]?.toLowerCase() === "zh" ? "zh" : "en";
}

/** Returns the way to read the language of the page that the person used last. */
export function watchPageLanguage(events: Listening, onChange: () => void): () => Language | undefined {
  let language: Language | undefined;
  onRequest(events, ({ url = "", headers }) => {
    const asked = BY_THE_PERSON.test(url) ? languageIn(headers["accept-language"]) : undefined;
    if (asked === undefined || asked === language) return;
    language = asked;
    onChange();
  });
  return () => language;
}
