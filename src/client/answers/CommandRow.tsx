import type { ReactNode } from "react";
import type { CommandNode } from "../contract.ts";
import type { Translate } from "../locales.ts";
import { ChatRow } from "../ui/ChatRow.tsx";
import { FanIcon, Icon } from "../ui/icons.tsx";

/** One of our commands in the chat. Unlike DSH's own row it always opens, to the line as typed and the whole answer. */
export function CommandRow({ node }: { node: CommandNode; t: Translate }): ReactNode {
  const { name, args, outcome } = node;
  const failed = outcome?.kind === "error";
  const text = outcome?.text ?? "";
  return (
    <ChatRow
      icon={failed ? <Icon name="failed" /> : <FanIcon />}
      title={name ?? ""}
      summary={text}
      body={`/${name} ${args?.trim() ?? ""}\n\n${text}`}
      failed={failed}
    />
  );
}
