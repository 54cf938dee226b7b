/** What the page can ask of the host. A new method needs an entry here and a handler in `commands/page.ts`. */
import type { Language } from "./names.ts";

export interface Offer {
  /** Why no level can be set in the session, in the person's language. */
  readonly obstacle?: string;
  readonly workflows: readonly string[];
}

export interface PageMethods {
  /** A page that is not in use counts only while the host knows no language. */
  language(params: { language: Language; inUse: boolean }): null;
  /** Null for a session that is not open. */
  offer(params: { sessionId: string }): Offer | null;
  /** Whether this value of `runsDir` names a file, or a path below one. */
  isFile(params: { runsDir: string }): boolean;
}
