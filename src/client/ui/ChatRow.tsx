import { type ReactNode, useState } from "react";
import { Icon } from "./icons.tsx";

interface Props {
  readonly icon: ReactNode;
  readonly title: string;
  /** Its first line follows the title. */
  readonly summary: string;
  /** What the row opens to. */
  readonly body: string;
  readonly failed: boolean;
  /** Shown under the body. */
  readonly children?: ReactNode;
}

/** A line in the chat that opens to its whole text, drawn like DSH's own. */
export function ChatRow({ icon, title, summary, body, failed, children }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <div className="uc-row" data-failed={failed}>
      <button
        type="button"
        className="uc-button uc-row-line"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <span className="uc-row-lead">
          {icon}
          <Icon name="chevron" />
        </span>
        <span className="uc-row-title">{title} </span>
        {summary && <span className="uc-row-summary">{summary.split("\n", 1)[0]}</span>}
      </button>
      {open && <p className="uc-row-body">{body}</p>}
      {open && children}
    </div>
  );
}
