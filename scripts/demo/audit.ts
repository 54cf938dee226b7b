/** What the demo model knows about auditing: what to search for, and how to judge what its tools show. */

export const DEMO_TASK = "Audit this project for security flaws";

export interface Angle {
  readonly name: string;
  readonly looksFor: string;
  readonly rules: readonly (readonly [pattern: RegExp, flaw: string])[];
}

export const ANGLES: readonly Angle[] = [
  {
    name: "injection",
    looksFor: "injection through SQL or the shell",
    rules: [
      [/execute\(f"/, "SQL is built from a string"],
      [/os\.system\(f"/, "a shell command is built from a string"],
    ],
  },
  {
    name: "secrets",
    looksFor: "secrets written into the source",
    rules: [[/(PASSWORD|SECRET|TOKEN) = "/, "a secret is written into the source"]],
  },
  {
    name: "crypto",
    looksFor: "weak hashes and guessable values",
    rules: [
      [/hashlib\.(md5|sha1)/, "a fast, broken hash is used"],
      [/random\.randint/, "a code comes from a guessable generator"],
    ],
  },
  {
    name: "errors",
    looksFor: "errors that are swallowed",
    rules: [[/except.*: pass/, "an error is swallowed"]],
  },
];

export interface Finding {
  readonly file: string;
  readonly line: number;
  readonly flaw: string;
}

export function describe({ file, line, flaw }: Finding): string {
  return `${file}:${line} (${flaw})`;
}

/** The inverse of `describe`, for each distinct finding that `text` mentions. */
export function findingsIn(text: string): Finding[] {
  const mentions = new Map([...text.matchAll(/([\w/.-]+\.py):(\d+) \(([^)]+)\)/g)].map((m) => [m[0], m]));
  return [...mentions.values()].map(([, file = "", line, flaw = ""]) => ({ file, line: Number(line), flaw }));
}

export function grepArguments({ rules }: Angle): object {
  return { pattern: rules.map(([pattern]) => pattern.source).join("|"), include: "*.py" };
}

/** Reads the output of DSH's `grep`: each file's path, then a row for each of its matches. */
export function findingsOfGrep({ rules }: Angle, output: string): Finding[] {
  let file = "";
  return output.split("\n").flatMap((row) => {
    const [, line, code] = /^Line (\d+): (.*)/.exec(row) ?? [];
    if (code === undefined) file = row;
    return rules
      .filter(([pattern]) => pattern.test(code ?? ""))
      .map(([, flaw]) => ({ file, line: Number(line), flaw }));
  });
}

interface Verdict {
  readonly verdict: "confirmed" | "refuted" | "unchecked";
  readonly why: string;
}

/** Tries to refute a finding from the output of DSH's `read` for its file. */
export function judge({ line }: Finding, output: string): Verdict {
  const code = new RegExp(`^${line}: (.*)`, "m").exec(output)?.[1]?.trim();
  if (code === undefined) return { verdict: "unchecked", why: "the line could not be read" };
  if (code.startsWith("#")) return { verdict: "refuted", why: "the line is a comment" };
  const inserted = [...code.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  if (inserted.length > 0 && inserted.every((name) => output.includes(`${name} = int(`))) {
    return { verdict: "refuted", why: "the value is made a number first" };
  }
  return { verdict: "confirmed", why: `\`${code}\`` };
}
