/** Code and the output of commands. Both are always text. */
import { type ComponentType, createElement, type ReactNode, useLayoutEffect, useMemo, useRef } from "react";
import type { Excerpt } from "../../host/protocol.ts";
import { attempt } from "../attempt.ts";

/** What DSH's loader hands to the bundle. */
declare const require: (id: string) => { readonly ReadBlock?: ComponentType<Record<string, unknown>> };

/** DSH 0.2.1 asks for the words of the block's banner, which code.css hides. On 0.1.0 they are always Chinese. */
const NO_LABELS = {} as const;

interface FigureProps {
  readonly caption: ReactNode;
  readonly children?: ReactNode;
}

function Figure({ caption, children }: FigureProps): ReactNode {
  return (
    <figure className="uc-code">
      <figcaption>{caption}</figcaption>
      {children}
    </figure>
  );
}

export function Output({ caption, text }: { caption: ReactNode; text: string | undefined }): ReactNode {
  const shown = text?.trimEnd();
  return <Figure caption={caption}>{shown && <pre>{shown}</pre>}</Figure>;
}

interface Props extends Excerpt {
  /** Its extension chooses the colours. */
  readonly path: string;
  readonly caption?: string;
  /** The numbers of the first and the last line to mark. */
  readonly marked?: readonly [number, number];
}

/** Numbered lines, in the block with which DSH shows a file that was read. */
export function Code({ path, caption = path, first, lines, marked: [from, to] = [0, 0] }: Props): ReactNode {
  // An import would take all of our views with it on a DSH that lacks the package.
  const block = attempt(() => require("@deepseek-ai/dsh-client-ui-primitives").ReadBlock);
  const numbered = useMemo(() => lines.map((text, at) => ({ number: first + at, text })), [first, lines]);
  const frame = useRef<HTMLDivElement>(null);
  // The block has no way to mark a line.
  useLayoutEffect(() => {
    frame.current?.querySelectorAll("[data-read] > :last-child > div").forEach((row, at) => {
      row.ariaCurrent = first + at >= from && first + at <= to ? "true" : null;
    });
  });
  if (block === undefined) return <Output caption={caption} text={lines.join("\n")} />;
  return (
    <Figure
      caption={
        <div className="uc-code-path">
          <bdi>{caption}</bdi>
        </div>
      }
    >
      <div ref={frame}>
        {createElement(block, {
          lines: numbered,
          totalLines: lines.length,
          maxLines: lines.length,
          lang: /\.(\w+)$/.exec(path)?.[1]?.toLowerCase(),
          labels: NO_LABELS,
        })}
      </div>
    </Figure>
  );
}
