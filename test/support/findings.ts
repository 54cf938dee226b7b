/** A review's board and checkers with no harness: the change is made in memory, and a function plays the checkers. */
import { answerTo, jobFor } from "../../scripts/support/reviewer.ts";
import { Findings } from "../../src/host/review/findings/board.ts";
import { checkWaiting } from "../../src/host/review/findings/checks.ts";
import { runPending } from "../../src/host/review/proof/pending.ts";
import { Proofs } from "../../src/host/review/proof/proofs.ts";

export const SNAPSHOT = "/tmp/copies/snapshot";

/** Each file is written as a diff, whose lines begin with a space, `+` or `-`. A file with no sign is not in the change. */
export function changeOf(diffs, { lineEnd = "\n", renamed = {}, ...fields } = {}) {
  const texts = new Map();
  const files = Object.entries(diffs).flatMap(([path, rows]) => {
    const present = [];
    const lines = rows.map((row) => {
      const [kind, text] = [{ "+": "added", "-": "removed" }[row[0]] ?? "context", row.slice(1)];
      return { kind, text, line: kind === "removed" ? present.length + 1 : present.push(text) };
    });
    if (present.length > 0) texts.set(path, present.map((text) => text + lineEnd).join(""));
    const isChanged = path in renamed || lines.some(({ kind }) => kind !== "context");
    return isChanged ? { path, oldPath: renamed[path], hunks: [{ header: "@@", lines }] } : [];
  });
  const base = { name: "main", commit: "abc123" };
  return {
    base,
    prefix: "",
    files,
    skipped: [],
    covers: () => true,
    read: async (path) => texts.get(path),
    ...fields,
  };
}

/** So many lines that all differ. */
export const rowsOf = (length, sign = "+") =>
  Array.from({ length }, (_, index) => `${sign}step(${index + 1});`);

/** With `exec`, which stands in for the host's, commands can be run. */
export function boardOf(change, task = "", exec) {
  const workspace = { folder: "/home/me/project", keep: (name) => `/runs/${name}` };
  const proofs = new Proofs({ exec, workspace, whyNoCommand: () => undefined }, change);
  const findings = new Findings(change, [SNAPSHOT, "C:\\Users\\me\\project"]);
  const jobs = [];
  /** `judge` is that of the scripted reviewer. `ending` may replace fields of a checker's result. */
  async function check(judge, { agents = Infinity, ending = () => ({}), ...options } = {}) {
    const reviewers = {
      left: () => agents,
      async ask(brief, assignment) {
        agents -= 1;
        const job = { ...jobFor(assignment.schema, await brief), ...assignment };
        jobs.push(job);
        const [access] = assignment.wantedAccess;
        return {
          outcome: "done",
          id: "checker",
          access,
          answer: answerTo(job, { judge }),
          ...(await Promise.resolve(ending(job))),
        };
      },
    };
    const review = { findings, change, task, language: "zh", reviewers, proofs, progressed() {} };
    await runPending(review, findings.all());
    return checkWaiting(review, options);
  }
  /** Each list that is not empty, as `severity claim`, with the duplicates after `=`. */
  function summary() {
    const said = ({ severity, claim, otherClaims = [] }) =>
      [
        `${severity} ${claim}`,
        ...otherClaims.map((other) => other.claim).sort((a, b) => a.localeCompare(b)),
      ].join(" = ");
    const lists = Object.entries(findings.lists()).filter(([, list]) => list.length > 0);
    return Object.fromEntries(lists.map(([name, list]) => [name, list.map(said)]));
  }
  return { findings, jobs, check, summary };
}
