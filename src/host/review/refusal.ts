/** A built-in workflow that cannot start as it was asked for. */
import type { Language } from "../protocol.ts";
import { SCOPE_STRINGS, type ScopeStrings } from "../text/scope.ts";
import { Refusal as WorkflowRefusal } from "../workflow/sandbox/built-in.ts";

type Wording = (say: ScopeStrings, language: Language) => string | readonly (string | false | undefined)[];

const inWords = (wording: Wording, language: Language): string =>
  [wording(SCOPE_STRINGS[language], language)].flat().filter(Boolean).join("\n");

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

/** Has a refusal of this work reach the person in their language. */
export function inLanguage<Value>(language: Language, work: Promise<Value>): Promise<Value> {
  return work.catch((error: unknown) => {
    throw error instanceof Refusal ? new WorkflowRefusal(error.in(language)) : error;
  });
}
