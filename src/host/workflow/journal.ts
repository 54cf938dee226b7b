/**
 * Keeps what resuming needs: one file of JSON lines for each workflow, in its run's folder, appended as the
 * workflow goes. A copy in memory serves while DSH runs, so a folder that cannot be written costs only that.
 */
import { appendFileSync, existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isRecord } from "../protocol.ts";
import { filesIn } from "./files.ts";
import type { Entry, PastWorkflow } from "./history.ts";

const FOLDER = "resume";
const PRIVATE = { mode: 0o600 };

export interface Journal {
  add(entry: Entry): void;
  /** Until this is called, the workflow is still running and is no part of the history. */
  close(): void;
}

/** A kill can cut the last line short. */
function parseLine(line: string): Entry[] {
  try {
    const entry: unknown = JSON.parse(line);
    return isRecord(entry) ? [entry as Entry] : [];
  } catch {
    return [];
  }
}

async function readJournals(sessionFolder: string): Promise<PastWorkflow[]> {
  const inOrder = (names: string[]) => names.sort(new Intl.Collator("en", { numeric: true }).compare);
  const all: PastWorkflow[] = [];
  for (const run of inOrder(await readdir(sessionFolder).catch(() => []))) {
    for (const path of inOrder(await filesIn(join(sessionFolder, run, FOLDER), ".jsonl"))) {
      const text = await readFile(path, "utf8").catch(() => "");
      all.push({ run: Number(run), entries: text.split("\n").flatMap(parseLine) });
    }
  }
  return all;
}

/** The workflows of one session. */
export class Journals {
  readonly #stored: Promise<PastWorkflow[]>;
  readonly #recent: PastWorkflow[] = [];

  constructor(sessionFolder: string) {
    this.#stored = readJournals(sessionFolder);
  }

  /** The workflows that have ended, oldest first. Await it once before `open`, so that no journal is read twice. */
  async history(): Promise<PastWorkflow[]> {
    return [...(await this.#stored), ...this.#recent];
  }

  /** Writes are synchronous, so that a result is on disk before anything reports it as done. */
  open(
    run: { number: number; folder: string },
    workflow: number,
    onError: (error: unknown) => void,
  ): Journal {
    const path = join(run.folder, FOLDER, `${workflow}.jsonl`);
    const lineOf = (entry: Entry): string => `${JSON.stringify(entry)}\n`;
    let entries: Entry[] = [];
    let isOnDisk = false;
    return {
      add(entry) {
        // The results of a complete workflow are never reused, and each has a file of its own.
        if (entry.type === "completed") entries = entries.filter(({ type }) => type === "script");
        entries.push(entry);
        try {
          if (isOnDisk && entry.type !== "completed" && existsSync(path))
            return appendFileSync(path, lineOf(entry), PRIVATE);
          mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
          writeFileSync(`${path}.new`, entries.map(lineOf).join(""), PRIVATE);
          renameSync(`${path}.new`, path);
          isOnDisk = true;
        } catch (error) {
          isOnDisk = false;
          onError(error);
        }
      },
      close: () => void this.#recent.push({ run: run.number, entries }),
    };
  }
}
