/** Reads results back from the run folders, for delivery to a model. */
import { type MemberRow, parseJson } from "../protocol.ts";
import type { NamedResult } from "./fit.ts";
import type { Run } from "./run.ts";

const LOST = "[Its file has been deleted. Only the agent's own session has this text now.]";

/** A file of one of a session's runs. */
export interface ResultLocation {
  readonly run: number;
  readonly file: string;
}

/** Where a member's latest result is. */
export function locationOfResult({
  run,
  row: { file },
}: {
  run: Run;
  row: MemberRow;
}): ResultLocation | undefined {
  return file === undefined ? undefined : { run: run.row.number, file };
}

/** The result at a location. `known` is its text, if that is at hand. */
export function storedResult(
  runs: readonly Run[],
  at: ResultLocation | undefined,
  known?: string,
): Omit<NamedResult, "name"> {
  const folder = runs.findLast(({ row }) => row.number === at?.run)?.folder;
  const text = known ?? folder?.read(at?.file) ?? LOST;
  const structured = at?.file.endsWith(".json") && parseJson(text) !== undefined;
  return { text, structured, path: () => folder?.readablePath(at?.file) };
}

/** Heads the result of a workflow agent with its label, and with the opening of its task where that says more. */
export const resultLabel = (name: string, task = name): string =>
  task === name ? name : `${name}, asked ${JSON.stringify(task)}`;
