/** Reads the reproductions in a checker's answer. */
import type { VerdictItem } from "../findings/brief.ts";
import { bounded, newFilesIn } from "./files.ts";
import type { Offer } from "./stored.ts";

/** Models fill a field that they do not need with one of these. */
const NO_COMMAND = /^(?:|-|n\/a|none|null|无)$/i;

/** A model may give a command as a span of Markdown, or after a prompt. It is empty if there is none. */
export function commandIn(text = ""): string {
  const command = text
    .trim()
    .replace(/^`([^`]*)`$/, "$1")
    .replace(/^\$ /, "");
  return NO_COMMAND.test(command) ? "" : command;
}

/** Takes each claim's verdict by its id, and gives an offer for each confirmed one that has a command. */
export async function offersIn(
  verdicts: ReadonlyMap<string, VerdictItem | undefined>,
  patchFile: string | undefined,
): Promise<Map<string, Offer>> {
  const claims = [...verdicts].map(([id, item]) => ({
    id,
    isConfirmed: item?.verdict === "confirmed",
    command: commandIn(item?.command),
    expect: (item?.expect ?? "").trim(),
  }));
  const offered = claims.filter(({ isConfirmed, command }) => isConfirmed && command !== "");
  const files = offered.length > 0 ? await newFilesIn(patchFile) : [];
  return new Map(
    offered.map(({ id, command, expect }) => {
      const others = claims.flatMap((other) =>
        other.id === id ? [] : { id: other.id, command: other.command },
      );
      return [id, bounded({ id, command, expect, files, others })];
    }),
  );
}
