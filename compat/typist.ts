/** A DSH plugin that types one command into the root session. The headless profile has no other way in. */
import type { Context } from "@deepseek-ai/cordis";
import type { Agent } from "@deepseek-ai/dsh-agent";
import type {} from "@deepseek-ai/dsh-commands";

export interface Typing {
  readonly line: string;
  /** Before the root's first request, or when a child is about to make its second. */
  readonly when: "start" | "midRun";
}

export const inject = ["commands"];

export function apply(ctx: Context, { line, when }: Typing): void {
  let root: Agent | undefined;
  let typed = false;
  const seen = new Set<Agent>();

  ctx.on(
    "agent/pre-step",
    async ({ agent }, next) => {
      root ??= agent;
      const due = when === "start" || (agent !== root && seen.has(agent));
      seen.add(agent);
      if (due && !typed) {
        typed = true;
        const typing = ctx.commands.execute(root, line, [], new AbortController().signal);
        // A command that stops this child may wait for this very step to end.
        if (when === "start") await typing;
      }
      return next();
    },
    { prepend: true },
  );
}
