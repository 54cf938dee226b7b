/** What the scripted model does in the review of a real commit, whichever tool asks it. */
import { ROOT } from "../support/install.ts";
import { git } from "../support/repository.ts";
import type { ModelRequest } from "../support/request.ts";
import type { Reply } from "../support/script.ts";

const PROBLEM_COUNT = 4;
/** What an agent thinks in each step: 250 tokens. */
export const THOUGHT = "".padEnd(250 * 4, "Weighing the evidence. ");
export const EACH_REPLY = { reasoning: THOUGHT, delayMs: 1000 };

/** A request that only warms the cache uses up its limit. */
export const warmingReply = ({ maxTokens = 0 }: ModelRequest): Reply => ({
  reasoning: THOUGHT.slice(0, 4 * maxTokens),
  finish: "max-tokens",
});

export interface Problem {
  readonly file: string;
  readonly line: number;
  readonly quote: string;
}

/** Puts a commit of this repository into the empty `folder`. */
export function checkOut(commit: string, folder: string): void {
  git(folder, "clone", "--quiet", "--no-checkout", ROOT, ".");
  try {
    git(folder, "checkout", "--quiet", "--detach", commit);
  } catch (cause) {
    throw new Error(`This clone lacks the commit ${commit}. Run \`git fetch --unshallow\`.`, { cause });
  }
}

/** The longest added line of each of the new or edited files in src/ that gain most. Every tool is shown those lines. */
export function problemsIn(folder: string): Problem[] {
  const gains = git(folder, "diff", "--numstat", "-M", "--diff-filter=AM", "HEAD^", "HEAD", "--", "src")
    .trim()
    .split("\n")
    .map((row) => row.split("\t"))
    .toSorted(([a], [b]) => Number(b) - Number(a));
  return gains.slice(0, PROBLEM_COUNT).map(([, , file = ""]) => {
    const diff = git(folder, "diff", "--no-color", "--no-ext-diff", "HEAD^", "HEAD", "--", file);
    const added = [...diff.matchAll(/^\+(?!\+\+)(.*)/gm)].map(([, text = ""]) => text);
    const quote = added.reduce((longest, text) => (text.length > longest.length ? text : longest));
    const line = git(folder, "show", `HEAD:${file}`).split("\n").indexOf(quote) + 1;
    return { file, line, quote: quote.trim() };
  });
}

/** A report of a problem. No two agents word it alike, so none of them can be merged without a request. */
export const wordingOf = ({ file }: Problem, agent: number) => ({
  claim: `The change to ${file} gives a wrong result when its input is empty (wording ${agent}).`,
  evidence: "With an empty list the condition is false, the value stays unset, and the caller uses it.",
});

/** Of the files before an agent, the one that it reads. */
export const fileToRead = (files: readonly (string | undefined)[], problems: readonly Problem[]) =>
  problems.find(({ file }) => files.includes(file))?.file ?? files[0];

/** A request that a Stop cut short took the agent no further, so only its own replies count. */
export const stepOf = ({ messages }: Pick<ModelRequest, "messages">): number =>
  messages.filter(({ role }) => role === "assistant").length;
