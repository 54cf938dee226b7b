/** A DSH plugin that writes down names that no request shows. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";

export const inject = ["subagents"];

function restricts(agent, name) {
  try {
    agent.ctx.tools.restrict({ deny: [name] })();
    return true;
  } catch {
    return false;
  }
}

export function apply(ctx) {
  ctx.on("system-prompt/assemble", async (_, { agent }, next) => {
    const assembly = await next();
    const seen = {
      sections: assembly.sections.filter(({ text }) => text).map(({ name }) => name),
      contexts: assembly.contexts.map(({ name }) => name),
      providers: ctx.subagents.list(),
      store: ctx.get("sessionPersistence").name,
      unrestrictable:
        agent && assembly.tools.map(({ name }) => name).filter((name) => !restricts(agent, name)),
    };
    if (agent) writeFileSync(join(process.env.DSH_HOME, `${agent.id}.json`), JSON.stringify(seen));
    return assembly;
  });
}
