/** The entry that DSH loads. It only joins the parts. */
import { BUILT_INS } from "./commands/built-ins.ts";
import { addCommands } from "./commands/index.ts";
import { answerPage } from "./commands/page.ts";
import { createHarness } from "./harness/index.ts";
import type { RowSettings } from "./harness/settings.ts";
import type { Context } from "./harness/types.ts";
import { subscribe } from "./hooks.ts";
import { createHost, type Host, logWhatIsOff } from "./agents/host.ts";
import { createPlugin } from "./commands/plugin.ts";
import { removeLeftCopies } from "./agents/member-copy.ts";
import { recoverApplies } from "./agents/patches.ts";
import { answerProjection } from "./log/answer-fold.ts";
import { joinPresenters } from "./run/presenter.ts";

export const name = "ultracode";
export { ROW_SCHEMA as Config } from "./harness/internals/open-schemas.ts";

/** No service is declared as required: a plugin that waits for one keeps DSH from starting. */
export function apply(ctx: Context, row: RowSettings): void {
  const host: Host = createHost(
    createHarness(ctx, row, () => host.config().spawnProvider),
    joinPresenters(BUILT_INS.map(({ presenter }) => presenter)),
  );
  const plugin = createPlugin(
    host,
    BUILT_INS.map(({ workflow }) => workflow),
  );
  subscribe(plugin);
  addCommands(plugin);
  answerPage(plugin);
  host.harness.project(answerProjection);
  logWhatIsOff(host);
  removeLeftCopies(host);
  void host.harness.loaded().then(() => recoverApplies(host));
}
