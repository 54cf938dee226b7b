/** Writes a member's texts to the run folder, and reads them back for delivery. */
import { shortName } from "../protocol.ts";
import type { NamedResult } from "../run/fit.ts";
import { fileNameOf } from "../run/folder.ts";
import type { AgentTree } from "./tree.ts";
import type { Member } from "./member.ts";

const LOST = "[Its file has been deleted. Only the agent's own session has this text now.]";

/** A file of one of a tree's runs. */
export interface ResultLocation {
  readonly run: number;
  readonly file: string;
}

function isStructured(text: string): boolean {
  try {
    return /^[[{]/.test(text) && JSON.parse(text) !== null;
  } catch {
    return false;
  }
}

/** Writes a member's text to a new file of its run. Returns undefined if that fails. */
export function saveText(
  { run, row }: Member,
  text: string,
  folder: "results" | "reports" | "briefs",
): string | undefined {
  const isJson = row.kind === "workflow" && isStructured(text);
  return run.folder.add(
    `${folder}/${row.order}-${fileNameOf(shortName(row.name))}.${isJson ? "json" : "md"}`,
    text,
  );
}

/** Where the member's latest result is. */
export function locationOfResult({ run, row: { file } }: Member): ResultLocation | undefined {
  return file === undefined ? undefined : { run: run.row.number, file };
}

/** The result at a place. `known` is its text, if that is at hand. */
export function storedResult(
  tree: AgentTree,
  at: ResultLocation | undefined,
  known?: string,
): Omit<NamedResult, "name"> {
  const folder = tree.runNumbered(at?.run)?.folder;
  const text = known ?? folder?.read(at?.file) ?? LOST;
  const structured = at?.file.endsWith(".json") && isStructured(text);
  return { text, structured, path: () => folder?.readablePath(at?.file) };
}
