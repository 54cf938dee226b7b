/** Tells a scripted model which of a review's agents it is playing, from the schema that the agent must answer with. */
import type { ModelRequest } from "./request.ts";

/** One line of a refuter's brief. */
interface ListedCandidate {
  readonly id: string;
  readonly claims: readonly { readonly claim: string; readonly evidence: string }[];
}

export type ReviewJob = { readonly brief: string } & (
  | { readonly role: "finder"; readonly angle: string; readonly round: number }
  | { readonly role: "refuter"; readonly candidates: readonly ListedCandidate[] }
  | { readonly role: "completeness" | "other" }
);

/** A finder's angle and round are not in its schema, so they are read from its brief. */
export function jobFor(schema: { readonly properties?: object } | undefined, brief: string): ReviewJob {
  const asksFor = (list: string): boolean => Object.hasOwn(schema?.properties ?? {}, list);
  if (asksFor("findings")) {
    const angle = /^Your angle: (.*)$/m.exec(brief)?.[1];
    if (angle === undefined) throw new Error(`A finder's brief names no angle:\n${brief}`);
    return { role: "finder", brief, angle, round: Number(/^This is round (\d+)\./m.exec(brief)?.[1] ?? 1) };
  }
  if (asksFor("verdicts")) {
    const lines = brief.split("\n").filter((line) => line.startsWith('{"id":'));
    return { role: "refuter", brief, candidates: lines.map((line) => JSON.parse(line)) };
  }
  return { role: asksFor("gaps") ? "completeness" : "other", brief };
}

export function jobIn({ schemas, messages }: ModelRequest): ReviewJob {
  const tool = schemas.find(({ name }) => name === "structured_output");
  return jobFor(tool?.parameters, messages.find(({ role }) => role === "user")?.text ?? "");
}
