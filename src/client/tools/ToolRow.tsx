import { type ReactNode, useState } from "react";
import { TOOLS } from "../../host/protocol.ts";
import type { SlotProps, ToolBlock } from "../contract.ts";
import type { Translate } from "../locales.ts";
import { usePublishedRun } from "../published.ts";
import { FanIcon, Icon } from "../ui/icons.tsx";
import { type Sentence, sentenceOf } from "./sentence.ts";

interface Props extends SlotProps {
  readonly toolName: string;
  readonly block: ToolBlock;
  /** Shows the raw call in DSH's trajectory view. */
  readonly inspect?: () => void;
  readonly t: Translate;
}

function iconOf(tool: string, phase: Sentence["phase"]): ReactNode {
  if (phase !== "done") return <Icon name={phase} />;
  if (tool === TOOLS.spawn) return <FanIcon />;
  return <Icon name={tool === TOOLS.wait ? "waiting" : "message"} />;
}

export function ToolRow(props: Props): ReactNode {
  const { toolName, block, inspect, t } = props;
  const members = usePublishedRun(props)?.members ?? [];
  const [open, setOpen] = useState(false);
  const { phase, title, detail } = sentenceOf(toolName, block, members, t);

  return (
    <div className="uc-tool" data-phase={phase}>
      <button
        type="button"
        className="uc-button uc-tool-line"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <span className="uc-tool-lead">
          {iconOf(toolName, phase)}
          <Icon name="chevron" />
        </span>
        <span className="uc-tool-title">{title} </span>
        {detail && <span className="uc-tool-detail">{detail.split("\n", 1)[0]}</span>}
      </button>
      {open && <p className="uc-tool-body">{detail || title}</p>}
      {open && inspect && (
        <button type="button" className="uc-button uc-tool-inspect" onClick={() => inspect()}>
          {t("tool.inspect")}
        </button>
      )}
    </div>
  );
}
