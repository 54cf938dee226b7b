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

function describe({ file, line, claim, check, angle, gap }: ListItem): string {
  if (claim === undefined) return gap ?? `the search for ${angle}`;
  return [`\`${file}:${line}\`: ${claim}`, check?.evidence].filter(Boolean).join(". ");
}

/** Undefined unless the plugin has asked for a workflow, or one has just returned. */
export function leadReview({ news, results }: ModelRequest): Line | undefined {
  const asked = news.filter((text) => text.startsWith("[ultracode")).join("\n");
  if (asked.includes("finish the last incomplete run")) {
    const resume: Call = ["workflow", { meta, script: "return workflow({ resume: true })" }];
    return { text: "I will finish the review. What was done before is reused.", calls: [resume] };
  }
  if (asked) {
    const args = { task: AUDIT_TASK, angles: ANGLES.map(({ name, looksFor }) => `${name}: ${looksFor}`) };
    const review: Call = ["workflow", { meta, script: 'return workflow("review", args)', args }];
    return { text: `I will run the built-in review from ${ANGLES.length} angles.`, calls: [review] };
  }

  const [output] = results;
  if (output === undefined) return undefined;
  const json = /^Return value:\n(\{.*\})$/m.exec(output)?.[1];
  if (json === undefined) return `The review gave no result:\n\n${output}`;
  const value: Record<string, readonly ListItem[]> = JSON.parse(json);
  const rows = (key: string): string[] => (value[key] ?? []).map(describe);
  return report({ Confirmed: rows("confirmed"), Refuted: rows("refuted"), Unchecked: rows("unchecked") });
}

/** Answers the review's three questions: what is wrong, whether it holds, and what was not covered. */
export function reviewAgent(request: ModelRequest): Line {
  const job = jobIn(request);
  const { brief } = job;
  const { results } = request;
  const [output] = results;

  if (job.role === "finder") {
    const angle = ANGLES.find(({ name }) => job.angle.startsWith(name));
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
