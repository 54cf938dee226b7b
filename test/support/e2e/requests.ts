import { taskFor } from "../../../scripts/support/cast.ts";
import type { ModelRequest, Reply } from "../../../scripts/support/model.ts";
import { news, textsOf } from "../../../scripts/support/transcript.ts";
import type { Call } from "../../../scripts/support/wire.ts";
import { TOOLS } from "../../../src/host/protocol.ts";

export const toolNames = ({ tools }: ModelRequest) => tools.map(({ name }) => name);

/** The results of the tool calls in the model's previous reply. */
export const toolResults = (request: ModelRequest) => textsOf(news(request), "tool");

/** All that has come in since the model's previous reply. */
export const newText = (request: ModelRequest) =>
  news(request)
    .messages.map(({ text }) => text)
    .join("\n");

/** The most of these requests that were open at one time. */
export function peak(requests: readonly ModelRequest[]) {
  const openAt = (time: number) =>
    requests.filter(({ startedAt, closedAt = Infinity }) => startedAt <= time && time < closedAt).length;
  return Math.max(...requests.map(({ startedAt }) => openAt(startedAt)));
}

export const followup = (child: string, task: string): Call => [
  TOOLS.followup,
  { agent_id: `/root/${child}`, message: taskFor(task) },
];

export const write = (file_path: string): Call => ["write", { file_path, content: "text" }];

export const program = (code: string): Reply => ({
  calls: [["run_code", { code, description: "A program" }]],
});

/** Arguments for a workflow that starts one agent for each name. */
export function fanOut(goal: string, names: readonly string[]) {
  return {
    script: "return await parallel(args.tasks.map((task) => () => agent(task)));",
    meta: { name: "fan-out", description: "One agent for each task" },
    args: { tasks: names.map((name) => `${goal} ${taskFor(name)}`) },
  };
}

/** The same tool calls as one program for the code preset. It returns the last call's value. */
export function asProgram({ calls = [] }: Reply): Reply {
  const lines = calls.map(([name, args]) => `await tools.${name}(${JSON.stringify(args)});`);
  return program([...lines.slice(0, -1), `return ${lines.at(-1)}`].join("\n"));
}
