/** Scripts for a tree of agents. A task carries a tag, by which the script knows who is asking. */
import { TOOLS } from "../../src/host/protocol.ts";
import type { ModelRequest, Reply } from "./model.ts";
import { textsOf } from "./transcript.ts";
import type { Call } from "./wire.ts";

export const taskFor = (name: string): string => `Do your part. <<${name}>>`;

/** The name in the latest task that this agent was given. Undefined for a root. */
export function nameOf(request: ModelRequest): string | undefined {
  return [
    ...textsOf(request, "user")
      .join("\n")
      .matchAll(/<<(\w+)>>/g),
  ].at(-1)?.[1];
}

export const spawn = (name: string, options: object = {}): Call => [
  TOOLS.spawn,
  { task_name: name, message: taskFor(name), ...options },
];

export const WAIT: Call = [TOOLS.wait, {}];

export const followup = (child: string, task: string): Call => [
  TOOLS.followup,
  { agent_id: `/root/${child}`, message: taskFor(task) },
];

export const write = (file_path: string): Call => ["write", { file_path, content: "text" }];

/** A step that changes nothing. */
export const LOOK: Reply = { calls: [["glob", { pattern: "*" }]] };

/** Arguments for a workflow that starts one agent for each task. */
export const agentsFor = (tasks: readonly string[]): object => ({
  script: "return await parallel(args.tasks.map((task) => () => agent(task)));",
  meta: { name: "fan-out", description: "One agent for each task" },
  args: { tasks },
});

export const spawnAndWait = (names: readonly string[]): Reply => ({
  calls: [...names.map((name) => spawn(name)), WAIT],
});

export const numbered = (prefix: string, count: number): string[] =>
  Array.from({ length: count }, (_, index) => `${prefix}${index + 1}`);

export const resultOf = (name: string): string => `[result of ${name}]`;

/** Whose results are in the request, sorted, with one entry for each time that a result appears. */
export function resultsIn({ messages }: ModelRequest): string[] {
  const heard = messages.filter(({ role }) => role !== "assistant").map(({ text }) => text);
  return [...heard.join("\n").matchAll(/\[result of (\w+)\]/g)].map(([, name = ""]) => name).sort();
}

/** A reply that never comes. */
export const HANG: Reply = { after: new Promise(() => {}) };
