/** Tells the person when DSH's own pool lets fewer agents work at once than the settings ask for. */
import type { Host } from "../agents/host.ts";
import { WIDTH } from "../text/width.ts";
import { childWidth } from "../budget/width.ts";

/** `armed` says whether a level is set. Without one, the width of workflows is of no interest. */
export function widthLine(host: Host, armed: boolean): string | undefined {
  const words = WIDTH[host.language()];
  const config = host.config();
  const pool = host.harness.children.poolSize();
  const children = childWidth(config, pool);
  const sentences: string[] = [];
  if (children < config.maxConcurrentSubagents) {
    sentences.push(words.children(children, config.maxConcurrentSubagents));
    if (children < pool) sentences.push(words.held(pool - children));
  }
  if (armed && pool < config.maxConcurrentWorkflowAgents)
    sentences.push(words.workflow(pool, config.maxConcurrentWorkflowAgents));
  return sentences.length > 0 ? [...sentences, words.pool(pool)].join(words.space) : undefined;
}
