/** Plays the agents of the built-in review. */
import { failure, play, structured, workflow } from "../../scripts/support/cast.ts";
import { jobIn } from "../../scripts/support/review-job.ts";

export const SEVERITIES = ["critical", "high", "medium", "low"];

/** Answers the job of any agent of a review. `judge` gets a candidate's claims, and gives a verdict or nothing. */
export function reviewers({ find, judge = () => "confirmed", gaps = [] }) {
  return (job) => {
    if (job.role === "finder") {
      const findings = find(job);
      return findings && { findings };
    }
    if (job.role === "completeness") return gaps && { gaps };
    return {
      verdicts: job.candidates
        .map(({ id, claims }) => ({
          id,
          verdict: judge(claims.map(({ claim }) => claim)),
          evidence: `ran ${id}`,
        }))
        .filter(({ verdict }) => verdict),
    };
  };
}

/** Sixteen bugs in four files, as one finder words and places them in one round. */
export function sixteenBugs({ angle, round }) {
  const finder = angle.length + round;
  return Array.from({ length: 16 }, (_, bug) => ({
    file: `${["", "./", "/home/me/shop/"][finder % 3]}src/part${bug % 4}.js`,
    line: 20 + 10 * Math.floor(bug / 4) + (finder % 3) - 1,
    severity: SEVERITIES[bug % 4],
    claim: `Bug ${bug}, as ${angle.split(":")[0]} saw it in round ${round}`,
    evidence: "See the code.",
  }));
}

/** Every claim in a list of candidates. */
export const claimsOf = (list) =>
  list.flatMap((item) => [item, ...(item.otherClaims ?? [])]).flatMap(({ claim }) => claim ?? []);

/** A finder that has `count` new findings in every round, spread over `files` files. */
export function neverDry(count, files) {
  const reported = [];
  const find = () =>
    Array.from({ length: count }, () => {
      const n = reported.length;
      reported.push(`problem ${n}`);
      return {
        file: `f${n % files}.js`,
        line: 10 * n + 10,
        severity: SEVERITIES[(n % 7) % 4],
        claim: `problem ${n}`,
      };
    });
  return { find, reported };
}

/** A scripted model whose root runs the review and then answers. An agent with no answer fails. */
export function reviewScript(cast, before = () => undefined) {
  const answer = reviewers(cast);
  return play([[workflow('return workflow("review", args)', { task: "Review this branch." })]], (request) => {
    const line = before(request);
    if (line) return line;
    const value = answer(jobIn(request));
    return value ? [structured(value)] : failure(400);
  });
}
