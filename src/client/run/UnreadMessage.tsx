import type { ReactNode } from "react";
import type { SlotProps } from "../contract.ts";
import type { Translate } from "../locales.ts";
import { usePublishedUnread, useUnattended } from "../published.ts";
import { Icon } from "../ui/icons.tsx";

/** In a member's own view, what the person had queued for it when it was ended. DSH's queue is empty by then. */
export function UnreadMessage(props: SlotProps & { t: Translate }): ReactNode {
  return useUnattended(props) ? <Message {...props} /> : null;
}

function Message(props: SlotProps & { t: Translate }): ReactNode {
  const text = usePublishedUnread(props);
  if (text === undefined) return null;
  return (
    <div className="uc-dock uc-answer">
      <Icon name="message" />
      <output className="uc-answer-body">{props.t("member.unread", { text })}</output>
    </div>
  );
}
