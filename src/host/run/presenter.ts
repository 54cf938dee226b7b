/** How a run shows a return value that has a form of its own, as a review's has. */
import type { Findings, Language, ReviewTally } from "../protocol.ts";
import type { Summary } from "./summary.ts";

/** Writes a return value as Markdown. `fileOf` gives the result file of the member with an id. */
export type ValueSection = (fileOf: (memberId: string) => string | undefined, isAlone: boolean) => string;

export interface Presented {
  /** The value without what looks like a credential. All that is shown is made from this one. */
  readonly value: unknown;
  readonly tally: ReviewTally;
  readonly findings: Findings;
  readonly section: ValueSection;
  /** What a model needs of the value, in about this many bytes of JSON. It is `value` itself if nothing is left out. */
  readonly abridged: (room: number) => unknown;
}

export interface Presenter {
  /** Gives nothing for a value of any other form. */
  present(value: unknown, language: Language): Presented | undefined;
  /** The further files of a run that has these presented values, by their names. */
  filesOf(values: readonly unknown[], summary: Summary, language: Language): Readonly<Record<string, string>>;
}
