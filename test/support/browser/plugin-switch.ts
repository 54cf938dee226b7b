/** Turns the plugin off and on in a running DSH, as a person does on either host. */
import type { Page } from "playwright-core";
import { until } from "../../../scripts/support/until.ts";
import { LEVEL_KEY, PLUGIN } from "../../../src/host/protocol.ts";
import type { Scene } from "../e2e/stage.ts";

export async function switchPlugin({ dsh, session }: Scene, page: Page, enabled: boolean) {
  await (dsh.isOld
    ? dsh.configure(undefined, [{ id: "ultracode", disabled: !enabled }])
    : dsh.rpc("pluginManager/setBundleEnabled", { args: { name: PLUGIN, enabled } }));
  await until(
    "DSH to follow the switch",
    async () => ((await dsh.view(session, LEVEL_KEY)) !== undefined) === enabled,
  );
  // The page of DSH 0.1 loads plugins only when it starts.
  if (dsh.isOld && enabled) await page.reload();
}
