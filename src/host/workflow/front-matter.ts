/**
 * Splits an agent definition into its fields and its role. A limit that is overlooked would let the agent write,
 * so a line that looks like one is either read or refused.
 */
import { messageOf, plain } from "../text/format.ts";

/** The fields that limit an agent, by their keys without letter case, `-` and `_`. */
const LIMITS = {
  tools: "tools",
  allowedtools: "tools",
  disallowedtools: "disallowedTools",
  deniedtools: "disallowedTools",
  isolation: "isolation",
  permissionmode: "permissionMode",
  readonly: "readonly",
} as const;
const OTHERS = { name: "name", model: "model", effort: "effort", maxturns: "maxTurns" } as const;

type Field = (typeof LIMITS)[keyof typeof LIMITS] | (typeof OTHERS)[keyof typeof OTHERS];
export type Fields = Readonly<Partial<Record<Field, unknown>>>;

const FIELDS: ReadonlyMap<string, Field> = new Map(Object.entries({ ...LIMITS, ...OTHERS }));
const LIMIT_FIELDS: ReadonlySet<Field> = new Set(Object.values(LIMITS));

const FRONT_MATTER = /^(?:\s*<!--(?:(?!-->).)*-->)*\s*---[ \t]*\n(.*?\n)??---[ \t]*(?:\n|$)/s;
const RULE = /^[ \t]*(?:-{3,}|\+{3}|—+)[ \t]*$/m;
/** A key at the start of its line, as YAML has it, or with a full-width colon. */
const KEY = /^["']?([\p{L}\p{N}_-]+|(?:dis)?allowed tools)["']?[^\S\n]*[:：]/imu;
/** A key where YAML would not find it: indented, in a list, in braces, or with an equals sign. */
const STRAY_KEY = /(?:^[\s\p{Cf}>*-]*|(?:^\{|(?<=^\{.*),)\s*)["'“]?([\w-]+)["'”*]*\s*[:=]/gu;
/** Only the start of a line is searched for one, which keeps the search fast. */
const MAX_LINE_CHARS = 300;

const simplified = (key: string): string => plain(key).replaceAll(/[\s_-]/g, "");
const fieldOf = (key: string): Field | undefined => FIELDS.get(simplified(key));

interface Entry {
  readonly key: string;
  readonly field: Field | undefined;
  /** All from the colon up to the next key. */
  readonly text: string;
}

export interface DefinitionText {
  readonly entries: readonly Entry[];
  readonly role: string;
  /** The text in which a field must not be overlooked. */
  readonly head: string;
}

export function splitDefinition(source: string): DefinitionText {
  const text = source.replaceAll(/\r\n?/g, "\n");
  const [whole = "", frontMatter = ""] = FRONT_MATTER.exec(text) ?? [];
  const [, ...parts] = frontMatter.split(KEY);
  const entries = parts.flatMap((key, index) =>
    index % 2 === 0 ? { key, field: fieldOf(key), text: parts[index + 1]! } : [],
  );
  const role = text.slice(whole.length).trim();
  // Fields that a `---` has cut off open the role. Further down they are examples.
  const [opening = ""] = text.slice(whole.length).split(/(?<=\S)\n\s*\n/, 1);
  const isCutOff = RULE.test(opening) || opening.trimStart().search(KEY) === 0;
  return { entries, role, head: whole ? whole + (isCutOff ? opening : "") : text };
}

function refuseOverlooked({ entries, head }: DefinitionText): void {
  if (head.includes("\0")) throw new Error("it has NUL characters. Save it as UTF-8");
  const has = (field: Field): boolean => entries.some((entry) => entry.field === field);
  for (const { key, field } of entries) {
    const isLimit =
      /^(?:access|permissions?)$/.test(plain(key)) || (/tool/.test(plain(key)) && !has("tools"));
    if (field === undefined && isLimit)
      throw new Error(`the field "${key}" is not known. List what the agent may call under "tools"`);
  }
  const isMisplaced = entries.length === 0 && RULE.test(head);
  for (const [index, line] of head.normalize("NFKC").split("\n").entries()) {
    for (const [, key = ""] of line.trim().slice(0, MAX_LINE_CHARS).matchAll(STRAY_KEY)) {
      const field = fieldOf(key);
      if (field === undefined || has(field) || !(LIMIT_FIELDS.has(field) || isMisplaced)) continue;
      throw new Error(
        `line ${index + 1}: "${key}" is not a field of the front matter. Begin the file with a line "---", then "${field}: …" with no indent, and another "---"`,
      );
    }
  }
}

/**
 * Each field that we use is parsed by itself. Published definitions often have a description that is not valid YAML,
 * and that must not cost them their list of tools.
 */
export async function readField({ entries }: DefinitionText, field: Field): Promise<unknown> {
  const all = entries.filter((entry) => entry.field === field);
  if (all.length > 1 && LIMIT_FIELDS.has(field)) throw new Error(`"${field}" is set twice`);
  // A description that runs over several lines may have one that begins with "Name:".
  const entry = all.find(({ key }) => key === field) ?? all[0];
  if (entry === undefined) return undefined;
  const { parse } = await import("yaml");
  try {
    // YAML would read a bare `*` as an alias.
    const yaml = `value: ${entry.text.replace(/^\s*\*[ \t]*$/m, '"*"')}`;
    return (parse(yaml, { logLevel: "error" }) as { value: unknown }).value ?? undefined;
  } catch (error) {
    const reason = messageOf(error).replace(/ at line \d.*/s, "");
    throw new Error(`"${entry.key}" is not valid YAML: ${reason}`, { cause: error });
  }
}

/** Throws, with the cause, for a definition that might be misread. */
export async function readFields(definition: DefinitionText): Promise<Fields> {
  refuseOverlooked(definition);
  const fields: Partial<Record<Field, unknown>> = {};
  for (const field of new Set(FIELDS.values())) fields[field] = await readField(definition, field);
  return fields;
}
