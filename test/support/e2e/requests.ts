import { agentsFor, program, taskFor } from "../../../scripts/support/cast.ts";
import { type Line, replyOf } from "../../../scripts/support/script.ts";

/** A workflow call with one agent for each name. The goal lets each find its scene. */
export const fanOut = (goal: string, names: readonly string[]) =>
  agentsFor(names.map((name) => `${goal} ${taskFor(name)}`));

/** The same tool calls as one program for the code preset. It returns the last call's value. */
export function asProgram(line: Line) {
  const lines = replyOf(line).calls!.map(([name, args]) => `await tools.${name}(${JSON.stringify(args)});`);
  return [program([...lines.slice(0, -1), `return ${lines.at(-1)}`].join("\n"))];
}
