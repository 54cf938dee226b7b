/** A DSH plugin that writes one character for each listener that is added to `agent/pre-step`. */
import { appendFileSync } from "node:fs";
import { join } from "node:path";

export function apply(ctx) {
  const note = (text) => appendFileSync(join(process.env.DSH_HOME, "pre-step-listeners"), text);
  note("");
  ctx.on("internal/listener", (name) => note(name === "agent/pre-step" ? "+" : ""), { global: true });
}
