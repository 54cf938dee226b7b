import type { ReactNode } from "react";
import { TOOLS } from "../../host/protocol.ts";
import type { SlotProps, ToolBlock } from "../contract.ts";
import type { Translate } from "../locales.ts";
import { usePublishedRun } from "../published.ts";
import { ChatRow } from "../ui/ChatRow.tsx";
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
  const { phase, title, detail, toModel } = sentenceOf(toolName, block, members, t);

  return (
    <ChatRow
      icon={iconOf(toolName, phase)}
      title={title}
      summary={detail}
      body={toModel ?? (detail || title)}
      failed={phase === "failed"}
    >
      {inspect && (
        <button type="button" className="uc-button uc-row-action" onClick={() => inspect()}>
          {t("tool.inspect")}
        </button>
      )}
    </ChatRow>
  );
}
