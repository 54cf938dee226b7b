/** A review that cannot start as it was asked for. */
import type { Language } from "../protocol.ts";
import { SCOPE_STRINGS, type ScopeStrings } from "../text/scope.ts";
import { Refusal as WorkflowRefusal } from "../workflow/sandbox/built-in.ts";

type Wording = (say: ScopeStrings) => string | readonly (string | false | undefined)[];

const inWords = (wording: Wording, language: Language): string =>
  [wording(SCOPE_STRINGS[language])].flat().filter(Boolean).join("\n");

/** Its message is in English, for a model or a script. */
export class Refusal extends WorkflowRefusal {
  readonly #wording: Wording;

  constructor(wording: Wording) {
    super(inWords(wording, "en"));
    this.#wording = wording;
  }

  in(language: Language): string {
    return inWords(this.#wording, language);
  }
}
