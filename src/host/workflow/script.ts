/** Reads the text of a workflow script: checks its syntax, and takes `meta` from it without running any of it. */
import type { AnyNode, Program, VariableDeclarator } from "acorn";
import { isRecord } from "../protocol.ts";
import { messageOf } from "../text/format.ts";
import { NO_NODE, SCRIPT_LIMITS } from "./sandbox/limits.ts";
import type { ScriptLevel } from "./sandbox/messages.ts";

export interface Meta {
  readonly name: string;
  readonly description: string;
  readonly whenToUse?: string;
  readonly phases?: readonly { readonly title: string }[];
}

export interface Script {
  readonly meta: Meta;
  /** The text as it was written. */
  readonly source: string;
  /** The text as the body of a function, with the same line numbers. */
  readonly body: string;
  /** Whether the text has its own `export const meta`. */
  readonly declaresMeta: boolean;
  /** Whether the text has a call of `workflow({ resume: … })`. */
  readonly resumes: boolean;
}

/** Why a script cannot be run. */
export class ScriptProblem extends Error {
  readonly line: number | undefined;
  readonly reason: string;

  constructor(reason: string, line?: number) {
    super(line === undefined ? reason : `line ${line}: ${reason}`);
    this.line = line;
    this.reason = reason;
  }
}

export function checkSize(bytes: number): void {
  if (bytes > SCRIPT_LIMITS.sourceBytes)
    throw new ScriptProblem(`it has ${bytes} bytes, and the limit is ${SCRIPT_LIMITS.sourceBytes}`);
}

function problemAt(node: AnyNode, reason: string): ScriptProblem {
  return new ScriptProblem(reason, node.loc?.start.line);
}

/** The part of a statement that declares this variable. */
function declaratorIn(node: AnyNode, name: string): VariableDeclarator | undefined {
  if (node.type !== "VariableDeclaration") return undefined;
  return node.declarations.find(({ id }) => id.type === "Identifier" && id.name === name);
}

function literal(node: AnyNode): unknown {
  if (node.type === "Literal" && !node.regex && !node.bigint) return node.value;
  if (node.type === "Identifier" && node.name === "undefined") return undefined;
  if (node.type === "TemplateLiteral" && node.expressions.length === 0) return node.quasis[0]?.value.cooked;
  if (node.type === "UnaryExpression" && node.operator === "-") return -Number(literal(node.argument));
  if (node.type === "BinaryExpression" && node.operator === "+")
    return [literal(node.left), literal(node.right)].map(String).join("");
  if (node.type === "ArrayExpression") return node.elements.map((item) => item && literal(item));
  if (node.type === "ObjectExpression")
    return Object.fromEntries(node.properties.map(literal) as [string, unknown][]);
  if (node.type === "Property" && !node.computed)
    return [node.key.type === "Identifier" ? node.key.name : literal(node.key), literal(node.value)];
  throw problemAt(node, "meta must be a plain literal, with no variables, calls or spreads");
}

/** Keeps the fields that we use. A field that is missing or of another type is left to `fallback`. */
export function readMeta(value: unknown, fallback: Meta): Meta {
  if (!isRecord(value)) return fallback;
  const text = (field: unknown) => (typeof field === "string" && field.trim() !== "" ? field : undefined);
  const whenToUse = text(value.whenToUse) ?? fallback.whenToUse;
  const phases = Array.isArray(value.phases)
    ? value.phases.flatMap((phase: unknown) => {
        const title = text(isRecord(phase) ? phase.title : phase);
        return title ? [{ ...(isRecord(phase) && phase), title }] : [];
      })
    : fallback.phases;
  return {
    name: text(value.name) ?? fallback.name,
    description: text(value.description) ?? fallback.description,
    ...(whenToUse && { whenToUse }),
    ...(phases && { phases }),
  };
}

