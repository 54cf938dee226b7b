/**
 * Gives scripts `Intl` and the locale methods, which DSH's engine has and QuickJS lacks.
 * Each call crosses to the worker's own `Intl` as JSON, so no object of Node's reaches the script.
 */

type IntlCall = [service: string, settings: unknown[], method: string, input: unknown[]];

/** The services and methods that a script may use. */
export const INTL_METHODS: Readonly<Record<string, readonly string[]>> = {
  Collator: ["compare"],
  DateTimeFormat: ["format", "formatToParts", "formatRange"],
  DisplayNames: ["of"],
  ListFormat: ["format", "formatToParts"],
  NumberFormat: ["format", "formatToParts", "formatRange"],
  PluralRules: ["select"],
  RelativeTimeFormat: ["format", "formatToParts"],
  Segmenter: ["segment"],
};
const DATE_METHODS = ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"] as const;

type Service = Record<string, (...input: unknown[]) => unknown>;
/** The service that the last call used. */
type IntlCache = { last?: { key: string; instance: Service } };

/** Runs in the worker, and answers one call. */
export function answerIntl(json: string, cache: IntlCache): string {
  const [service, given, method, input] = JSON.parse(json) as IntlCall;
  const settings = given.map((value) => value ?? undefined);
  const dateMethod = service === "Date" && DATE_METHODS.find((name) => name === method);
  if (dateMethod) return JSON.stringify(new Date(Number(input[0] ?? NaN))[dateMethod](...(settings as [])));
  if (
    !Object.hasOwn(INTL_METHODS, service) ||
    ![...INTL_METHODS[service]!, "resolvedOptions"].includes(method)
  )
    throw new TypeError(`Intl.${service} has no ${method}`);

  // A sort makes the same call many times over, and building a collator is the slow part.
  const key = JSON.stringify([service, settings]);
  if (cache.last?.key !== key)
    cache.last = { key, instance: Reflect.construct(Reflect.get(Intl, service), settings) };
  const result = cache.last.instance[method]!(...input.map((value) => value ?? NaN));
  const segments = method === "segment" && [...(result as Intl.Segments)];
  return JSON.stringify(
    segments ? segments.map((part) => ({ ...part, input: undefined })) : (result ?? null),
  );
}

/** Runs inside QuickJS from its source text, so it may use nothing from outside itself. */
export function installIntl(ask: (json: string) => string, methods: typeof INTL_METHODS): void {
  const call = (...[service, settings, method, input]: IntlCall): unknown => {
    const values = input.map((value) =>
      value instanceof Date || typeof value === "bigint" ? Number(value) : value,
    );
    const now = service === "DateTimeFormat" && values[0] === undefined;
    return JSON.parse(ask(JSON.stringify([service, settings, method, now ? [Date.now()] : values])));
  };
  const define = (target: object, name: string, value: unknown): void =>
    void Object.defineProperty(target, name, { value, writable: true, configurable: true });

  const services = {};
  for (const [service, names] of Object.entries(methods)) {
    define(services, service, function (...settings: unknown[]) {
      const bound = (name: string) => [name, (...input: unknown[]) => call(service, settings, name, input)];
      return Object.fromEntries([...names, "resolvedOptions"].map(bound));
    });
  }
  define(globalThis, "Intl", services);
  define(String.prototype, "localeCompare", function (this: string, other: unknown, ...settings: unknown[]) {
    return call("Collator", settings, "compare", [String(this), String(other)]);
  });
  define(Number.prototype, "toLocaleString", function (this: number, ...settings: unknown[]) {
    return call("NumberFormat", settings, "format", [String(this)]);
  });
  for (const name of ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]) {
    define(Date.prototype, name, function (this: Date, ...settings: unknown[]) {
      return call("Date", settings, name, [this]);
    });
  }
}
