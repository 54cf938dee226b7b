/** Finds the names by which a `run_code` program could get past the tools. */
import jsTokens from "js-tokens";

/** A `run_code` program runs in a plain Node worker, where these names lead past the tools. */
const WAYS_OUT: ReadonlySet<string> = new Set([
  "import",
  "require",
  "process",
  "globalThis",
  "global",
  "eval",
  "Function",
  "fetch",
]);

export function wayOut(program: string): string | undefined {
  let previous = "";
  for (const { type, value } of jsTokens(program)) {
    if (type === "WhiteSpace" || type === "LineTerminatorSequence") continue;
    const isProperty = previous === "." || previous === "?.";
    const suspect = value === "constructor" || value.includes("\\") || (WAYS_OUT.has(value) && !isProperty);
    if (type === "IdentifierName" && suspect) return value;
    previous = value;
  }
  return undefined;
}
