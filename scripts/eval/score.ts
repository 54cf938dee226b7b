/** Scores an attempt by places and by tests, with no model. */
import type { Bug } from "./cases.ts";
import type { Releases } from "./releases.ts";
import type { Attempt, Finding, Route } from "./routes.ts";
import { hiddenJob, runJobs } from "./sandbox.ts";

/** A change with a bug has the first three, and a clean one the last. */
export interface Score {
  readonly found?: boolean;
  readonly reproduced?: boolean;
  readonly fixed?: boolean;
  readonly serious?: number;
}

/** One finished trial: a route on a case. */
export interface Result {
  readonly case: string;
  readonly route: Route;
  readonly score: Score;
  /** It is absent if the agent left no list that code can read. */
  readonly findings?: readonly (Omit<Finding, "proof"> & { readonly command?: string })[];
  readonly dollars: number;
  readonly seconds: number;
  readonly requests: number;
  readonly isCut: boolean;
}

const NEARBY_LINES = 3;

function isAt({ places }: Bug, { file, line = Number.NaN }: Finding): boolean {
  return places.some(
    (place) => place.file === file && place.from - NEARBY_LINES <= line && line <= place.to + NEARBY_LINES,
  );
}

export async function scoreOf(
  bug: Bug | undefined,
  { after, mended }: Releases,
  { findings = [], fixed }: Pick<Attempt, "findings" | "fixed">,
  run = runJobs,
): Promise<Score> {
  if (bug === undefined) {
    return {
      serious: findings.filter(({ severity }) => severity === "critical" || severity === "high").length,
    };
  }
  const hits = findings.filter((finding) => isAt(bug, finding));
  const proofs = hits.flatMap(({ proof }) => proof ?? []);
  const outcomes = await run([
    ...proofs.flatMap(({ command, files }) =>
      [after, mended].map((release) => ({ command, files: { ...files, ...release } })),
    ),
    ...(fixed ? [hiddenJob(bug, fixed)] : []),
  ]);
  const codes = outcomes.map(({ exitCode }) => exitCode);
  return {
    found: hits.length > 0,
    // A timeout has no code, and shows nothing.
    reproduced: proofs.some((_, index) => Boolean(codes[2 * index]) && codes[2 * index + 1] === 0),
    fixed: fixed !== undefined && codes.at(-1) === 0,
  };
}
