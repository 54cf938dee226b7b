/** Takes what looks like a credential out of text that quotes a project's code, and leaves that code readable. */
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { isRecord } from "../protocol.ts";
import { escapeRegExp } from "./format.ts";

export const HIDDEN = "[hidden]";
/** A shorter value would be found in too many ordinary words. */
const MIN_CHARS = 8;
/** Many credentials are looked for in one pass, but a regular expression cannot hold a very long one. */
const MAX_CHARS_IN_PATTERN = 1_000;

/** Secretlint's rules know the vendors' formats. These are DeepSeek's keys, and the shapes that belong to no vendor. */
const OTHER_SHAPES = [
  /\bsk-[\w-]{16,}/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g,
  /(?<=\b(?:Bearer|Basic) )(?=[\w.+/=~-]*\d)[\w.+/=~-]{16,}/g,
  /(?<=:\/\/[^\s/@:]{0,100}:)[^\s/@$<{[]+(?=@)/g,
  /(?<=(?:(?:api|access|secret|private)[_-]?key|token|secret|passw(?:or)?d)["']? {0,9}(?::|:?=|===?|=>) {0,9}["'])[^\s"'$<{[][^\s"']{3,}(?=["'])/gi,
  /(?<=(?:KEY|TOKEN|SECRET|PASSWORD)=)(?=[\w+/=-]{0,99}\d)[\w+/=-]{8,}/g,
  // A quote often ends before the key's last line.
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:(?:\s|\\n)+[A-Za-z0-9+/=]{16,})+/g,
];

/** Fields that hold a place or a code. Programs go by them, so they stay as they are. */
const KEPT_FIELDS: ReadonlySet<string> = new Set([
  "id",
  "file",
  "path",
  "folder",
  "head",
  "severity",
  "status",
]);

/** The values of the environment's variables that are named like credentials. */
export function secretsInEnvironment(minChars: number): string[] {
  return Object.entries(process.env).flatMap(([name, value = ""]) =>
    /KEY|TOKEN|SECRET|PASSWORD/i.test(name) && value.length >= minChars ? [value] : [],
  );
}

/**
 * The rules are called without Secretlint's engine, which is asynchronous, while a report may be written as the
 * process exits. Each rule hands what it has found to its translator, whose words are not needed.
 */
function vendorSecretsIn(content: string): string[] {
  const found: unknown[] = [];
  const context = {
    createTranslator: () => (_: string, data: object) => void found.push(...Object.values(data)),
    report() {},
  };
  // With this rule, a comment in the quoted code could turn the others off.
  for (const rule of rules.filter(({ meta }) => !meta.id.endsWith("filter-comments"))) {
    // The rules use no more of their context and their source than is given here.
    const handlers = rule.create(context as never, { enableIDScanRule: true } as never);
    void handlers.file?.({ content, ext: ".txt" } as never);
  }
  return found.filter((one): one is string => typeof one === "string" && content.includes(one));
}

function mapTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, KEPT_FIELDS.has(key) ? item : mapTexts(item, change)]),
  );
}

/** Takes a text or any JSON value. A credential that is recognised in one of its texts is hidden in all of them. */
export function withoutCredentials<Value>(value: Value, standIn = (_found: string) => HIDDEN): Value {
  const texts: string[] = [];
  mapTexts(value, (text) => (texts.push(text), text));
  const content = texts.join("\n\n.\n");
  // A plain word that serves as a password is hidden only where it stands as one.
  const shaped = OTHER_SHAPES.flatMap((shape) => content.match(shape) ?? []).filter((one) => /\d/.test(one));
  const secrets = [...new Set([...secretsInEnvironment(MIN_CHARS), ...vendorSecretsIn(content), ...shaped])]
    .filter((secret) => secret.length >= MIN_CHARS)
    .sort((a, b) => b.length - a.length);
  const long = secrets.filter((secret) => secret.length > MAX_CHARS_IN_PATTERN);
  const short = secrets.slice(long.length).map(escapeRegExp);
  const patterns = [
    ...long,
    ...(short.length > 0 ? [new RegExp(short.join("|"), "g")] : []),
    ...OTHER_SHAPES,
  ];
  const hide = (text: string): string =>
    patterns.reduce<string>((rest, one) => rest.replaceAll(one, standIn), text);
  return mapTexts(value, hide) as Value;
}

/** Each line keeps its number, also after a credential of several lines. */
export function linesWithoutCredentials(lines: readonly string[]): string[] {
  return withoutCredentials(lines.join("\n"), (found) => found.replaceAll(/[^\n]+/g, HIDDEN)).split("\n");
}
