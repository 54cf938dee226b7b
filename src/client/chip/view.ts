/** What the chip says, and what a press on it does. */
import { type Level, nextLevel } from "../../host/protocol.ts";
import type { Translate } from "../locales.ts";

export interface ChipInput {
  /** Absent until the host has published one. */
  readonly level: Level | undefined;
  readonly hidesWorkflow: boolean;
  /** Why no level can be set in this session. */
  readonly obstacle: string | undefined;
  readonly busy: boolean;
  readonly writable: boolean;
}

export interface ChipView {
  readonly state: Level | "connecting" | "suspended" | "unavailable";
  readonly label: string;
  /** The tooltip and accessible name: where the level stands, and what a press does. */
  readonly description: string;
  /** The level that a press asks for. Without one, a press opens the menu, which says what is in the way. */
  readonly next: Level | undefined;
  readonly pressable: boolean;
}

function standingOf({ level, hidesWorkflow, obstacle }: ChipInput): Pick<ChipView, "state" | "next"> {
  const armed = level !== undefined && level !== "off";
  if (hidesWorkflow) return { state: armed ? "suspended" : (level ?? "connecting"), next: undefined };
  if (obstacle !== undefined) return { state: "unavailable", next: armed ? "off" : undefined };
  return { state: level ?? "connecting", next: nextLevel(level ?? "off") };
}

export function chipView(input: ChipInput, t: Translate): ChipView {
  const { level = "off", hidesWorkflow, obstacle, busy, writable } = input;
  const { state, next } = standingOf(input);
  const label = t(`chip.${state}`);
  const standing =
    state === "suspended"
      ? t("chip.standing.suspended", { level: t(`chip.${level}`) })
      : t("chip.standing", { level: label });

  let action = next === undefined ? t("chip.press.menu") : t("chip.press", { level: t(`chip.${next}`) });
  if (busy) action = t("chip.busy");
  if (!writable) action = t("chip.readOnly");

  const why = hidesWorkflow ? t("chip.blocked") : obstacle;
  const advice = why === undefined ? action : t("sentences", { first: why, second: action });
  const description = t("chip.description", { standing, action: advice });
  return { state, label, description, next, pressable: writable && !busy };
}
