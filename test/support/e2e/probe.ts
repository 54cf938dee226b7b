/** A DSH plugin that writes down names that no request shows. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";

export const inject = ["subagents"];

export function apply(ctx) {
  ctx.on("system-prompt/assemble", async (_, { agent }, next) => {
    const assembly = await next();
    const seen = {
      sections: assembly.sections.filter(({ text }) => text).map(({ name }) => name),
      providers: ctx.subagents.list(),
    };
    if (agent) writeFileSync(join(process.env.DSH_HOME, `${agent.id}.json`), JSON.stringify(seen));
    return assembly;
  });
}
