/** Tells a command that fails because of the problem from one that fails for another reason. */
import { createHash } from "node:crypto";
import type { CommandRan } from "../../workflow/sandbox/built-in.ts";
import type { Reproduction } from "./stored.ts";

/** Why a command that has run proves no problem. `text/review.ts` has the words for each. */
export type Flaw =
  | "proof passed"
  | "proof timed out"
  | "proof changed files"
  | "command not found"
  | "file not found"
  | "expect echoed"
  | "other failure";

/** A shell's exit codes for a program that it cannot start, and cannot find. */
const NOT_STARTED = [126, 127];
/** A pipe hides those codes, and Python has its own words for a runner that is not installed. */
const NO_PROGRAM = /(\S+): command not found|No module named ([\w.]+)/g;
const NOT_FOUND =
  /not found|no such file|(?:cannot|can't|could not|couldn't) (?:find|open)|no test files|is not recognized/i;
/** A word of a command that ends like a file's name. */
const FILE_WORD = /(?<=^|[\s"'>])[\p{L}\p{N}_./-]+\.[a-z]\w*(?=$|[\s"':;&|)])/gu;

export const filesNamedBy = (command: string): string[] => command.match(FILE_WORD) ?? [];

const spaced = (text: string): string => text.replaceAll(/\s+/g, " ").trim();

/** The lines of the output that have `expect`, or its longest line. */
function linesWith(expect: string, output: string): string[] {
  const [longest = ""] = expect
    .split("\n")
    .map(spaced)
    .sort((a, b) => b.length - a.length);
  return output
    .split("\n")
    .map(spaced)
    .filter((line) => line.includes(longest));
}

/** Runners print the command and the names of its files, whatever it fails of. */
function isEcho({ command, expect, files }: Reproduction, output: string): boolean {
  const [typed, words] = [spaced(command), spaced(expect)];
  const names = [...filesNamedBy(command), ...files.map(({ path }) => path)];
  if (names.some((name) => name.includes(words) && /[./]/.test(words))) return true;
  const repeats = (line: string): boolean =>
    typed.includes(line.replace(/^[>+$] /, "")) || line.includes(typed);
  return typed.includes(words) && linesWith(expect, output).every(repeats);
}

/** There is none if the command fails with `expect`. `exists` says whether the copy has a file that the command names. */
export function flawOf(
  reproduction: Reproduction,
  { exitCode, output, timedOut, isFound, changed }: CommandRan,
  exists: (name: string) => boolean,
): Flaw | undefined {
  const { command, expect, files } = reproduction;
  if (timedOut) return "proof timed out";
  if (changed.some((name) => !files.some(({ path }) => path === name))) return "proof changed files";
  if (exitCode === 0) return "proof passed";
  const programs = [...output.matchAll(NO_PROGRAM)].map(([, program, module]) => program ?? module);
  if (
    NOT_STARTED.some((code) => code === exitCode) ||
    command.split(/[\s;&|]+/).some((word) => programs.includes(word))
  )
    return "command not found";
  const complaints = output.split("\n").filter((line) => NOT_FOUND.test(line));
  const named = filesNamedBy(command).map((word) => word.replace(/^(?:\.\.?\/)+/, ""));
  if (named.some((name) => complaints.some((line) => line.includes(name)) && !exists(name)))
    return "file not found";
  if (!isFound && !spaced(output).includes(spaced(expect))) return "other failure";
  return isEcho(reproduction, output) ? "expect echoed" : undefined;
}

/**
 * A digest of the lines that have `expect`, less what differs from run to run. A runner that quotes a test's source
 * prints `expect` also when the test fails for another reason, but not in the same lines.
 */
export function failureOf({ expect }: Reproduction, output: string): string {
  const lines = linesWith(expect, output).map((line) =>
    line.replaceAll(/\S*\b(?:tmp|temp)[\\/]\S+|\b(?:0x)?[\da-f]{8,}\b|-?\d+(?:\.\d+)?/gi, "0"),
  );
  const text = [...new Set(lines)].sort().join("\n");
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}
