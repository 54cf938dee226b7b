/** What the demo model knows about auditing: what to search for, and how to judge what its tools show. */

import { IS_WINDOWS } from "../support/install.ts";
import type { Call } from "../support/wire.ts";
import type { Flaw } from "./flaws.ts";

export const AUDIT_TASK = "Audit this project for security flaws";

export interface Angle {
  readonly name: string;
  readonly looksFor: string;
  readonly rules: readonly (readonly [pattern: RegExp, claim: string, severity: string])[];
}

export const ANGLES: readonly Angle[] = [
  {
    name: "injection",
    looksFor: "injection through SQL or the shell",
    rules: [
      [/db\.(all|run)\(`/, "SQL is built from a string", "critical"],
      [/exec(Sync)?\(`/, "A shell command is built from a string", "critical"],
    ],
  },
  {
    name: "secrets",
    looksFor: "secrets written into the source",
    rules: [[/(PASSWORD|SECRET|TOKEN) = "/, "A secret is written into the source", "high"]],
  },
  {
    name: "crypto",
    looksFor: "weak hashes and guessable values",
    rules: [
      [/createHash\("(md5|sha1)"/, "A fast, broken hash is used", "high"],
      [/Math\.random\(/, "A code comes from a guessable generator", "medium"],
    ],
  },
  {
    name: "errors",
    looksFor: "errors that are swallowed",
    rules: [[/catch\(\(\) => \{\}\)/, "An error is swallowed", "medium"]],
  },
];

export interface Finding {
  readonly file: string;
  readonly line: number;
  readonly severity: string;
  readonly claim: string;
  readonly evidence: string;
}

export const LIST_FILES: Call = ["glob", { pattern: "**/*.js" }];

export const SHELL = IS_WINDOWS ? "pwsh" : "bash";

export const shell = (command: string, description: string): Call => [SHELL, { command, description }];

export const editOf = ({ file, edit: [old_string, new_string] }: Flaw): Call => [
  "edit",
  { file_path: file, old_string, new_string },
];

export function grepFor({ rules }: Angle): Call {
  return ["grep", { pattern: rules.map(([pattern]) => pattern.source).join("|"), include: "*.js" }];
}

/** Reads the output of DSH's `grep`: each file's path, then a row for each of its matches. */
export function findingsOfGrep({ rules }: Angle, output: string): Finding[] {
  let file = "";
  return output.split("\n").flatMap((row) => {
    const [, line, code] = /^Line (\d+): (.*)/.exec(row) ?? [];
    if (code === undefined) file = row;
    return rules
      .filter(([pattern]) => pattern.test(code ?? ""))
      .map(([, claim, severity]) => ({
        file,
        line: Number(line),
        severity,
        claim,
        evidence: code?.trim() ?? "",
      }));
  });
}

interface Verdict {
  readonly verdict: "confirmed" | "refuted" | "unchecked";
  readonly evidence: string;
}

/** One line in the output of DSH's `read`. */
export const codeAt = (line: number, output: string): string | undefined =>
  new RegExp(`^${line}: (.*)`, "m").exec(output)?.[1]?.trim();

/** Tries to refute a finding at this line, from the output of DSH's `read` for its file. */
export function judge(line: number, output: string): Verdict {
  const code = codeAt(line, output);
  if (code === undefined) return { verdict: "unchecked", evidence: "The line could not be read" };
  if (!ANGLES.some(({ rules }) => rules.some(([pattern]) => pattern.test(code))))
    return { verdict: "refuted", evidence: "The line has been mended" };
  if (code.startsWith("//")) return { verdict: "refuted", evidence: "The line is a comment" };
  const inserted = [...code.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  if (inserted.length > 0 && inserted.every((name) => output.includes(`${name} = Number(`))) {
    return { verdict: "refuted", evidence: "The value is made a number first" };
  }
  return { verdict: "confirmed", evidence: `The line is \`\` ${code} \`\`` };
}

/** The root's answer: a list under each title that has rows. */
export function report(sections: Readonly<Record<string, readonly string[]>>): string {
  const parts = Object.entries(sections)
    .filter(([, rows]) => rows.length > 0)
    .map(([title, rows]) =>
      [`**${title} (${rows.length})**`, "", ...rows.map((row) => `- ${row}`)].join("\n"),
    );
  return parts.join("\n\n") || "The searches found nothing.";
}
