/** The built-in review, against the same method as a model would write it for stock `workflow`. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { workflow } from "../support/cast.ts";
import { commitFiles } from "../support/repository.ts";
import type { RequestLog } from "../support/request.ts";
import { until } from "../support/until.ts";
import type { Figures } from "./figures.ts";
import { anglesFor, type Habits, placeOf, PROJECT, REAL_BUGS, reviewers } from "./reviewers.ts";
import { stageFor } from "./routes.ts";
import { centsFor, ROOT_REPLY_MS, type Stage } from "./stage.ts";

const TASK = "Review the project for bugs.";

/** It has one refuter for each finding, and knows a finding again only by its exact words. */
const STOCK_SCRIPT = `const S = { type: "string" };
const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
const ask = (text, properties) => agent(args.task + "\\n" + text, { schema: object(properties) });
const finding = object({ file: S, line: { type: "integer" }, severity: S, claim: S, evidence: S });
const seen = new Map();
for (let round = 1, quiet = 0; quiet < 2 && round <= (args.depth === "ultra" ? 6 : 1); round++) {
  const known = [...seen.keys()];
  const brief = "This is round " + round + ". Skip: " + JSON.stringify(known) + "\\nList findings.\\nYour angle: ";
  const answers = await parallel(args.angles.map((angle) => () => ask(brief + angle, { findings: { type: "array", items: finding } })));
  for (const one of answers.flatMap((answer) => answer?.findings ?? [])) seen.set(one.claim, one);
  quiet = seen.size === known.length ? quiet + 1 : 0;
}
const out = { confirmed: [], refuted: [], unchecked: [] };
await parallel([...seen.values()].map((one) => async () => {
  const answer = await ask("Try to refute: " + JSON.stringify(one), { verdict: { ...S, enum: Object.keys(out) }, evidence: S });
  out[answer?.verdict ?? "unchecked"].push({ ...one, evidence: answer?.evidence ?? "" });
}));
if (args.depth === "ultra") {
  const answer = await ask("List what this misses: " + JSON.stringify([...seen.keys()]), { gaps: { type: "array", items: S } });
  out.unchecked.push(...(answer?.gaps ?? ["The completeness check failed."]));
}
return out;`;

export interface Review extends Habits {
  readonly depth: "high" | "ultra";
}

interface Result {
  readonly confirmed: readonly { readonly file: string; readonly line: number }[];
}

/** Finders miss the line by one, so a place is rounded to the nearest ten. */
function bugsIn({ confirmed }: Result): Figures {
  const places = new Set(
    confirmed.map(({ file, line }) => placeOf({ file, line: Math.round(line / 10) * 10 })),
  );
  const bugs = REAL_BUGS.filter((place) => places.has(place)).length;
  return { bugs, falseAlarms: places.size - bugs };
}

/** The root calls `workflow` with `script`, if there is one, and then explains the result. */
async function play(
  stage: Stage,
  review: Review,
  script: string | undefined,
  act: (session: string, log: RequestLog) => Promise<void>,
) {
  commitFiles(stage.dsh.workspace, PROJECT);
  const session = await stage.dsh.newSession();
  const members = reviewers(review);
  const args = { task: TASK, angles: anglesFor(review.finders), depth: review.depth };
  const measured = await stage.measure({
    script(request) {
      if (request.who !== "root") return members(request);
      if (script && request.step === 0) return { calls: [workflow(script, args)], delayMs: ROOT_REPLY_MS };
      return { text: "The findings.", delayMs: ROOT_REPLY_MS };
    },
    act: (log) => act(session, log),
    isLast: ({ step }) => !script || step > 0,
  });
  return { ...measured, session };
}

export async function stockReview(review: Review, stockWidth?: number): Promise<Figures> {
  await using stage = await stageFor("workflow", { stockWidth });
  const { figures, closing } = await play(stage, review, STOCK_SCRIPT, (session) =>
    stage.type(session, TASK),
  );
  const json = /^\{$[^]*^\}$/m.exec(closing.last)?.[0];
  if (json === undefined) throw new Error(`The stock script gave no result:\n${closing.last.slice(0, 2000)}`);
  return { ...figures, ...bugsIn(JSON.parse(json)) };
}

async function bugsReported(stage: Stage, session: string, run: number): Promise<Figures> {
  const path = join(stage.dsh.home, "ultracode", session, String(run), "report.json");
  const report: { workflows: { value: Result }[] } = await until("a complete report", async () => {
    const stored = JSON.parse(await readFile(path, "utf8"));
    return stored.complete && stored;
  });
  return bugsIn(report.workflows.at(-1)?.value ?? { confirmed: [] });
}

/** Under a level, the root starts the built-in review. */
export async function calledReview(review: Review): Promise<Figures> {
  await using stage = await stageFor("/ultracode");
  const { figures, session } = await play(
    stage,
    review,
    'return workflow("review", { ...args, all: true })',
    (id) => stage.type(id, `/ultracode ${review.depth} ${TASK}`),
  );
  return { ...figures, ...(await bugsReported(stage, session, 1)) };
}

/** With `stopAtCents`, the person presses Stop once that much is spent, and then resumes. */
export async function typedReview(review: Review, stopAtCents?: number): Promise<Figures> {
  await using stage = await stageFor("/ultracode");
  const angles = anglesFor(review.finders).map((angle) => `--angle ${angle}`);
  const { figures, session } = await play(stage, review, undefined, async (id, log) => {
    await stage.type(id, `/ultracode-run review --all --depth ${review.depth} ${angles.join(" ")} ${TASK}`);
    if (stopAtCents === undefined) return;
    await until("the time to stop", () => centsFor(log.requests) >= stopAtCents, 300_000);
    await stage.dsh.cancel(id);
    await stage.idle(id);
    await stage.type(id, "/ultracode-run resume");
  });
  return { ...figures, ...(await bugsReported(stage, session, stopAtCents === undefined ? 1 : 2)) };
}
