/** Adds our style sheets to the page. */
import { PLUGIN } from "../host/protocol.ts";
import answers from "./answers/answers.css";
import chip from "./chip/chip.css";
import patches from "./patches/patches.css";
import findings from "./run/findings.css";
import members from "./run/members.css";
import run from "./run/run.css";
import settings from "./settings/settings.css";
import chatRow from "./ui/chat-row.css";
import ui from "./ui/ui.css";

export function addStyles(): () => void {
  const style = document.createElement("style");
  // DSH hands an untagged sheet to whichever plugin loads next.
  style.dataset.plugin = PLUGIN;
  style.textContent = [ui, chatRow, chip, answers, run, members, findings, patches, settings].join("\n");
  document.head.append(style);
  return () => style.remove();
}
