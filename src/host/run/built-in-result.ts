/** What one call of a built-in workflow has given so far. It is kept on disk meanwhile, so that a kill loses little. */
import type { BuiltInRow } from "../protocol.ts";
import { portableJson } from "../text/format.ts";
import type { Run } from "./run.ts";

/** After a write, the next one waits the longer the larger the value is. */
const MIN_REST_MS = 100;
const CHARS_PER_REST_MS = 20;

export class BuiltInResult {
  row: BuiltInRow;
  /** As the script gets it, so that it can be compared with what the script returns. */
  value: unknown;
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
    this.row = { ...this.row, file: folder.write(this.#path, portableJson(this.value)) };
    this.#restUntil = Date.now() + MIN_REST_MS + json.length / CHARS_PER_REST_MS;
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
