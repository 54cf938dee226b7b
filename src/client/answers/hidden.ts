/**
 * The answers that get no card: those that the person has closed, and those to a button, which shows its own outcome.
 * The log does not say who sent a command, so the browser remembers their ids, also across a reload.
 */
import { PLUGIN } from "../../host/protocol.ts";
import { attempt } from "../attempt.ts";
import { cell } from "../cell.ts";

/** A session shows one answer, but the replies to several presses can arrive in any order. */
const KEPT = 10;

const keyOf = (sessionId: string): string => `${PLUGIN}.hidden-answers.${sessionId}`;
const storedIn = (sessionId: string): string[] =>
  attempt(() => localStorage.getItem(keyOf(sessionId)))?.split(" ") ?? [];

export class HiddenAnswers {
  /** Rises whenever `has` may give another result. */
  readonly revision = cell(0);
  /** A browser may refuse its storage. An answer then stays hidden until the next reload. */
  readonly #ids = new Set<string>();
  readonly #presses = new Set<{ readonly sessionId: string }>();

  has(sessionId: string, id: string): boolean {
    const isPressing = [...this.#presses].some((press) => press.sessionId === sessionId);
    return isPressing || this.#ids.has(id) || storedIn(sessionId).includes(id);
  }

  add(sessionId: string, id: string): void {
    this.#ids.add(id);
    const ids = [id, ...storedIn(sessionId)].slice(0, KEPT);
    attempt(() => localStorage.setItem(keyOf(sessionId), ids.join(" ")));
    this.#changed();
  }

  /**
   * An answer can be published before the reply that gives its id. So this hides every answer of the session,
   * until the returned function is called.
   */
  holdBack(sessionId: string): () => void {
    const press = { sessionId };
    this.#presses.add(press);
    this.#changed();
    return () => {
      this.#presses.delete(press);
      this.#changed();
    };
  }

  /** Follows what the browser's other tabs hide, until the returned function is called. */
  followOtherTabs(): () => void {
    const onStorage = ({ key }: StorageEvent): unknown => key?.startsWith(keyOf("")) && this.#changed();
    window.addEventListener("storage", onStorage);
    return () => window.removeEventListener("storage", onStorage);
  }

  #changed(): void {
    this.revision.set(this.revision.get() + 1);
  }
}
