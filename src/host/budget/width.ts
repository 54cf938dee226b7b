/** How many of the root's children can really work at once. */
import type { Config } from "../config.ts";

/** The host's pool holds back one place for each deeper level, so that parents cannot fill it and wait for ever. */
export function childWidth({ maxConcurrentSubagents, maxDepth }: Config, poolSize: number): number {
  return Math.min(maxConcurrentSubagents, Math.max(1, poolSize - (maxDepth - 1)));
}
