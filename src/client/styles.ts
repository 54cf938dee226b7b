/** Adds our style sheets to the page. */
import { PLUGIN } from "../host/protocol.ts";
import answers from "./answers/answers.css";
import chip from "./chip/chip.css";
import patches from "./patches/patches.css";
import review from "./review/review.css";
import members from "./run/members.css";
import run from "./run/run.css";
import settings from "./settings/settings.css";
import chatRow from "./ui/chat-row.css";
import code from "./ui/code.css";
import ui from "./ui/ui.css";

export function addStyles(): () => void {
  const style = document.createElement("style");
  // DSH hands an untagged sheet to whichever plugin loads next.
  style.dataset.plugin = PLUGIN;
  style.textContent = [ui, chatRow, chip, answers, run, members, code, review, patches, settings].join("\n");
  document.head.append(style);
  return () => style.remove();
}
