/**
 * A prompt cache with DeepSeek's rules: a hit must match the whole of a stored unit. A unit ends where an answered
 * request's input ends, where its output ends, or where two answered requests part. DeepSeek also cuts units at
 * intervals, whose size it does not state, so those are left out. Nothing expires.
 */
export class PrefixCache {
  /** Sorted, so that the unit that shares most with a text is one of its two neighbours. */
  readonly #units: string[] = [];

  store(input: string, output: string): void {
    const whole = input + output;
    for (const end of [this.longestShared(input), input.length, whole.length]) {
      const unit = whole.slice(0, end);
      const after = this.#rank(unit);
      if (this.#units[after - 1] !== unit) this.#units.splice(after, 0, unit);
    }
  }

  /** The length of the longest unit with which `text` begins. */
  hit(text: string): number {
    const before = this.#units[this.#rank(text) - 1] ?? "";
    const shared = sharedLength(text, before);
    return shared === before.length ? shared : this.hit(text.slice(0, shared));
  }

  /** The length of the longest prefix that `text` shares with any unit. No prefix cache can serve more. */
  longestShared(text: string): number {
    const rank = this.#rank(text);
    const neighbours = this.#units.slice(Math.max(0, rank - 1), rank + 1);
    return Math.max(0, ...neighbours.map((unit) => sharedLength(text, unit)));
  }

  /** How many units sort before `text` or equal it. */
  #rank(text: string): number {
    return firstFalse(this.#units.length, (index) => (this.#units[index] ?? "") <= text);
  }
}

export function sharedLength(a: string, b: string): number {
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
