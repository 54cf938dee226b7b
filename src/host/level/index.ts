import type { Host } from "../host.ts";
import { LEVEL_COMMAND } from "../protocol.ts";
import type { Crews } from "../run/crews.ts";
import { onTypedCommand } from "../run/typed.ts";
import { injectBanners } from "./banner.ts";
import { addLevelCommand } from "./command.ts";
import type { LevelOf } from "./state.ts";

export function addLevel(host: Host, crews: Crews, levelOf: LevelOf): void {
  injectBanners(host, levelOf);
  addLevelCommand(host, crews, levelOf);
  onTypedCommand(host, LEVEL_COMMAND);
}
