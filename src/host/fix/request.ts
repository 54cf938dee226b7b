/** Reads what a fix is asked for. */
import { choiceOf, fieldsOf, textOf } from "../review/fields.ts";
import type { Grammar } from "../review/options.ts";
import { Refusal } from "../review/refusal.ts";
import { FIX_STRINGS } from "../text/fix.ts";
import { plain } from "../text/format.ts";
import type { ScriptLevel } from "../workflow/sandbox/messages.ts";
import { FINDING_ID } from "../review/findings/finding.ts";

export interface FixRequest {
  readonly ids: readonly string[];
  /** With no ids these words describe the bug. With ids they say how to fix it. */
  readonly task: string;
  readonly test?: string;
  readonly depth: NonNullable<ScriptLevel>;
}

const GRAMMAR: Grammar = {
  name: "fix",
  options: { test: { type: "string", field: "test" }, depth: { type: "string", field: "depth" } },
  fields: ["task", "ids", "test", "depth"],
};

/** These run no tests by themselves, so the rest of the command has been taken for words. */
const RUNNER = /^(?:npm|npx|pnpm|yarn|bun|deno|node|python3?|uv|poetry|cargo|go|dotnet|mvn|gradle)$/;
/** What someone may have meant for an id. */
const LIKE_AN_ID = /^(?=.*\d)[a-z\d]{1,12}$/;
const FILLER = /^(?:and|all|it|them|everything|please|the|findings?|和|全部|所有)$/;

const wordsIn = (text: string): string[] =>
  (plain(text).match(/[a-z\d]+|\p{L}+/gu) ?? []).filter((word) => !FILLER.test(word));

function idsIn(text: string): Pick<FixRequest, "ids" | "task"> {
  const words = wordsIn(text);
  // One word describes no bug, except in a script that has no spaces.
  const isOneWord = words.length === 1 && /^[a-z]+$/.test(words[0]!);
  if (isOneWord || words.every((word) => LIKE_AN_ID.test(word))) return { ids: words, task: "" };
  return { ids: words.filter((word) => FINDING_ID.test(word)), task: text };
}

/** Throws a `Refusal` for arguments that the fix does not take. */
export function readFixRequest(args: unknown, level: ScriptLevel | undefined): FixRequest {
  const given = fieldsOf(GRAMMAR, Array.isArray(args) ? { ids: args } : args);
  const test = textOf(GRAMMAR, given.test, "test");
  if (test && RUNNER.test(test)) throw new Refusal((_, language) => FIX_STRINGS[language].quoteCommand(test));
  const listed = [given.ids].flat().flatMap((id) => wordsIn(textOf(GRAMMAR, id, "ids") ?? ""));
  const { ids, task } = idsIn(textOf(GRAMMAR, given.task, "task") ?? "");
  return {
    ids: [...new Set([...listed, ...ids])],
    task,
    test,
    depth: choiceOf(GRAMMAR, given.depth, "depth", ["high", "ultra"] as const) ?? level ?? "high",
  };
}
