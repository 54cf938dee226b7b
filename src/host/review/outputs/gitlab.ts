/** Writes a review as GitLab's code quality report. That is a bare list, so what was not read is listed as issues too. */
import type { Severity } from "../../protocol.ts";
import { portableJson } from "../../text/format.ts";
import { REVIEW_VIEWS } from "../../text/review-views.ts";
import { type CiFinding, type CiReport, fingerprintOf } from "./ci-report.ts";

const SEVERITIES: Readonly<Record<Severity, string>> = {
  critical: "critical",
  high: "major",
  medium: "minor",
  low: "info",
};

/** GitLab needs a place for every issue. */
const locationOf = (path = ".", line = 1): object => ({ path, lines: { begin: line } });

function issueOf({ list, severity, file, line, fullMessage, fingerprint }: CiFinding): object {
  return {
    description: fullMessage,
    check_name: `review/${severity}`,
    fingerprint,
    severity: list === "older" || list === "dismissed" ? "info" : SEVERITIES[severity],
    location: locationOf(file, file === undefined ? undefined : line),
  };
}

function remark(name: string, description: string, path?: string): object {
  return {
    description,
    check_name: `review/${name}`,
    fingerprint: fingerprintOf(name, path ?? description),
    severity: "info",
    location: locationOf(path),
  };
}

export function codeQualityOf(report: CiReport): string {
  const { language, isComplete, hasGate, open, older, dismissed, omissions, unread, ruleEdits } = report;
  const say = REVIEW_VIEWS[language];
  const issues = [
    ...[...open, ...older, ...(hasGate ? dismissed : [])].map(issueOf),
    ...(isComplete ? [] : [remark("incomplete", say.notComplete)]),
    ...ruleEdits.map((path) => remark("rule-edit", say.ruleEdit, path)),
    ...omissions.map((text) => remark("gap", text)),
    ...unread.map(({ path, message }) => remark("unread", message, path)),
  ];
  return `${portableJson(issues)}\n`;
}
