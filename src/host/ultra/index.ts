import type { Host } from "../host.ts";
import type { Crews } from "../run/crews.ts";
import { holdBarrier } from "./barrier.ts";
import { addUltraCommand } from "./command.ts";
import { shapeContext } from "./context.ts";
import { acceptGesture } from "./gesture.ts";
import { Mode } from "./mode.ts";
import { guardTree } from "./policy.ts";
import { Trees } from "./tree.ts";

export function addUltra(host: Host, crews: Crews): void {
  const { harness } = host;
  const trees = new Trees(crews);
  const mode = new Mode(host, crews, trees);
  harness.eachAgent((agent) => mode.welcome(agent));
  harness.on("agent/disposed", ({ agent }) => mode.forget(agent));
  harness.onUnload(() => mode.unload());
  shapeContext(host, crews, trees);
  holdBarrier(host, trees);
  guardTree(host, trees, mode);
  // Without the command, children that a session already has are still supervised.
  if (!host.config().slashCommand) return;
  addUltraCommand(host, crews, mode);
  acceptGesture(host, mode);
}
