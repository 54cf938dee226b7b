/**
 * The functions that a workflow script sees: `agent`, `parallel`, `pipeline`, `phase`, `log`, `workflow`, `budget`
 * and `setTimeout`.
 * The source text of `installDialect` is evaluated inside QuickJS, so it may use nothing from outside itself.
 */
import type { SCRIPT_LIMITS } from "./limits.ts";
import type {
  AgentOptions,
  AgentResult,
  BuiltInCall,
  ExecOptions,
  ExecResult,
  Meter,
  Program,
  Progress,
  Reply,
  Request,
  ScriptBudget,
  ScriptEnd,
  Start,
  ToScript,
  WorkflowReference,
} from "./messages.ts";

/** What the worker lends to the dialect. The script itself cannot reach these. */
export interface Bridge {
  send(json: string): void;
  /** Returns why a schema cannot be used, or nothing. */
  schemaProblem(json: string): string | undefined;
  /** Turns a script into a function of its own `args`, `agent`, `phase` and `workflow`. */
  compile(name: string, body: string): (this: object, scope: object) => Promise<unknown>;
}

/** What a script inherits from the one that called it. */
interface Context {
  readonly nested: boolean;
  readonly resumed: boolean;
  readonly phase?: string;
}

/** Returns the function that takes each message from the host. */
export function installDialect(bridge: Bridge, limits: typeof SCRIPT_LIMITS): (json: string) => void {
  const { parse, stringify } = JSON;
  const TEXT_OPTIONS = ["label", "phase", "provider", "model", "effort", "agentType", "isolation", "access"];

  /** Misuse of the dialect. Unlike other errors, it passes through `parallel` and `pipeline`. */
  class WorkflowError extends Error {
    override name = "WorkflowError";
  }
  function misuse(message: string): never {
    throw new WorkflowError(message);
  }
  const isObject = (value: unknown): value is Record<string, unknown> =>
    typeof value === "object" && value !== null && !Array.isArray(value);

  function toJson(value: unknown, what: string): string {
    try {
      return stringify(value) ?? "null";
    } catch (error) {
      return misuse(`${what} cannot be written as JSON: ${String(error)}`);
    }
  }

  function show(value: unknown): string {
    try {
      if (value instanceof Error) return value.toString();
      return typeof value === "object" ? stringify(value) : String(value as string);
    } catch {
      return "[a value that cannot be shown]";
    }
  }

  /** An error with the innermost place in a script that its stack names. */
  function describe(error: unknown): string {
    const place = error instanceof Error ? /workflow:(.*?):(\d+)/.exec(String(error.stack)) : null;
    const text = show(error).slice(0, 2_000);
    return place ? `${text} (${place[1]}, line ${place[2]})` : text;
  }

  const report = (type: Progress["type"], text: string): void =>
    bridge.send(stringify({ type, text: text.slice(0, 1_000) }));

  const fail = (error: unknown): void => bridge.send(stringify({ type: "failed", error: describe(error) }));

  const open = new Map<number, (reply: Reply) => void>();
  let lastId = 0;
  let pendingChars = 0;
  let rejections = 0;

  async function request<Value>(message: Request): Promise<Value> {
    if (rejections >= limits.callsAfterRefusal)
      misuse(`${rejections} calls of this script have been rejected.`);
    const id = ++lastId;
    const json = stringify({ ...message, id });
    const size = json.length;
    if (pendingChars + size > limits.pendingChars)
      misuse(`The agents that are waiting to run have over ${limits.pendingChars} characters of prompts.`);
    // Made before the wait, so that its stack has the line of the call.
    const refusal = new WorkflowError();
    pendingChars += size;
    bridge.send(json);
    const { value, error } = await new Promise<Reply>((resolve) => open.set(id, resolve));
    pendingChars -= size;
    if (error === undefined) return value as Value;
    rejections += 1;
    throw Object.assign(refusal, { message: error });
  }

  let figures: ScriptBudget;
  const calls = { made: 0, counted: 0, nested: 0, commands: 0 };

  const meter = (read: () => Meter, more?: object) => ({
    get total() {
      return read().total;
    },
    spent: () => read().spent,
    remaining: () => (figures.isSpent ? 0 : Math.max(0, (read().total ?? Infinity) - read().spent)),
    ...more,
  });

  /** An option that is null counts as left out. */
  function entriesOf(given: unknown, hook: string): [string, unknown][] {
    const copy: unknown = parse(toJson(given ?? {}, `The options of ${hook}`));
    if (!isObject(copy)) misuse(`The options of ${hook} must be an object.`);
    return Object.entries(copy).filter(([, value]) => value !== null);
  }

  function readPatches(value: unknown, hook: string): string[] {
    const paths = [value].flat();
    if (paths.every((path): path is string => typeof path === "string" && path !== "")) return paths;
    return misuse(
      `The option "patches" of ${hook} must list paths, such as the \`patch\` of agent.settled(). An agent that changed nothing has none.`,
    );
  }

  function readDuration(value: unknown, key: string, hook: string): number {
    return Number(value) > 0
      ? Number(value)
      : misuse(`The option "${key}" of ${hook} must be a number above 0.`);
  }

  function readOptions(given: unknown): AgentOptions {
    const options: Record<string, unknown> = {};
    for (const [key, value] of entriesOf(given, "agent()")) {
      if (key === "schema") {
        const problem = bridge.schemaProblem(stringify(value));
        if (problem) misuse(`The schema of agent() cannot be used: ${problem}`);
        options.schema = value;
      } else if (key === "stallMs") {
        options.stallMs = readDuration(value, key, "agent()");
      } else if (key === "patches") {
        options.patches = readPatches(value, "agent()");
      } else if (!TEXT_OPTIONS.includes(key)) {
        misuse(
          `agent() has no option "${key}". It has schema, stallMs, patches, ${TEXT_OPTIONS.join(", ")}.`,
        );
      } else if (typeof value === "string" || typeof value === "number") {
        if (value !== "") options[key] = String(value);
      } else if (value !== false) misuse(`The option "${key}" of agent() must be a string.`);
    }
    return options;
  }

  async function runAgent(prompt: unknown, given: unknown, phase: string | undefined): Promise<AgentResult> {
    if (typeof prompt !== "string" || prompt === "") misuse("agent() needs a prompt, as a string.");
    const options = { phase, ...readOptions(given) };
    calls.made += 1;
    idleTimers = 0;
    return request<AgentResult>({ type: "agent", prompt, options });
  }

  async function exec(command: unknown, given?: unknown): Promise<ExecResult> {
    const hook = "workflow.exec()";
    if (typeof command !== "string" || command.trim() === "") misuse(`${hook} needs a command, as a string.`);
    const options: { -readonly [Key in keyof ExecOptions]: ExecOptions[Key] } = {};
    for (const [key, value] of entriesOf(given, hook)) {
      if (key === "patches") options.patches = readPatches(value, hook);
      else if (key === "timeoutMs") options.timeoutMs = readDuration(value, key, hook);
      else misuse(`${hook} has no option "${key}". It has patches and timeoutMs.`);
    }
    if (++calls.commands > limits.commands)
      misuse(`The script called ${hook} over ${limits.commands} times.`);
    idleTimers = 0;
    return request<ExecResult>({ type: "exec", command, options });
  }

  const timers = new Set<number>();
  let lastTimer = 0;
  let openTimers = 0;
  let idleTimers = 0;

  function setTimeout(callback: unknown, ms?: unknown, ...input: unknown[]): number {
    if (typeof callback !== "function") misuse("setTimeout() needs a function.");
    if (open.size === openTimers && ++idleTimers > limits.idleTimers)
      misuse(
        `The script set over ${limits.idleTimers} timers with no agent at work. Look for an endless loop.`,
      );
    const id = ++lastTimer;
    timers.add(id);
    openTimers += 1;
    request({ type: "timer", ms: Math.min(Math.max(Number(ms) || 0, 0), 2 ** 31 - 1) })
      .finally(() => (openTimers -= 1))
      .then(() => timers.delete(id) && callback(...input))
      .catch(fail);
    return id;
  }
  const clearTimeout = (id: number): void => void timers.delete(id);

  function listOf(value: unknown, hook: string, what: string): unknown[] {
    if (!Array.isArray(value)) misuse(`${hook} needs an array of ${what}.`);
    if (value.length > limits.items)
      misuse(`${hook} got ${value.length} items, and takes ${limits.items} at most. Split the work.`);
    return value;
  }

  function functionsOf(values: unknown[], what: string): ((...input: unknown[]) => unknown)[] {
    const index = values.findIndex((value) => typeof value !== "function");
    if (index >= 0) misuse(`${what} ${index} is not a function. Write () => agent(...).`);
    return values as (() => unknown)[];
  }

  async function orNull(work: () => unknown): Promise<unknown> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof WorkflowError) throw error;
      report("dropped", describe(error));
      return null;
    }
  }

  async function parallel(thunks: unknown): Promise<unknown[]> {
    return Promise.all(functionsOf(listOf(thunks, "parallel()", "functions"), "parallel() item").map(orNull));
  }

  async function pipeline(items: unknown, ...given: unknown[]): Promise<unknown[]> {
    const list = listOf(items, "pipeline()", "items");
    if (given.length === 0) misuse("pipeline() needs at least one stage.");
    const stages = functionsOf(given, "pipeline() stage");
    return Promise.all(
      list.map((item, index) =>
        orNull(async () => {
          let value = item;
          for (const stage of stages) value = await stage(value, item, index);
          return value;
        }),
      ),
    );
  }

  function readReference(target: unknown): WorkflowReference {
    const { name, scriptPath, resume } = isObject(target)
      ? target
      : ({ name: target } as Record<string, unknown>);
    if (resume === true) return { resume };
    if (typeof scriptPath === "string") return { scriptPath };
    if (typeof name === "string") return { name };
    return misuse("workflow() needs a name, { scriptPath } or { resume: true }.");
  }

  /** All scripts share one global object, so each gets a view of it in which the names of its scope are its own. */
  function runProgram({ name, body }: Program, scope: object): Promise<unknown> {
    const ownerOf = (key: PropertyKey): object => (Object.hasOwn(scope, key) ? scope : globalThis);
    const view = new Proxy(globalThis, {
      get: (_, key) => Reflect.get(ownerOf(key), key),
      set: (_, key, value) => Reflect.set(ownerOf(key), key, value),
    });
    return bridge.compile(name, body).call(view, Object.assign(scope, { globalThis: view }));
  }

  /** Each script has its own arguments and its own present phase, since nested ones may run side by side. */
  function scopeFor({ args, level, access, isRequested }: Program, within: Context) {
    let present = within.phase;
    const settled = (prompt: unknown, options?: unknown) => runAgent(prompt, options, present);
    const agent = async (prompt: unknown, options?: unknown) => (await settled(prompt, options)).value;

    function phase(title: unknown): void {
      if (typeof title !== "string" || title === "") misuse("phase() needs a title, as a string.");
      present = title;
      report("phase", title);
    }

    async function workflow(target: unknown, input?: unknown): Promise<unknown> {
      const reference = readReference(target);
      const resumes = "resume" in reference;
      if (resumes && within.resumed) misuse("A resumed script cannot resume another.");
      if (!resumes && within.nested)
        misuse(
          "workflow() goes one level deep: a nested workflow cannot call it. Start that one with /ultracode-run.",
        );
      if (++calls.nested > limits.nestedCalls)
        misuse(`The script called workflow() over ${limits.nestedCalls} times.`);
      const copy: unknown = input === undefined ? undefined : parse(toJson(input, "The args of workflow()"));
      const inner = {
        nested: within.nested || !(resumes || isRequested),
        resumed: within.resumed || resumes,
        phase: present,
      };
      const program = await request<Program | BuiltInCall>({ type: "load", reference });
      if (!("body" in program)) {
        const call = { ...program, args: copy, level: hook.level, phase: present };
        const end = await request<ScriptEnd>({ type: "builtIn", call });
        if (end.type === "failed") throw new Error(end.error);
        return end.value;
      }
      // A resumed script has the arguments and the level that it had before, so that it makes the same calls.
      const scope = scopeFor(resumes ? program : { ...program, args: copy, level: hook.level }, inner);
      return runProgram(program, scope);
    }

    // A script may set `workflow.level` for the workflows that it calls, as a saved one does.
    const hook = Object.assign(workflow, { level, access, exec });
    return {
      args,
      phase,
      agent: Object.assign(agent, { settled }),
      workflow: hook,
    };
  }

  async function run(start: Start): Promise<void> {
    const log = (...values: unknown[]): void => report("log", values.map(show).join(" "));
    const scope = scopeFor(start.program, { nested: false, resumed: false });
    const budget = meter(() => figures.tokens, {
      cost: meter(() => figures.cost, { currency: figures.cost.currency }),
      agents: meter(() => ({ ...figures.agents, spent: figures.agents.spent + calls.made - calls.counted })),
    });
    const console = new Proxy({}, { get: () => log });
    Object.assign(globalThis, scope, { parallel, pipeline, log, budget, console, setTimeout, clearTimeout });
    try {
      const value = await runProgram(start.program, scope);
      const json = toJson(value, "The return value");
      if (json.length > limits.valueChars)
        misuse(`The return value has ${json.length} characters as JSON. The limit is ${limits.valueChars}.`);
      bridge.send(`{"type":"returned","value":${json}}`);
    } catch (error) {
      fail(error);
    }
  }

  return (json) => {
    const message = parse(json) as ToScript;
    figures = message.budget;
    if (message.type === "start") return void run(message);
    calls.counted = message.counted;
    open.get(message.id)?.(message);
    open.delete(message.id);
  };
}
