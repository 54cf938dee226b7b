/** Writes a review as the workflow commands from which GitHub Actions makes annotations. */
import type { Severity } from "../../protocol.ts";
import { REVIEW_STRINGS } from "../../text/review.ts";
import { REVIEW_VIEWS } from "../../text/review-views.ts";
import { withoutLogCommands } from "../../text/ci-log.ts";
import { reviewLines } from "../../run/reviews.ts";
import type { CiFinding, CiReport } from "./ci-report.ts";
import { tagsOf } from "./wording.ts";

type Level = "error" | "warning" | "notice";

/** GitHub shows ten annotations of each level for one step. Standard output and the step's summary have the rest. */
const MAX_OF_A_LEVEL = 10;
const LEVELS: Readonly<Record<Severity, Level>> = {
  critical: "error",
  high: "error",
  medium: "warning",
  low: "notice",
};

interface Annotation {
  readonly level: Level;
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
  readonly title?: string;
}

function commandOf({ level, message, ...properties }: Annotation): string {
  const pairs = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${String(value).replaceAll(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  const rest = `${level} ${pairs.join(",")}::${message.replaceAll(/[%\r\n]/g, encodeURIComponent)}`;
  return `::${withoutLogCommands(rest)}`;
}

export function annotationsOf(report: CiReport): string[] {
  const { language, isComplete, hasGate, tallies, open, dismissed, ruleEdits } = report;
  const say = REVIEW_VIEWS[language];
  const { noted, severity } = REVIEW_STRINGS[language];
  const ofFinding = (finding: CiFinding): Annotation => ({
    level: finding.list === "dismissed" ? "notice" : LEVELS[finding.severity],
    message: finding.message,
    file: finding.file,
    line: finding.file === undefined ? undefined : finding.line,
    title: noted(severity(finding.severity), tagsOf(finding, language)),
  });
  const shortfall = [...reviewLines(tallies, language), say.notComplete].join("\n");
  const all: Annotation[] = [
    ...(isComplete ? [] : [{ level: "warning", message: shortfall, title: say.title } as const]),
    ...ruleEdits.map(
      (file) => ({ level: "warning", message: say.ruleEdit, file, title: say.title }) as const,
    ),
    ...[...(hasGate ? dismissed : []), ...open].map(ofFinding),
  ];
  const byLevel = Map.groupBy(all, ({ level }) => level);
  return [...byLevel.values()].flatMap((group) => group.slice(0, MAX_OF_A_LEVEL).map(commandOf));
}
