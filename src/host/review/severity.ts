/** Reads and orders severities. */
import { SEVERITIES, type Severity } from "../protocol.ts";
import { plain } from "../text/format.ts";

/** The words that models use for each severity. */
const WORDS: Readonly<Record<Severity, string>> = {
  critical: "crit(?:ical)?|block(?:er|ing)?|fatal|p0|致命|严重(?!程度|性|度)|紧急|阻塞|阻断",
  high: "high(?:est)?|major|severe|serious|important|error|p1|高|重要(?!程度|性)",
  medium: "med(?:ium)?|moderate|warn(?:ing)?|p2|中|一般",
  low: "low(?:est)?|minor|nit(?:pick)?|info(?:rmational)?|trivial|style|suggest(?:ion)?|note|p3|p4|低|轻|建议",
};
const NEGATION =
  "(?:non?|not|n['’]t|un)[ -]?(?:(?:a|very|really|that|so) )?|(?:不|非(?!常)|无)[太很是算会]{0,2}";
const ANY_WORD = SEVERITIES.map((severity) => `(?<${severity}>${WORDS[severity]})`).join("|");
const RATING = new RegExp(`(?:(?<not>${NEGATION})|(?<![a-z]))(?:${ANY_WORD})(?![a-z])`, "g");

/** The first severity that the text affirms, if any. One that only denies a grave severity means `low`. */
export function severityIn(text = ""): Severity | undefined {
  const ratings = [...plain(text).matchAll(RATING)].map(({ groups = {} }) => groups);
  const affirmed = ratings.find(({ not }) => !not);
  if (affirmed) return SEVERITIES.find((severity) => affirmed[severity]);
  return ratings.some(({ critical, high }) => critical ?? high) ? "low" : undefined;
}

export function readSeverity(text?: string): Severity {
  return severityIn(text) ?? "medium";
}

interface Rated {
  readonly severity: Severity;
}

const rank = ({ severity }: Rated): number => SEVERITIES.indexOf(severity);

export const isMoreSevere = (a: Rated, b: Rated): boolean => rank(a) < rank(b);

/** The most severe come first. Items of one severity keep their order. */
export function bySeverity<Item extends Rated>(items: readonly Item[]): Item[] {
  return items.toSorted((a, b) => rank(a) - rank(b));
}

/** The first of the most severe items. There must be at least one. */
export function mostSevere<Item extends Rated>(items: readonly Item[]): Item {
  return items.reduce((most, item) => (isMoreSevere(item, most) ? item : most));
}
