/** The answer to the last command that the person typed, which the page shows above the composer. */

export const ANSWER_KEY = "ultracodeAnswer";

/** Ends a line that a button sent. The button shows its own outcome, and the composer has no way to type a tab. */
export const SENT_BY_BUTTON = "\t";

export interface Answer {
  /** DSH's id for this execution of the command. */
  readonly id: string;
  /** What was typed. It is whole after a refusal, so that the page can give it back. */
  readonly line: string;
  readonly refused: boolean;
  readonly text: string;
  /** Epoch milliseconds, at which the command began. */
  readonly at: number;
}
