/** The demo model under `/ultracode`: the root calls the built-in review, and its agents find and refute. */
import { read, structured } from "../support/cast.ts";
import type { ModelRequest } from "../support/request.ts";
import { jobIn } from "../support/review-job.ts";
import type { Line } from "../support/script.ts";
import type { Call } from "../support/wire.ts";
import { ANGLES, AUDIT_TASK, findingsOfGrep, grepFor, judge, LIST_FILES, report } from "./audit.ts";

/** An item of one of the review's three lists. */
interface ListItem {
  readonly file?: string;
  readonly line?: number;
  readonly claim?: string;
  readonly check?: { readonly evidence: string };
  readonly angle?: string;
  readonly gap?: string;
}

const meta = { name: "review", description: "Search from several angles, then try to refute each finding" };

/** The review's own first angles, for which the demo's stand in when the review is given none. */
const DEFAULT_ANGLES = ["security", "contracts", "logic", "edge cases"];

function describe({ file, line, claim, check, angle, gap }: ListItem): string {
  if (claim === undefined) return gap ?? `the search for ${angle}`;
  return [`\`${file}:${line}\`: ${claim}`, check?.evidence].filter(Boolean).join(". ");
}

/** Undefined unless the plugin has asked for a workflow, or one has just returned. */
export function leadReview({ news, results }: ModelRequest): Line | undefined {
  const notes = news.filter((text) => text.startsWith("[ultracode"));
  // A workflow that the person typed has run already, and its reply is in the note.
  const typed = notes.find((text) => text.startsWith("[ultracode] "));
  if (notes.length > 0 && !typed) {
    const args = { task: AUDIT_TASK, angles: ANGLES.map(({ name, looksFor }) => `${name}: ${looksFor}`) };
    const review: Call = ["workflow", { meta, script: 'return workflow("review", args)', args }];
    return { text: `I will run the built-in review from ${ANGLES.length} angles.`, calls: [review] };
  }

  const output = typed ?? results[0];
  if (output === undefined) return undefined;
  const json = /^Return value:\n(\{.*\})$/m.exec(output)?.[1];
  if (json === undefined || !json.includes('"confirmed":')) return `The workflow's reply:\n\n${output}`;
  const value: Record<string, readonly ListItem[]> = JSON.parse(json);
  const rows = (key: string): string[] => (value[key] ?? []).map(describe);
  return report({ Confirmed: rows("confirmed"), Refuted: rows("refuted"), Unchecked: rows("unchecked") });
}

/** Answers the review's three questions: what is wrong, whether it holds, and what was not covered. */
export function reviewAgent(request: ModelRequest): Line {
  const job = jobIn(request);
  const { brief } = job;
  // An agent that is told to go on after a Stop looks again, since the Stop may have cut its tool call short.
  const results = request.news.length > request.results.length ? [] : request.results;
  const [output] = results;

  if (job.role === "finder") {
    const angle = ANGLES.find(({ name }, index) =>
      [name, DEFAULT_ANGLES[index]!].some((start) => job.angle.startsWith(start)),
    );
    if (!angle) return [structured({ findings: [] })];
    if (output === undefined) return [grepFor(angle)];
    const findings = findingsOfGrep(angle, output).filter(
      ({ file, line }) => !brief.includes(`"${file}:${line}: `),
    );
    return [structured({ findings })];
  }

  if (job.role === "refuter") {
    const places = job.candidates.map(({ id }) => id.split(":"));
    if (output === undefined) return places.map(([file]) => read(file));
    const verdicts = job.candidates.map(({ id }, index) => ({
      id,
      ...judge(Number(places[index]?.[1]), results[index] ?? ""),
    }));
    return [structured({ verdicts })];
  }

  if (output === undefined) return [LIST_FILES];
  const untouched = output.split("\n").filter((file) => file.endsWith(".py") && !brief.includes(file));
  return [structured({ gaps: untouched.map((file) => `No search matched anything in ${file}.`) })];
}
