import { resolveConfig } from "./config.ts";
import { createHarness } from "./harness/index.ts";
import type { RowSettings } from "./harness/settings.ts";
import type { Context } from "./harness/types.ts";
import { createHost, logWhatIsOff } from "./host.ts";
import { addLevel } from "./level/index.ts";
import { trackLevel } from "./level/state.ts";
import { Crews } from "./run/crews.ts";
import { superviseRuns } from "./run/index.ts";
import { followAgents } from "./run/lifecycle.ts";
import { addUltra } from "./ultra/index.ts";

export const name = "ultracode";
export { ROW_SCHEMA as Config } from "./harness/settings.ts";

/** No service is declared as required: a plugin that waits for one keeps DSH from starting. */
export function apply(ctx: Context, row: RowSettings): void {
  const host = createHost(createHarness(ctx, resolveConfig(row.get()).spawnProvider), row);
  const crews = new Crews(host);
  const levelOf = trackLevel(host);

  // The order matters. Each part hears an event after those above it, and wraps them in a waterfall,
  // so a stop is decided before the barrier parks, and the banner sees the step as it will be taken.
  followAgents(host, crews);
  addUltra(host, crews);
  superviseRuns(host, crews, (root) => levelOf(root).view.level !== "off");
  addLevel(host, crews, levelOf);
  logWhatIsOff(host);
}
