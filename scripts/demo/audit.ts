/** What the demo model knows about auditing: what to search for, and how to judge what its tools show. */

import type { Call } from "../support/wire.ts";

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
      [/execute\(f"/, "SQL is built from a string", "critical"],
      [/os\.system\(f"/, "A shell command is built from a string", "critical"],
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
      [/hashlib\.(md5|sha1)/, "A fast, broken hash is used", "high"],
      [/random\.randint/, "A code comes from a guessable generator", "medium"],
    ],
  },
  {
    name: "errors",
    looksFor: "errors that are swallowed",
    rules: [[/except.*: pass/, "An error is swallowed", "medium"]],
  },
];

export interface Finding {
  readonly file: string;
  readonly line: number;
  readonly severity: string;
  readonly claim: string;
  readonly evidence: string;
}

export const LIST_FILES: Call = ["glob", { pattern: "**/*.py" }];

export function grepFor({ rules }: Angle): Call {
  return ["grep", { pattern: rules.map(([pattern]) => pattern.source).join("|"), include: "*.py" }];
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

/** Tries to refute a finding at this line, from the output of DSH's `read` for its file. */
export function judge(line: number, output: string): Verdict {
  const code = new RegExp(`^${line}: (.*)`, "m").exec(output)?.[1]?.trim();
  if (code === undefined) return { verdict: "unchecked", evidence: "The line could not be read" };
  if (code.startsWith("#")) return { verdict: "refuted", evidence: "The line is a comment" };
  const inserted = [...code.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  if (inserted.length > 0 && inserted.every((name) => output.includes(`${name} = int(`))) {
    return { verdict: "refuted", evidence: "The value is made a number first" };
  }
  return { verdict: "confirmed", evidence: `The line is \`${code}\`` };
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