async function parse(text: string): Promise<{ program: Program; resumes: boolean }> {
  const acorn = await import("acorn");
  let recent: string[] = [];
  let resumes = false;
  try {
    const program = acorn.parse(text, {
      ecmaVersion: "latest",
      locations: true,
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
      allowImportExportEverywhere: true,
      onToken({ start, end }) {
        recent = [...recent.slice(-3), text.slice(start, end)];
        resumes ||= recent[0] === "workflow" && /^workflow\(\{["']?resume["']?$/.test(recent.join(""));
      },
    });
    return { program, resumes };
  } catch (error) {
    const line = isRecord(error) && isRecord(error.loc) ? Number(error.loc.line) : undefined;
    throw new ScriptProblem(messageOf(error).replace(/ \(\d+:\d+\)$/, ""), line);
  }
}

/** Throws a `ScriptProblem`. `fallback` is the meta of a script that declares none. */
export async function readScript(source: string, fallback: Meta): Promise<Script> {
  checkSize(Buffer.byteLength(source));
  // A first line that names an interpreter becomes a comment, since the body will be inside a function.
  let body = source.replace(/^\uFEFF/, "").replace(/^#!/, "//");
  const { program, resumes } = await parse(body);
  let declared: unknown;
  for (const node of program.body) {
    if (node.type === "ImportDeclaration") throw problemAt(node, `"import" cannot be used. ${NO_NODE}`);
    if (!node.type.startsWith("Export")) continue;
    if (node.type !== "ExportNamedDeclaration" || !node.declaration)
      throw problemAt(
        node,
        "a script exports only `const meta`. Write the work at the top level, and end with `return`",
      );
    body = `${body.slice(0, node.start)}      ${body.slice(node.start + "export".length)}`;
    const meta = declaratorIn(node.declaration, "meta");
    if (!meta) continue;
    declared = meta.init && literal(meta.init);
    if (!isRecord(declared)) throw problemAt(meta, "meta must be an object with a name and a description");
  }
  return { meta: readMeta(declared, fallback), source, body, declaresMeta: declared !== undefined, resumes };
}

/** What a run of a script was given, beside the script. */
interface ScriptInput {
  readonly args?: unknown;
  readonly level?: ScriptLevel;
}

/** The script, with lines that give it these arguments whenever it is run with none, and keep it at `ultra`. */
async function withInput(source: string, { args, level }: ScriptInput): Promise<string> {
  const json = JSON.stringify(args ?? {}, null, 2);
  const text = source.replace(/^\uFEFF?#!/, "//");
  const { body } = (await parse(text)).program;
  const declares = (name: string): boolean => body.some((node) => declaratorIn(node, name));
  let line = "";
  if (json !== "{}" && /\bargs\b/.test(source))
    line += `// The input of the run that was saved. Words given to /ultracode-run replace it, as text.\n${declares("args") ? "globalThis.args" : "args"} ??= ${json};\n`;
  if (level === "ultra" && /\bworkflow(\(|\.level\b)/.test(source) && !declares("workflow"))
    line += '// The level of the run that was saved.\nworkflow.level = "ultra";\n';
  if (line === "") return source;
  const [first] = body;
  const startsWithMeta =
    first?.type === "ExportNamedDeclaration" && /^export\s+const\s+meta\b/.test(text.slice(first.start));
  return startsWithMeta
    ? `${text.slice(0, first.end)}\n\n${line}${text.slice(first.end)}`
    : `${line}\n${text}`;
}

/** The script as a file of its own, which declares its meta and keeps the input that it was given. */
export async function fileText(
  { meta, declaresMeta, ...script }: Script,
  input: ScriptInput,
): Promise<string> {
  const source = await withInput(script.source, input);
  if (declaresMeta) return source;
  const header = `export const meta = ${JSON.stringify(meta, null, 2)};`;
  // A script that came without the declaration may use the name `meta` for something else.
  const usesName = /(?<![.\w$-])meta\b(?![\w$-])/.test(source);
  return usesName ? `${header}\n\n{\n${source}\n}\n` : `${header}\n\n${source.trimEnd()}\n`;
}
