/** Writes a review as SARIF 2.1.0, which code scanning services read. */
import type { Severity } from "../../protocol.ts";
import { reviewLines } from "../../run/reviews.ts";
import { portableJson } from "../../text/format.ts";
import { REVIEW_STRINGS } from "../../text/review.ts";
import { REVIEW_VIEWS } from "../../text/review-views.ts";
import type { CiFinding, CiReport } from "./ci-report.ts";

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";
const LEVELS: Readonly<Record<Severity, string>> = {
  critical: "error",
  high: "error",
  medium: "warning",
  low: "note",
};

/** In a SARIF message, square brackets make a link. */
const messageOf = (text: string): object => ({ text: text.replaceAll(/\[([^[\]]*)\](?=\()/g, "\\[$1\\]") });

/** GitHub refuses a result with no location, so a finding with no place is given the repository's top. */
function locationsOf(path = ".", line?: number): object[] {
  const uri = path.replace(/^\/+/, "").split("/").map(encodeURIComponent).join("/");
  const region = line === undefined ? undefined : { startLine: line };
  return [{ physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region } }];
}

function resultOf(finding: CiFinding): object {
  const { id, list, severity, file, line, fullMessage, fingerprint, isNew, proof } = finding;
  return {
    ruleId: `review/${severity}`,
    level: list === "older" || list === "dismissed" ? "note" : LEVELS[severity],
    message: messageOf(fullMessage),
    locations: locationsOf(file, file === undefined ? undefined : line),
    partialFingerprints: { "ultracodeFinding/v1": fingerprint },
    suppressions: list === "dismissed" ? [{ kind: "external", status: "accepted" }] : [],
    properties: { id, severity, verdict: list, isNew, command: proof?.command },
  };
}

export function sarifOf(report: CiReport): string {
  const { language, isComplete, hasGate, tallies, gateLines, omissions, unread, ruleEdits } = report;
  const say = REVIEW_VIEWS[language];
  const notification = (level: string, text: string, path?: string): object => ({
    level,
    message: messageOf(text),
    locations: path === undefined ? undefined : locationsOf(path),
  });
  const rules = Object.entries(LEVELS).map(([severity, level]) => ({
    id: `review/${severity}`,
    shortDescription: {
      text: REVIEW_STRINGS[language].noted(say.title, REVIEW_STRINGS[language].severity(severity)),
    },
    defaultConfiguration: { level },
  }));
  const toolExecutionNotifications = [
    ...[...reviewLines(tallies, language), ...gateLines].map((line) => notification("note", line)),
    ...(isComplete ? [] : [notification("error", say.notComplete)]),
    ...ruleEdits.map((path) => notification("warning", say.ruleEdit, path)),
    ...omissions.map((text) => notification("warning", text)),
    ...unread.map(({ path, message }) => notification("warning", message, path)),
  ];
  const run = {
    tool: { driver: { name: "dsh-ultracode", rules } },
    invocations: [{ executionSuccessful: isComplete, toolExecutionNotifications }],
    results: [...report.open, ...report.older, ...(hasGate ? report.dismissed : [])].map(resultOf),
  };
  return `${portableJson({ $schema: SCHEMA, version: "2.1.0", runs: [run] })}\n`;
}
