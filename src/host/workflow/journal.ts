/**
 * Keeps what resuming needs: one file of JSON lines for each workflow, in its run's folder, appended as the
 * workflow goes. A copy in memory serves while DSH runs, so a folder that cannot be written costs only that.
 */
import { appendFileSync, constants, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { isRecord, parseJson } from "../protocol.ts";
import { filesIn } from "./files.ts";
import type { Entry, PastWorkflow } from "./history.ts";

const FOLDER = "resume";
const PRIVATE = { mode: 0o600 };
/** Writes over a file without emptying it first, so that a kill cannot leave it empty. Node's types lack numeric flags here. */
const IN_PLACE = { ...PRIVATE, flag: (constants.O_WRONLY | constants.O_CREAT) as unknown as string };

/** The `alive` entry changes several times a second, so it has a small file of its own. */
const aliveFileOf = (journal: string): string => journal.replace(/jsonl$/, "alive");

export interface Journal {
  add(entry: Entry): void;
  /** Until this is called, the workflow is still running and is no part of the history. */
  close(): void;
}

/** A result that has a file of its own is not written again. The line says whether its value is that text or its JSON. */
function lineOf(entry: Entry, journal: string): string {
  if (entry.type !== "result" || entry.kept.file === undefined) return `${JSON.stringify(entry)}\n`;
  const { text, value, ...result } = entry.kept.result;
  const kept = { ...entry.kept, result, file: relative(dirname(journal), entry.kept.file) };
  return `${JSON.stringify({ ...entry, kept, isJson: value !== text })}\n`;
}

/** A kill can cut the last line short, and the person may have removed a result's file. */
async function parseLine(line: string, journal: string): Promise<Entry[]> {
  const stored = parseJson(line);
  if (!isRecord(stored)) return [];
  const entry = stored as Entry;
  if (entry.type !== "result" || entry.kept.file === undefined) return [entry];
  const file = resolve(dirname(journal), entry.kept.file);
  const text = await readFile(file, "utf8").catch(() => undefined);
  const value = stored.isJson ? parseJson(text) : text;
  if (text === undefined || value === undefined) return [];
  return [{ type: "result", kept: { ...entry.kept, file, result: { ...entry.kept.result, text, value } } }];
}

async function readJournals(sessionFolder: string): Promise<PastWorkflow[]> {
  const inOrder = (names: string[]) => names.sort(new Intl.Collator("en", { numeric: true }).compare);
  const all: PastWorkflow[] = [];
  for (const run of inOrder(await readdir(sessionFolder).catch(() => []))) {
    for (const path of inOrder(await filesIn(join(sessionFolder, run, FOLDER), ".jsonl"))) {
      const text = await readFile(path, "utf8").catch(() => "");
      const at = Number(await readFile(aliveFileOf(path), "utf8").catch(() => ""));
      const entries: Entry[] = at ? [{ type: "alive", at }] : [];
      for (const line of text.split("\n")) entries.push(...(await parseLine(line, path)));
      all.push({ run: Number(run), number: Number.parseInt(basename(path)), entries });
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
    let entries: Entry[] = [];
    let isOnDisk = false;
    let alive: Entry[] = [];
    return {
      add(entry) {
        // The results of a complete workflow are never reused, and each has a file of its own.
        if (entry.type === "completed") entries = entries.filter(({ type }) => type === "script");
        if (entry.type === "alive") alive = [entry];
        else entries.push(entry);
        try {
          if (entry.type === "alive") return writeFileSync(aliveFileOf(path), String(entry.at), IN_PLACE);
          if (entry.type === "completed") rmSync(aliveFileOf(path), { force: true });
          if (isOnDisk && entry.type !== "completed" && existsSync(path))
            return appendFileSync(path, lineOf(entry, path), PRIVATE);
          mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
          writeFileAtomic.sync(path, entries.map((each) => lineOf(each, path)).join(""), {
            ...PRIVATE,
            fsync: false,
          });
          isOnDisk = true;
        } catch (error) {
          isOnDisk = false;
          onError(error);
        }
      },
      close: () =>
        void this.#recent.push({ run: run.number, number: workflow, entries: [...alive, ...entries] }),
    };
  }
}
