/** The answer to the last command of ours, which the page shows above the composer. */

export const ANSWER_KEY = "ultracodeAnswer";

export interface Answer {
  /** DSH's id for this execution of the command. */
  readonly id: string;
  /** The command line. It is whole after a refusal, so that the page can give it back. */
  readonly line: string;
  readonly refused: boolean;
  readonly text: string;
  /** Epoch milliseconds, at which the command began. */
  readonly at: number;
}
