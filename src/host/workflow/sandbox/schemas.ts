/** Checks structured results against any JSON Schema. It runs in the worker, where a slow pattern cannot freeze DSH. */
import { createRequire } from "node:module";
import type { Ajv, ErrorObject, Options, ValidateFunction } from "ajv";
import { isRecord } from "../../protocol/json.ts";
import { clip, messageOf } from "../../text/format.ts";
import { Deadline, TooSlow } from "./deadline.ts";
import { SCRIPT_LIMITS } from "./limits.ts";
import { mended } from "./mend.ts";
import type { Checked } from "./messages.ts";

const MAX_PROBLEMS = 10;

// `agent()` checks its schema synchronously, and a script with no schema should not wait for Ajv to load.
const require = createRequire(import.meta.url);
/** Most schemas name no draft, so the newest one that can compile a schema is used. */
const DRAFTS: (() => typeof Ajv)[] = [
  () => require("ajv/dist/2020.js"),
  () => require("ajv/dist/2019.js"),
  () => require("ajv-draft-04"),
];

/** Patterns such as `\_` are common in schemas, and are errors only in Unicode mode. */
function regExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}

const OPTIONS: Options = {
  allErrors: true,
  strict: false,
  logger: false,
  meta: false,
  validateSchema: false,
  // Since draft 2019-09, a format describes a value and does not constrain it.
  validateFormats: false,
  ownProperties: true,
  multipleOfPrecision: 9,
  code: { optimize: false, regExp: Object.assign(regExp, { code: "regExp" }) },
};

function describe({ instancePath, message, params }: ErrorObject): string {
  const detail: unknown = params.allowedValues ?? params.allowedValue ?? params.additionalProperty;
  const suffix = detail === undefined ? "" : `: ${JSON.stringify(detail)}`;
  return clip(`${instancePath || "the result"} ${message}${suffix}`, 500);
}

function listProblems(validate: ValidateFunction): string {
  const errors = validate.errors ?? [];
  const more = errors.length > MAX_PROBLEMS ? [`and ${errors.length - MAX_PROBLEMS} more`] : [];
  return [...errors.slice(0, MAX_PROBLEMS).map(describe), ...more].join("; ");
}

export class SchemaChecker {
  readonly #compiled = new Map<string, ValidateFunction>();
  readonly #deadline = new Deadline();

  /** Why a schema cannot be used, or nothing if it can. */
  schemaProblem(json: string): string | undefined {
    try {
      this.#compile(json);
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }

  /** A result that is valid as it came is never changed. */
  check(schema: object, given: unknown): Checked {
    try {
      const validate = this.#compile(JSON.stringify(schema));
      return this.#deadline.run(SCRIPT_LIMITS.schemaMs, () => {
        if (isRecord(given) && validate(given)) return { value: given };
        const problem = isRecord(given) ? listProblems(validate) : "the result must be one valid JSON object";
        const value = mended(given, validate);
        return value ? { value } : { problem };
      });
    } catch (error) {
      return { problem: `the result could not be checked against the schema: ${messageOf(error)}` };
    }
  }

  #compile(json: string): ValidateFunction {
    const known = this.#compiled.get(json);
    if (known) return known;
    const schema: unknown = JSON.parse(json);
    if (!isRecord(schema) || ![schema.type ?? "object"].flat().includes("object"))
      throw new Error('its root must be { type: "object" }. Put a list or a single value in a property.');
    let firstError: unknown;
    for (const draft of DRAFTS) {
      const Validator = draft();
      try {
        const build = () => new Validator(OPTIONS).compile({ ...schema, $async: undefined });
        const validate = this.#deadline.run(SCRIPT_LIMITS.schemaMs, build);
        this.#compiled.set(json, validate);
        return validate;
      } catch (error) {
        if (error instanceof TooSlow) throw error;
        firstError ??= error;
      }
    }
    throw firstError;
  }
}
