import type { Agent } from "../harness/types.ts";
import type { Host } from "../host.ts";
import { addRunCommand } from "./command.ts";
import type { Crews } from "./crews.ts";
import { guardTools } from "./guard.ts";
import { gateRequests } from "./requests.ts";
import { superviseSteps } from "./steps.ts";
import { accountForWorkflows, workflowPlace } from "./workflow.ts";

/** Bounds, stops and accounts for the runs of both modes. `isArmed` is whether a root's level is on. */
export function superviseRuns(host: Host, crews: Crews, isArmed: (root: Agent) => boolean): void {
  const placeOf = workflowPlace(host, crews, isArmed);
  superviseSteps(host, crews);
  gateRequests(host, crews);
  guardTools(host, crews, placeOf);
  accountForWorkflows(host, crews, placeOf);
  addRunCommand(host, crews);
}
