/** A plugin that registers two of Agent Teams' tool names as that bundle does, in each agent's own scope. */
export function apply(ctx) {
  ctx.on("agent/created", ({ agent }) => {
    for (const name of ["spawn_teammate", "wait_agent"]) {
      const output = { schema: { type: "string" }, render: () => [] };
      const parameters = { type: "object" };
      agent.ctx.tools.register({ name, description: name, parameters, output, execute: async () => "" });
    }
  });
}
