/** The types that the plugin takes from DSH's packages. */
// These empty imports merge each package's services and events into cordis's types.
import type {} from "@deepseek-ai/dsh-commands";
import type {} from "@deepseek-ai/dsh-compaction-basic";
import type {} from "@deepseek-ai/dsh-goal";
import type {} from "@deepseek-ai/dsh-plan-mode";
import type {} from "@deepseek-ai/dsh-sandbox-policy";
import type {} from "@deepseek-ai/dsh-session-projection";
import type {} from "@deepseek-ai/dsh-settings";
import type {} from "@deepseek-ai/dsh-subagent";
import type {} from "@deepseek-ai/dsh-workflow";

export type { Context, Events } from "@deepseek-ai/cordis";
export type { Agent, PreStepDecision } from "@deepseek-ai/dsh-agent";
export type { CommandResult } from "@deepseek-ai/dsh-commands";
export type {
  ContentBlock,
  GenerateOptions,
  LlmFailure,
  StreamChunk,
  TokenUsage,
} from "@deepseek-ai/dsh-llm";
export type { Session, SessionEvent, SessionId, TurnEndReason, UserMessage } from "@deepseek-ai/dsh-session";
export type { PromptAssembly } from "@deepseek-ai/dsh-system-prompt";
export type {
  PostToolDecision,
  ToolDefinition,
  ToolExecution,
  ToolExecutionResult,
  ToolRunContext,
} from "@deepseek-ai/dsh-tools";

/** Feature detection: whether `service` has a method that only some versions declare. */
export function offers<T>(service: unknown, method: keyof T & string): service is T {
  return (
    typeof service === "object" && service !== null && typeof Reflect.get(service, method) === "function"
  );
}
