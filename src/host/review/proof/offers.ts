/** Reads the reproductions in a checker's answer. */
import type { VerdictItem } from "../findings/brief.ts";
import { newFilesIn } from "./files.ts";
import type { Offer } from "./stored.ts";

/** Models fill a field that they do not need with one of these. */
const NO_COMMAND = /^(?:|-|n\/a|none|null|无)$/i;

/** Takes each claim's verdict by its id, and gives an offer for each confirmed one that has a command. */
export async function offersIn(
  verdicts: ReadonlyMap<string, VerdictItem | undefined>,
  patchFile: string | undefined,
): Promise<Map<string, Offer>> {
  const claims = [...verdicts].map(([id, item]) => ({
    id,
    isConfirmed: item?.verdict === "confirmed",
    // A command may come as a span of Markdown, or after a prompt.
    command: (item?.command ?? "")
      .trim()
      .replace(/^`([^`]*)`$/, "$1")
      .replace(/^\$ /, ""),
    expect: (item?.expect ?? "").trim(),
  }));
  const offered = claims.filter(({ isConfirmed, command }) => isConfirmed && !NO_COMMAND.test(command));
  const files = offered.length > 0 ? await newFilesIn(patchFile) : [];
  return new Map(
    offered.map(({ id, command, expect }) => {
      const others = claims.flatMap((other) => (other.id === id ? [] : [other.id, other.command]));
      return [id, { id, command, expect, files, others: others.filter(Boolean) }];
    }),
  );
}
