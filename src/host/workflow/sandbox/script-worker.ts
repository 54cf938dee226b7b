/** The entry of the worker thread that runs one script and checks its agents' results. */
import { parentPort, workerData } from "node:worker_threads";
import { createEngine } from "./engine.ts";
import type { FromWorker, ToWorker } from "./messages.ts";
import { resultProblem } from "./schemas.ts";

const engine = await createEngine();
// A thread that starts ahead of its script has the time to load Ajv, which most scripts need.
if (workerData.isSpare) resultProblem({ required: ["any"] }, {});

function answer(message: ToWorker): FromWorker {
  if (message.type !== "check") return { type: "script", messages: engine(message) };
  return { type: "checked", id: message.id, problem: resultProblem(message.schema, message.value) };
}

parentPort?.on("message", (message: ToWorker) => parentPort?.postMessage(answer(message)));
