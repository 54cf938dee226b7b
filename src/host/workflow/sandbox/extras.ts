/** Gives scripts the other standard functions that they tend to use and QuickJS lacks. None of them reaches outside. */

/** Runs in the worker. It gives the parts of a URL as JSON, or nothing for one that is not valid. */
export function answerUrl(json: string): string | undefined {
  const [input, base] = JSON.parse(json) as [string, string | null];
  const url = URL.parse(input, base ?? undefined);
  if (url === null) return undefined;
  const { href, origin, protocol, username, password, host, hostname, port, pathname, search, hash } = url;
  const parts = { href, origin, protocol, username, password, host, hostname, port, pathname, search, hash };
  return JSON.stringify({ parts, query: [...url.searchParams] });
}

/** Runs inside QuickJS from its source text, so it may use nothing from outside itself. */
export function installExtras(parseUrl: (json: string) => string | undefined): void {
  const define = (target: object, name: string, value: unknown): void =>
    void Object.defineProperty(target, name, { value, writable: true, configurable: true });

  /** It can be read but not changed, and its `searchParams` is a Map. */
  function URL(input: string, base?: string): object {
    const json = parseUrl(JSON.stringify([String(input), base && String(base)]));
    if (json === undefined) throw new TypeError("Invalid URL");
    const { parts, query } = JSON.parse(json) as { parts: { href: string }; query: [string, string][] };
    const href = (): string => parts.href;
    return Object.freeze({ ...parts, searchParams: new Map(query), toString: href, toJSON: href });
  }

  function clone(value: unknown, seen: Map<unknown, unknown>): unknown {
    if (typeof value !== "object" || value === null) return value;
    if (seen.has(value)) return seen.get(value);
    if (value instanceof Date) return new Date(value);
    if (value instanceof RegExp) return new RegExp(value);
    if (value instanceof Set) return new Set([...value].map((item) => clone(item, seen)));
    if (value instanceof Map) return new Map(clone([...value], seen) as [unknown, unknown][]);
    const copy = Array.isArray(value) ? [] : {};
    seen.set(value, copy);
    for (const [key, item] of Object.entries(value)) Reflect.set(copy, key, clone(item, seen));
    return copy;
  }

  async function fromAsync(items: AsyncIterable<unknown>, map = (item: unknown, _index: number) => item) {
    const all: unknown[] = [];
    for await (const item of Symbol.asyncIterator in Object(items) ? items : Array.from(items as never))
      all.push(await map(item, all.length));
    return all;
  }

  define(globalThis, "URL", URL);
  define(globalThis, "structuredClone", (value: unknown) => clone(value, new Map()));
  define(Array, "fromAsync", fromAsync);
  // Every error has its stack already.
  define(Error, "captureStackTrace", () => {});
}
