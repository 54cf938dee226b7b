/** What the end-to-end tests of workflows share. */
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { taskFor, workflow } from "../../../scripts/support/cast.ts";
import type { ModelRequest } from "../../../scripts/support/request.ts";
import type { Call } from "../../../scripts/support/wire.ts";
import { asProgram } from "./requests.ts";
import type { Scene } from "./stage.ts";

/** In the code preset the model calls `workflow` from a `run_code` program. */
export const PRESETS = ["standard", "code"] as const;

export const callIn = (preset: string, call: Call) => (preset === "code" ? asProgram([call]) : [call]);

export const setLevel = (scene: Scene) => scene.command("/ultracode high");

export const FAN_OUT = "return parallel(args.agents.map(([label, task]) => () => agent(task, { label })));";

/** A workflow with one agent of each name. */
export const labelled = (names: readonly string[], script = FAN_OUT) =>
  workflow(script, { agents: names.map((name) => [name, taskFor(name)]) });

/** The return value of the workflow whose result this request brings. */
export function valueIn({ results: [text] }: ModelRequest) {
  const [whole, shown] = text.split("Return value:\n");
  // A program returns the tool's whole value.
  return shown === undefined ? JSON.parse(whole).result : JSON.parse(shown);
}

export const newFolder = (parent: string) => mkdtempSync(join(parent, "project-"));
