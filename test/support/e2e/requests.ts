import { agentsFor, taskFor } from "../../../scripts/support/cast.ts";
import type { ModelRequest, Reply } from "../../../scripts/support/model.ts";
import { news, textsOf } from "../../../scripts/support/transcript.ts";

export const toolNames = ({ tools }: ModelRequest) => tools.map(({ name }) => name);

/** The results of the tool calls in the model's previous reply. */
export const toolResults = (request: ModelRequest) => textsOf(news(request), "tool");

/** All that has come in since the model's previous reply. */
export const newText = (request: ModelRequest) =>
  news(request)
    .messages.map(({ text }) => text)
    .join("\n");

export const program = (code: string): Reply => ({
  calls: [["run_code", { code, description: "A program" }]],
});

/** Arguments for a workflow with one agent for each name. The goal lets each find its scene. */
export const fanOut = (goal: string, names: readonly string[]) =>
  agentsFor(names.map((name) => `${goal} ${taskFor(name)}`));

/** The same tool calls as one program for the code preset. It returns the last call's value. */
export function asProgram({ calls = [] }: Reply): Reply {
  const lines = calls.map(([name, args]) => `await tools.${name}(${JSON.stringify(args)});`);
  return program([...lines.slice(0, -1), `return ${lines.at(-1)}`].join("\n"));
}
