/** Says what a review would read, and what that might cost. It makes no request and no copy, and remembers nothing. */
import type { ScopeFile, Tokens } from "../protocol.ts";
import { PREVIEW_STRINGS } from "../text/review-preview.ts";
import type { BuiltInScope } from "../workflow/sandbox/built-in.ts";
import { anglesFor } from "./angles.ts";
import { planBatches } from "./findings/batches.ts";
import { lookUp, whyAllIsRead } from "./memory/earlier.ts";
import type { Circumstances } from "./memory/identity.ts";
import { planParts } from "./parts.ts";
import { hasScope, type ReviewRequest } from "./request.ts";
import { openChange, type Workspace } from "./scope/index.ts";

/** What is taken of each agent, beside the part that a finder is given. */
const ASSUMED = { requests: 4, read: 4_000, written: 1_500 };
/** One round that finds something, and the two quiet ones that end the search. */
const ASSUMED_ROUNDS = { high: 1, ultra: 3 };

export interface Preview {
  readonly base?: string;
  readonly depth: ReviewRequest["depth"];
  /** A file that would be read is `unread`. */
  readonly files: readonly ScopeFile[];
  readonly parts: number;
  readonly agents: { readonly finders: number; readonly checkers: number; readonly others: number };
  readonly tokens: Tokens;
  /** What these tokens would count against `maxRunCost`. */
  readonly cost: number;
  /** What the estimate assumes, and what else the reader should know. */
  readonly notes: readonly string[];
}

interface Setting extends Circumstances, Pick<BuiltInScope, "language" | "priceOf" | "signal"> {
  readonly workspace: Workspace;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, one) => total + one, 0);

/** Throws the `Refusal` that the review would. */
export async function previewOf(setting: Setting, request: ReviewRequest): Promise<Preview> {
  const { depth, task } = request;
  const change = await openChange(request, { ...setting.workspace, snapshot: undefined }, setting.signal);
  const known = await lookUp(setting, request, change);
  const { plan, findings, progress } = known;
  const angles = anglesFor(request, [...new Set([...change.files, ...plan.toRead])]).length;
  const earlier = Object.values(progress.parts).map(({ paths }) => paths);
  const parts = planParts(plan.toRead, earlier)
    .map(({ key, tokens }) => {
      const { rounds = 0, owed = [] } = progress.parts[key] ?? {};
      return { tokens, finders: owed.length + angles * Math.max(0, ASSUMED_ROUNDS[depth] - rounds) };
    })
    .filter(({ finders }) => finders > 0);

  const hasWords = task !== "" && !hasScope(request.scope);
  const hasFiles = plan.toRead.length + plan.unchanged.length > 0;
  const checksCompleteness = depth === "ultra" && hasFiles && (parts.length > 0 || !progress.gaps);
  const agents = {
    finders: sum(parts.map(({ finders }) => finders)),
    checkers: parts.length + planBatches(findings.due()).length,
    others: Number(hasWords) + Number(checksCompleteness),
  };
  const count = sum(Object.values(agents));
  const { requests, read, written } = ASSUMED;
  const tokens = {
    fresh: sum(parts.map((part) => part.tokens)) + count * read,
    cached: requests * (sum(parts.map((part) => part.tokens * part.finders)) + count * read),
    output: count * written,
  };

  const say = PREVIEW_STRINGS[setting.language];
  const notes = [
    count > 0 && say.assumes(ASSUMED),
    depth === "ultra" && parts.length > 0 && say.assumesRounds(ASSUMED_ROUNDS.ultra),
    task !== "" && (hasWords ? say.wordsMayNarrow : say.wordsNotRead),
    ...whyAllIsRead(known, setting.language),
  ];
  return {
    base: change.base?.name,
    depth,
    files: [
      ...plan.toRead.map(({ path }): ScopeFile => ({ path, status: "unread" })),
      ...plan.unchanged.map(({ path }): ScopeFile => ({ path, status: "unchanged" })),
      ...change.skipped,
    ],
    parts: parts.length,
    agents,
    tokens,
    cost: setting.priceOf(tokens),
    notes: notes.flatMap((note) => note || []),
  };
}
