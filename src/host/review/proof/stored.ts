/** A reproduction and a proof as the board keeps them, which is also how they are stored. All is plain JSON. */

export interface NewFile {
  /** From the repository's top. */
  readonly path: string;
  /** The patch that adds the file, with one character for each byte. */
  readonly patch: string;
}

/** What a checker says will fail because of a problem. */
export interface Reproduction {
  readonly command: string;
  readonly expect: string;
  readonly files: readonly NewFile[];
}

/** A checker's reproduction before code has run it. `files` are all that the checker added, for any of its claims. */
export interface Offer extends Reproduction {
  /** The id under which the checker knew the claim. */
  readonly id: string;
  /** Its other claims, by which their files are told apart. */
  readonly others: readonly { readonly id: string; readonly command: string }[];
}

export interface StoredProof extends Reproduction {
  readonly output: string;
  /** Equal for runs that fail in the same way. */
  readonly failure: string;
  /** It has not been seen to fail on the present code. */
  readonly isOutdated?: true;
}

/** A verdict that waits for a run: of the offer if there is one, and else of the finding's proof. */
export interface Pending {
  readonly offer?: Offer;
  readonly isOlder?: true;
  /** The verdict was given on other code, so it holds only if the command still fails. */
  readonly isCarried?: true;
}
