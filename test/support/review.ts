/** Reads the briefs of the built-in review, so that a scripted model can play its agents. */
import { failure, play, structured, workflow } from "../../scripts/support/cast.ts";

export const SEVERITIES = ["critical", "high", "medium", "low"];

export const isCompleteness = (brief) => brief.includes("You are the last reviewer");

/** The angle and the round of a finder's brief, or nothing for another agent's. */
export function finderOf(brief) {
  const angle = /^Your angle: (.*)$/m.exec(brief)?.[1];
  return angle && { angle, round: Number(/^This is round (\d+)\./m.exec(brief)?.[1] ?? 1) };
}

/** The candidates in a refuter's brief. */
export const candidatesIn = (brief) => (brief.match(/^\{"id":.*$/gm) ?? []).map((line) => JSON.parse(line));

/** Answers a brief as the agent that it is for. `judge` gets a candidate's claims, and gives a verdict or nothing. */
export function reviewers({ find, judge = () => "confirmed", gaps = [] }) {
  return (brief) => {
    const finder = finderOf(brief);
    if (finder) {
      const findings = find(finder);
      return findings && { findings };
    }
    const candidates = candidatesIn(brief);
    if (candidates.length === 0) return gaps && { gaps };
    return {
      verdicts: candidates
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
    const value = answer(request.text);
    return value ? [structured(value)] : failure(400);
  });
}
