/** Reads and orders severities. */
import type { Finding } from "../protocol.ts";

export type Severity = Finding["severity"];

/** From most to least severe. */
export const SEVERITIES: readonly Severity[] = ["critical", "high", "medium", "low"];

/** The words that models use for each severity. */
const WORDS: Readonly<Record<Severity, RegExp>> = {
  critical: /crit|block|fatal|p0|致命|严重|紧急/,
  high: /high|major|severe|serious|important|error|p1|高|重要/,
  medium: /med|moderate|warn|p2|中/,
  low: /low|minor|nit|info|trivial|style|suggest|note|p3|p4|低|轻|建议/,
};

export function readSeverity(text = ""): Severity {
  return SEVERITIES.find((severity) => WORDS[severity].test(text.toLowerCase())) ?? "medium";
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
