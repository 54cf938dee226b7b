import { readFileSync } from "node:fs";

/** A root's log as a release stored it. These are never rewritten: a new format adds a folder. */
export function stored(name) {
  const text = readFileSync(new URL(`../fixtures/${name}.jsonl`, import.meta.url), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
