/** Gets a structured result from an agent: its `structured_output` tool, the reminders, and the limit on attempts. */
import { noteMessage, textBlock } from "../harness/messages.ts";
import type { Agent, PromptAssembly, ToolRunContext } from "../harness/types.ts";
import type { Cause } from "../protocol.ts";
import { clip, portableJson } from "../text/format.ts";
import { MAX_INVALID_REPLIES, type Member } from "../agents/member.ts";
import { endMembers } from "../agents/stop.ts";
import { jsonIn } from "./json-in-text.ts";
import type { AgentCall } from "./sandbox/index.ts";

export const STRUCTURED_TOOL = "structured_output";
const MAX_REMINDERS = 2;
const MAX_DETAIL_CHARS = 200;

const REMINDER = `The script that started you cannot use a text answer. Call ${STRUCTURED_TOOL} now, with your result as its arguments.`;

/**
 * The end of the agent's task. It is not in the system text, where it would come before the tools and spoil the cache.
 * Where tools are called from a program, DSH shows only the schemas that are in its own subset.
 */
export function structuredInstruction(schema: object, showsSchema: boolean): string {
  const instruction = `Hand back your result by calling the ${STRUCTURED_TOOL} tool once, when you are finished. A text answer does not count.`;
  return showsSchema
    ? `${instruction} Its arguments must match this JSON Schema: ${JSON.stringify(schema)}`
    : instruction;
}

/** Siblings with different schemas share the provider's cache up to this tool, so it goes last. */
export function withStructuredToolLast(assembly: PromptAssembly): PromptAssembly {
  if (!("tools" in assembly)) return assembly;
  const rank = ({ name }: { name: string }): number => Number(name === STRUCTURED_TOOL);
  return { ...assembly, tools: assembly.tools.toSorted((a, b) => rank(a) - rank(b)) };
}

export class StructuredAnswer {
  /** Null until a valid result has come, which is always an object. */
  value: unknown = null;
  readonly #member: Member;
  readonly #call: AgentCall;
  /** What the agent wrote in the place of a valid result. It was paid for, so it is kept if none comes. */
  readonly #rejected = new Set<string>();
  #reminders = 0;

  constructor(member: Member, agent: Agent, call: AgentCall) {
    this.#member = member;
    this.#call = call;
    agent.ctx.tools.register({
      name: STRUCTURED_TOOL,
      description:
        "Hand back your final result, once. The arguments are the result, and must match this schema.",
      // A provider refuses half of a surrogate pair, which a script can have put in an `enum`.
      parameters: JSON.parse(portableJson({ ...call.options.schema, type: "object" })),
      output: { schema: { type: "boolean" }, render: () => [textBlock("Your result is recorded.")] },
      execute: (value, exec) => this.#offer(value, exec),
    });
  }

  /** The agent's turn is about to end. `summary` is the row that the person sees for a reminder. */
  async turnStopping(summary: string): Promise<void> {
    const member = this.#member;
    this.value ??= await this.#resultInText();
    const { agent, task } = member;
    if (this.value) return this.#show(JSON.stringify(this.value));
    if (!agent || !task || task.truncated || member.overSteps || member.pending.length > 0) return;
    if (this.#reminders === MAX_REMINDERS) return this.#fail({ code: "noResult" });
    this.#reminders += 1;
    this.#rejected.add(member.state.result);
    agent.steer(noteMessage(agent, { tag: "ask-again", text: REMINDER, summary }));
  }

  /** The JSON in the reply that ends the turn, if it is valid and has one of the fields that the schema names. */
  async #resultInText(): Promise<unknown> {
    const { state, task, pending } = this.#member;
    const json = state.answered && !task?.truncated && pending.length === 0 && jsonIn(state.result);
    const checked = json ? await this.#call.check(json) : undefined;
    if (!checked || "problem" in checked) return null;
    const fields = Object.keys(this.#call.options.schema?.properties ?? {});
    const isAsked =
      fields.length === 0 || fields.some((field) => Object.hasOwn(checked.value as object, field));
    return isAsked ? checked.value : null;
  }

  async #offer(value: unknown, exec: ToolRunContext): Promise<true> {
    const checked = this.value ? { value } : await this.#call.check(value);
    if ("value" in checked) {
      this.value ??= checked.value;
      this.#show(JSON.stringify(this.value));
      exec.concludeTurn();
      return true;
    }
    const { problem } = checked;
    this.#rejected.add(this.#member.state.result).add(JSON.stringify(value));
    if (++this.#member.invalidReplies === MAX_INVALID_REPLIES)
      this.#fail({ code: "invalidResult", detail: clip(problem, MAX_DETAIL_CHARS) });
    throw new Error(
      `The result does not match the schema: ${problem}. Call ${STRUCTURED_TOOL} again with the whole result.`,
    );
  }

  #show(text: string): void {
    this.#member.observe({ type: "replied", text });
  }

  #fail(cause: Cause): void {
    const texts = [...this.#rejected.add(this.#member.state.result)].filter(Boolean);
    this.#show(texts.join("\n\n"));
    endMembers([this.#member], { state: "failed", cause });
  }
}
