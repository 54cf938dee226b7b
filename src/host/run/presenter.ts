/** How a run shows a return value that has a form of its own, as a built-in workflow's has. */
import type { Findings, FixTally, Language, ReviewTally } from "../protocol.ts";
import type { Summary } from "./summary.ts";

/** Writes a return value as Markdown. `fileOf` gives the result file of the member with an id. */
export type ValueSection = (fileOf: (memberId: string) => string | undefined, isAlone: boolean) => string;

export interface Presented {
  /** The value without what looks like a credential. All that is shown is made from this one. */
  readonly value: unknown;
  /** A review has these two. */
  readonly tally?: ReviewTally;
  readonly findings?: Findings;
  readonly fix?: FixTally;
  readonly section: ValueSection;
  /** What a model needs of the value, in about this many bytes of JSON. It is `value` itself if nothing is left out. */
  readonly abridged: (room: number) => unknown;
}

export interface Presenter {
  /** Gives nothing for a value of any other form. */
  present(value: unknown, language: Language): Presented | undefined;
  /** What headless prints on standard output for a run that has these presented values. */
  linesOf(values: readonly unknown[], summary: Summary, language: Language): readonly string[];
  /** The further files of a run that has these presented values, by their names. */
  filesOf(values: readonly unknown[], summary: Summary, language: Language): Readonly<Record<string, string>>;
}

/** Each of them passes over the values of the others. */
export function joinPresenters(all: readonly Presenter[]): Presenter {
  return {
    present: (value, language) =>
      all
        .values()
        .map((one) => one.present(value, language))
        .find(Boolean),
    linesOf: (...run) => all.flatMap((one) => one.linesOf(...run)),
    filesOf: (...run) => Object.fromEntries(all.flatMap((one) => Object.entries(one.filesOf(...run)))),
  };
}
