/** The settings that the card edits. */

/** The limits that the settings card edits. Each is a whole number; a `min` of 0 means that 0 lifts it. */
export const LIMITS = {
  maxConcurrentSubagents: { default: 3, min: 1, max: 1_000 },
  maxTotalSubagents: { default: 12, min: 1, max: 10_000 },
  maxDepth: { default: 3, min: 1, max: 16 },
  maxWorkflowAgents: { default: 100, min: 0, max: 100_000 },
  maxAgentSteps: { default: 100, min: 0, max: 100_000 },
  maxRunTokens: { default: 5_000_000, min: 0, max: 1_000_000_000_000 },
  maxWaitMs: { default: 300_000, min: 10, max: 86_400_000 },
  maxBarrierSteps: { default: 8, min: 1, max: 1_000 },
} as const;
export type Limit = keyof typeof LIMITS;

/** The longest text setting, in characters. */
export const MAX_SETTING_CHARS = 200;

/** The settings namespace. An empty `childModel` or `language` is unset. */
export type Settings = Readonly<Record<Limit, number> & { childModel: string; language: string }>;
