/**
 * A provider's prompt cache at its best: it forgets nothing and matches to the character.
 * Texts are kept sorted, so the longest shared prefix is with one of two neighbours.
 */
export class PrefixCache {
  readonly #texts: string[] = [];

  add(text: string): void {
    this.#texts.splice(this.#rank(text), 0, text);
  }

  /** How many leading characters of `text` were seen before. */
  hit(text: string): number {
    const rank = this.#rank(text);
    const neighbours = this.#texts.slice(Math.max(0, rank - 1), rank + 1);
    return Math.max(0, ...neighbours.map((other) => sharedLength(text, other)));
  }

  #rank(text: string): number {
    return firstFalse(this.#texts.length, (index) => (this.#texts[index] ?? "") < text);
  }
}

function sharedLength(a: string, b: string): number {
  return firstFalse(Math.min(a.length, b.length), (index) => a.slice(0, index + 1) === b.slice(0, index + 1));
}

/** Binary search of `[0, size)` for a predicate that is true up to some index and false from there on. */
function firstFalse(size: number, holds: (index: number) => boolean): number {
  let start = 0;
  for (let end = size; start < end;) {
    const middle = Math.floor((start + end) / 2);
    if (holds(middle)) start = middle + 1;
    else end = middle;
  }
  return start;
}
