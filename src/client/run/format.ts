import {
  type Cause,
  describeCause,
  type MemberState,
  STATE_LABELS,
  type Tokens,
} from "../../host/protocol.ts";
import { DICTIONARIES, languageOf, type Translate } from "../locales.ts";

// K and M in every language, as in DSH's own footer.
const COMPACT: Readonly<Intl.NumberFormat> = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

export function formatTokens(count: number): string {
  return COMPACT.format(count);
}

/** A state's label where it stands alone, and so begins with a capital. */
export function formatState(state: MemberState, t: Translate): string {
  return STATE_LABELS[state][languageOf(t)].replace(/^./, (first) => first.toUpperCase());
}

/** The page calls a setting what its card calls it. */
export function formatCause(cause: Cause, t: Translate): string {
  const labels: Readonly<Record<string, string>> = DICTIONARIES[languageOf(t)];
  return describeCause(cause, languageOf(t), (key) => {
    const label = labels[`setting.${key}`];
    return label && `“${label}”`;
  });
}

export function formatCount(state: MemberState, count: number, t: Translate): string {
  return t("run.count", { count, state: STATE_LABELS[state][languageOf(t)] });
}

/** A browser whose clock is behind the host's gets zero, not a negative time. */
export function formatDuration(ms: number, t: Translate): string {
  const total = Math.max(0, Math.floor(ms / 1000));
  const parts = {
    hours: Math.floor(total / 3600),
    minutes: Math.floor(total / 60) % 60,
    seconds: total % 60,
  };
  if (parts.hours > 0) return t("time.hours", parts);
  return t(parts.minutes > 0 ? "time.minutes" : "time.seconds", parts);
}

/** The percentage of input that came from the cache, rounded down so that 100 means all of it. */
export function cacheShare({ fresh, cached }: Tokens): number | undefined {
  return fresh + cached === 0 ? undefined : Math.floor((100 * cached) / (fresh + cached));
}
