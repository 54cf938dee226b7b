/** Runs one script in QuickJS, within its limit of memory. It is used only inside the worker thread. */
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSHandle } from "quickjs-emscripten-core";
import { messageOf } from "../../text/format.ts";
import { installDialect } from "./dialect.ts";
import { answerUrl, installExtras } from "./extras.ts";
import { answerIntl, installIntl, INTL_METHODS } from "./intl.ts";
import { NO_NODE, SCRIPT_ERRORS, SCRIPT_LIMITS } from "./limits.ts";
import type { FromScript, ToScript } from "./messages.ts";
import type { SchemaChecker } from "./schemas.ts";

const PAGES_PER_MB = 16;
const STACK_BYTES = 2 ** 20;
/** The most progress that one stretch of computing may report. A loop that logs must not flood the host. */
const MAX_PROGRESS = 1_000;
const NODE_GLOBAL =
  /^ReferenceError: '?(require|process|Buffer|global|module|exports|__dirname|__filename|fs|fetch|XMLHttpRequest|WebSocket|setInterval|setImmediate|Deno|Bun)\b/;

/** Hands the script one message, lets it compute until it waits, and returns what it sent meanwhile. */
export type Engine = (message: ToScript) => FromScript[];

/** QuickJS's own memory limit does not hold in this build, so it gets a memory that cannot grow. */
function fixedMemory(onFull: () => void): WebAssembly.Memory {
  const pages = SCRIPT_LIMITS.memoryMb * PAGES_PER_MB;
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  memory.grow = () => {
    onFull();
    throw new RangeError(SCRIPT_ERRORS.memory);
  };
  return memory;
}

function explain(error: string): string {
  if (NODE_GLOBAL.test(error)) return `${error}. ${NO_NODE}`;
  // QuickJS refuses these sizes before it asks for the memory.
  return /^InternalError: (string too long|out of memory)/.test(error)
    ? `${error}. ${SCRIPT_ERRORS.memory}`
    : error;
}

export async function createEngine(schemas: SchemaChecker): Promise<Engine> {
  // A script can catch "out of memory" and go on with half of its data, so this is remembered outside it.
  let isFull = false;
  const wasmMemory = fixedMemory(() => (isFull = true));
  const variant = await import("@jitl/quickjs-wasmfile-release-sync");
  // The package's types describe its CommonJS build, in which the default export is nested once more.
  const build = variant.default as unknown as Parameters<typeof newVariant>[0] & { type: "sync" };
  const runtime = (await newQuickJSWASMModuleFromVariant(newVariant(build, { wasmMemory }))).newRuntime();
  runtime.setMaxStackSize(STACK_BYTES);
  runtime.setInterruptHandler(() => isFull);
  runtime.setModuleLoader((name) => ({ error: new Error(`"${name}" cannot be imported. ${NO_NODE}`) }));
  const context = runtime.newContext();

  let outbox: FromScript[] = [];
  let progressCount = 0;
  let openRequests = 0;
  function collect(json: string): undefined {
    const message = JSON.parse(json) as FromScript;
    if ("id" in message) openRequests += 1;
    if (message.type === "failed") outbox.push({ ...message, error: explain(message.error) });
    else if (!("text" in message)) outbox.push(message);
    else if (++progressCount <= MAX_PROGRESS) outbox.push({ ...message, text: explain(message.text) });
  }

  const lend = (answer: (text: string) => string | undefined): QuickJSHandle =>
    context.newFunction("", (text) => {
      const result = answer(context.getString(text));
      return result === undefined ? undefined : context.newString(result);
    });
  const install = (source: string, lent: QuickJSHandle, data: object): QuickJSHandle => {
    const installer = context
      .evalCode(`(lent) => (${source})(lent, ${JSON.stringify(data)})`, "dialect")
      .unwrap();
    return context.callFunction(installer, context.undefined, lent).unwrap();
  };

  const bridge = context.newObject();
  const compile = context.newFunction("compile", (name, body) => {
    // The body starts on the first line, so that errors have the script's own line numbers. It is in a
    // function of its own, so that it may declare names such as `args` again.
    const code = `(function () { with (arguments[0]) return (async () => {${context.getString(body)}\n})() })`;
    return context.evalCode(code, `workflow:${context.getString(name)}`, { type: "global" });
  });
  context.setProp(bridge, "compile", compile);
  context.setProp(bridge, "send", lend(collect));
  const schemaProblem = lend((json) => schemas.schemaProblem(json));
  context.setProp(bridge, "schemaProblem", schemaProblem);
  install(installExtras.toString(), lend(answerUrl), {});
  const intlCache = {};
  const intl = lend((json) => answerIntl(json, intlCache));
  install(installIntl.toString(), intl, INTL_METHODS);
  const receive = install(installDialect.toString(), bridge, SCRIPT_LIMITS);

  const hasEnded = (): boolean => outbox.some(({ type }) => type === "returned" || type === "failed");

  function compute(message: ToScript): string | undefined {
    if (message.type === "reply") openRequests -= 1;
    const json = context.newString(JSON.stringify(message));
    json.consume((text) => context.callFunction(receive, context.undefined, text).unwrap().dispose());
    while (runtime.hasPendingJob() && !isFull && !hasEnded()) runtime.executePendingJobs(1_000).unwrap();
    return hasEnded() || openRequests > 0 ? undefined : SCRIPT_ERRORS.stuck;
  }

  return (message) => {
    outbox = [];
    progressCount = 0;
    let error: string | undefined;
    try {
      error = compute(message);
    } catch (thrown) {
      error = messageOf(thrown);
    }
    if (isFull) error = SCRIPT_ERRORS.memory;
    if (error !== undefined) return [...outbox.filter((sent) => "text" in sent), { type: "failed", error }];
    // An agent that is asked for as the script ends would only be stopped again.
    return hasEnded() ? outbox.filter((sent) => !("id" in sent)) : outbox;
  };
}
