/** The demo model under `/ultracode`: the root calls the built-in review, and its agents find and check. */
import { read, structured } from "../support/cast.ts";
import type { ModelRequest } from "../support/request.ts";
import { type FinderJob, jobIn, reviewer } from "../support/reviewer.ts";
import type { Line } from "../support/script.ts";
import type { Call } from "../support/wire.ts";
import { ANGLES, AUDIT_TASK, judge, report } from "./audit.ts";

/** An item of one of the review's lists. */
interface ListItem {
  readonly file?: string;
  readonly line?: number;
  readonly claim?: string;
  readonly check?: { readonly evidence: string };
  readonly gap?: string;
}

const meta = { name: "review", description: "Read the project, then check each claim" };

function describe({ file, line, claim, check, gap = "" }: ListItem): string {
  if (claim === undefined) return gap;
  return [`\`${file}:${line}\`: ${claim}`, check?.evidence].filter(Boolean).join(". ");
}

/** Undefined unless the plugin has asked for a workflow, or one has just returned. */
export function leadReview({ news, results }: ModelRequest): Line | undefined {
  const notes = news.filter((text) => text.startsWith("[ultracode"));
  // A workflow that the person typed has run already, and its reply is in the note.
  const typed = notes.find((text) => text.startsWith("[ultracode] "));
  if (notes.length > 0 && !typed) {
    const script = `return workflow("review", ${JSON.stringify({ all: true, task: AUDIT_TASK })})`;
    const review: Call = ["workflow", { meta, script }];
    return { text: "I will run the built-in review on the whole project.", calls: [review] };
  }

  const output = typed ?? results[0];
  if (output === undefined) return undefined;
  const json = /^Return value:\n(\{.*\})$/m.exec(output)?.[1];
  if (json === undefined || !json.includes('"confirmed":')) return `The workflow's reply:\n\n${output}`;
  const value: Record<string, readonly ListItem[]> = JSON.parse(json);
  const rows = (key: string): string[] => (value[key] ?? []).map(describe);
  return report({ Confirmed: rows("confirmed"), Refuted: rows("refuted"), Unchecked: rows("unchecked") });
}

/** Every finder applies all of the demo's rules to its part. The review merges what they report alike. */
function find({ lines }: FinderJob): object[] {
  return lines.flatMap(({ file, line, quote }) =>
    ANGLES.flatMap(({ rules }) => rules)
      .filter(([pattern]) => pattern.test(quote))
      .map(([, claim, severity]) => ({ file, line, quote, severity, claim })),
  );
}

/** A checker reads the file of each claim before it judges. The others answer from their briefs. */
export function reviewAgent(request: ModelRequest): Line {
  const job = jobIn(request);
  if (job.role !== "checker") return reviewer({ find, scope: { all: true } })(request);

  // An agent that is told to go on after a Stop looks again, since the Stop may have cut its tool call short.
  const results = request.news.length > request.results.length ? [] : request.results;
  if (results.length === 0) return job.claims.map(({ file }) => read(file));
  const verdicts = job.claims.map(({ id, line = 0 }, index) => ({
    id,
    ...judge(line, results[index] ?? ""),
  }));
  return [structured({ verdicts })];
}
