import { type Level, nextLevel } from "../host/protocol.ts";
import type { Translate } from "./locales.ts";

export interface ChipInput {
  /** Absent until the host has published one. */
  readonly level: Level | undefined;
  readonly hidesWorkflow: boolean;
  readonly busy: boolean;
  readonly writable: boolean;
}

export interface ChipView {
  readonly state: Level | "connecting" | "suspended";
  readonly label: string;
  /** The tooltip and accessible name: where the level stands, and what a press does. */
  readonly description: string;
  readonly next: Level;
  readonly pressable: boolean;
}

export function chipView({ level, hidesWorkflow, busy, writable }: ChipInput, t: Translate): ChipView {
  const next = nextLevel(level ?? "off");
  const suspended = hidesWorkflow && level !== undefined && level !== "off";
  const state = suspended ? "suspended" : (level ?? "connecting");
  const label = t(`chip.${state}`);
  const standing = suspended
    ? t("chip.standing.suspended", { level: t(`chip.${level}`) })
    : t("chip.standing", { level: label });

  let action = t("chip.press", { level: t(`chip.${next}`) });
  if (hidesWorkflow && next !== "off") action = t("chip.blocked");
  if (busy) action = t("chip.busy");
  if (!writable) action = t("chip.readOnly");

  const description = t("chip.description", { standing, action });
  return { state, label, description, next, pressable: writable && !busy };
}
