/** What one call of a built-in workflow has given so far. It is kept on disk meanwhile, so that a kill loses little. */
import type { BuiltInRow, PartCounts, ReviewRow } from "../protocol.ts";
import { portableJson } from "../text/format.ts";
import type { Run } from "./run.ts";

/** After a write, the next one waits the longer the larger the value is. */
const MIN_REST_MS = 100;
const CHARS_PER_REST_MS = 20;

/** What the page shows of a built-in beside its value. */
export interface ForPage {
  readonly parts: PartCounts;
  /** Plain JSON, which gets a file of its own. */
  readonly annex: unknown;
}

export class BuiltInResult {
  row: BuiltInRow;
  /** As the script gets it, so that it can be compared with what the script returns. */
  value: unknown;
  /** It is called whenever the value is written. */
  forPage: (() => ForPage | undefined) | undefined;
  shown: Pick<ReviewRow, "parts" | "annex"> = {};
  readonly #run: Run;
  readonly #path: string;
  readonly #onChange: () => void;
  #unwritten: (() => unknown) | undefined;
  #timer: NodeJS.Timeout | undefined;
  #restUntil = 0;

  /** `path` is the file for the value, in the run folder. */
  constructor(run: Run, row: BuiltInRow, path: string, onChange: () => void) {
    this.row = row;
    this.#run = run;
    this.#path = path;
    this.#onChange = onChange;
  }

  report(value: () => unknown): void {
    this.#unwritten = value;
    this.#timer ??= setTimeout(() => this.flush(), Math.max(0, this.#restUntil - Date.now()));
  }

  fallShort(shortfall: NonNullable<BuiltInRow["shortfalls"]>[number]): void {
    this.row = { ...this.row, shortfalls: [...(this.row.shortfalls ?? []), shortfall] };
    this.#onChange();
  }

  flush(): void {
    clearTimeout(this.#timer);
    const take = this.#unwritten;
    this.#timer = this.#unwritten = undefined;
    if (!take) return;
    const { folder, report } = this.#run;
    const json = JSON.stringify(take() ?? null);
    this.value = JSON.parse(json);
    const { parts, annex } = this.forPage?.() ?? {};
    const page = JSON.stringify(annex) ?? "";
    if (parts) this.shown = { parts, annex: folder.write(this.#path.replace(/json$/, "page.json"), page) };
    this.row = { ...this.row, file: folder.write(this.#path, portableJson(this.value)) };
    this.#restUntil = Date.now() + MIN_REST_MS + (json.length + page.length) / CHARS_PER_REST_MS;
    report.forget(this.#path);
    this.#onChange();
  }

  /** The script has returned the value as it was, so the script's own file holds it. */
  moveTo(file: string | undefined): void {
    if (file === undefined) return;
    this.row = { ...this.row, file };
    this.#onChange();
    this.#run.folder.remove(this.#path);
  }
}
