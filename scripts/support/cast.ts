/** The words of a script: tool calls, replies, and the parts that a root and its members play. */
import { TOOLS } from "../../src/host/protocol.ts";
import type { ModelRequest } from "./request.ts";
import type { Line, Reply, Script } from "./script.ts";
import type { Call } from "./wire.ts";

type Part = (request: ModelRequest) => Line | undefined | Promise<Line | undefined>;

/** The root follows `lines` and then answers. A member gives its result, unless `member` has another line for it. */
export function play(lines: readonly (Line | Script)[] = [], member?: Part): Script {
  return async (request) => {
    if (request.who !== "root") return (await member?.(request)) ?? resultOf(request.who);
    const line = lines[request.step] ?? "final answer";
    return typeof line === "function" ? line(request) : line;
  };
}

export const resultOf = (who: string): string => `result of ${who}.`;

/** Whose results are in the request, sorted, with one entry for each time that a result appears. */
export function resultsIn({ messages }: ModelRequest): string[] {
  const heard = messages.filter(({ role }) => role !== "assistant").map(({ text }) => text);
  return [...heard.join("\n").matchAll(/(?<!\b(?:a|the) )result of ([\w/]+)\./g)]
    .map(([, who = ""]) => who)
    .sort();
}

/** A task with a tag, which becomes the `who` of the agent that is given it. */
export const taskFor = (name: string): string => `Do your part. <<${name}>>`;

export const names = (length: number, prefix = "c"): string[] =>
  Array.from({ length }, (_, index) => `${prefix}${index + 1}`);

export const count = (text: string, part: string): number => text.split(part).length - 1;

export const spawn = (name: string, options: object = {}): Call => [
  TOOLS.spawn,
  { task_name: name, message: `look at ${name}`, ...options },
];

export const followup = (name: string, message = "go on"): Call => [
  TOOLS.followup,
  { agent_id: name, message },
];

export const wait = (options: object = {}): Call => [TOOLS.wait, options];

export const spawnAndWait = (children: readonly string[]): Reply => ({
  calls: [...children.map((name) => spawn(name)), wait()],
});

export const workflow = (script: string, args: unknown = {}): Call => [
  "workflow",
  { script, args, meta: { name: "test", description: "test" } },
];

/** A workflow that starts one agent for each task. */
export const agentsFor = (tasks: readonly string[]): Call =>
  workflow("return await parallel(args.tasks.map((task) => () => agent(task)));", { tasks });

export const program = (code: string): Call => ["run_code", { code, description: "test" }];

/** Without a path it suits only the in-process loop, whose `read` takes none. */
export const read = (file_path?: string): Call => ["read", { file_path }];

export const write = (file_path: string, content = "text"): Call => ["write", { file_path, content }];

export const bash = (command: string, options: object = {}): Call => [
  "bash",
  { command, description: "A command", ...options },
];

/** How a workflow agent hands back a value for a schema. */
export const structured = (value: object | string): Call => ["structured_output", value];

/** A step of an installed DSH that changes nothing. */
export const LOOK: Reply = { calls: [["glob", { pattern: "*" }]] };

export const failure = (status: number, text = "scripted failure", more: Reply = {}): Reply => ({
  status,
  text,
  ...more,
});

/** A reply that never comes. */
export const HANG: Reply = { after: new Promise(() => {}) };
export const silence = (): Reply => HANG;

/** Holds replies until the test opens it. */
export function gate() {
  const { promise, resolve } = Promise.withResolvers<void>();
  return { open: resolve, after: <T>(line?: T) => promise.then(() => line) };
}
