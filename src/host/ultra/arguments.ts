import { isRecord, ROOT_NAME, TOOLS } from "../protocol.ts";
import { Member, type Node } from "../run/member.ts";
import { listOf } from "../run/receipt.ts";
import { clip, plain } from "../text.ts";
import type { Caller } from "./tree.ts";

/** For a goal and for a message to a child. */
export const MAX_TEXT_CHARS = 100_000;
const MAX_NAME_CHARS = 64;

const show = (value: unknown): string => clip(JSON.stringify(value) ?? "nothing", 100);

export function pathOf(node: Node): string {
  return node instanceof Member ? node.row.name : ROOT_NAME;
}

/** Each reader throws an error that tells the model how to call again. A null counts as left out. */
export class Arguments {
  readonly #values: Readonly<Record<string, unknown>>;

  constructor(values: unknown, known: readonly string[]) {
    if (!isRecord(values)) throw new Error(`Pass a JSON object with the keys ${known.join(", ")}.`);
    const stray = Object.keys(values).find((key) => !known.includes(key));
    if (stray !== undefined)
      throw new Error(`There is no parameter ${show(stray)}. Call again with ${known.join(", ")}.`);
    this.#values = values;
  }

  text(key: string): string {
    const value = this.#values[key];
    if (typeof value !== "string" || value.trim() === "")
      throw new Error(`${key} must be text that is not blank. Call again with it.`);
    if (value.length > MAX_TEXT_CHARS) {
      throw new Error(
        `${key} is longer than ${MAX_TEXT_CHARS} characters. Name the files to read instead of pasting them.`,
      );
    }
    return value;
  }

  name(key: string): string {
    const name = this.text(key).normalize("NFKC").trim().replaceAll(/\s+/gu, "-");
    if (name.length <= MAX_NAME_CHARS && /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$/u.test(name)) return name;
    throw new Error(
      `${key} must be up to ${MAX_NAME_CHARS} letters, digits, "-", "_" or ".", not ${show(name)}. Call again with a name such as "auth-review".`,
    );
  }

  /** The first option is the default. */
  choice<T extends string>(key: string, options: readonly [T, ...T[]]): T {
    const value = this.#values[key] ?? options[0];
    const chosen = options.find((option) => typeof value === "string" && plain(value) === option);
    if (chosen) return chosen;
    throw new Error(
      `${key} must be ${options.map(show).join(" or ")}, not ${show(value)}. Call again with one of them.`,
    );
  }

  count(key: string, max = Infinity): number | undefined {
    const value = this.#values[key] ?? undefined;
    if (
      value === undefined ||
      (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= max)
    )
      return value;
    const range = max === Infinity ? "0 or more" : `from 0 to ${max}`;
    throw new Error(
      `${key} must be a whole number, ${range}, not ${show(value)}. Correct it or leave it out.`,
    );
  }

  texts(key: string): readonly string[] {
    const value = this.#values[key] ?? [];
    if (Array.isArray(value) && value.every((item) => typeof item === "string")) return value;
    throw new Error(`${key} must be a list of names or ids, not ${show(value)}. Correct it or leave it out.`);
  }
}

/** Finds a child below the caller by id, by name, or by path from the caller or from the root. */
export function findChild({ crew, node }: Caller, reference: string): Member {
  const key = plain(reference).replaceAll(/\s+/gu, "-");
  const paths = [`${plain(pathOf(node))}/${key}`, `${ROOT_NAME}/${key}`, key, `/${key}`];
  const candidates = [crew.members.get(key), ...paths.map((path) => crew.named.get(path))];
  const member = candidates.find((found) => found?.row.kind === "child" && found.isBelow(node));
  if (member) return member;
  const known = [...crew.named.values()].filter((child) => child.isBelow(node)).map(({ row }) => row.name);
  const next =
    known.length > 0 ? `Yours are ${listOf(known.toReversed(), 50)}.` : `Start one with ${TOOLS.spawn}.`;
  throw new Error(`You have no agent ${show(reference)}. ${next}`);
}
