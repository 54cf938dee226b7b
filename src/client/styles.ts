import { PLUGIN } from "../host/protocol.ts";
import { CHIP_STYLES } from "./chip.styles.ts";
import { RUN_STYLES } from "./run/styles.ts";
import { SETTINGS_STYLES } from "./settings/styles.ts";
import { TOOL_STYLES } from "./tools/styles.ts";
import { UI_STYLES } from "./ui/styles.ts";

export function addStyles(): () => void {
  const style = document.createElement("style");
  // DSH hands an untagged sheet to whichever plugin loads next.
  style.dataset.plugin = PLUGIN;
  style.textContent = UI_STYLES + CHIP_STYLES + RUN_STYLES + TOOL_STYLES + SETTINGS_STYLES;
  document.head.append(style);
  return () => style.remove();
}
