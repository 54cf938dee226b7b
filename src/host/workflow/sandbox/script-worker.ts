/** The entry of the worker thread that runs one script and checks its agents' results. */
import { parentPort, workerData } from "node:worker_threads";
import { createEngine } from "./engine.ts";
import type { FromWorker, ToWorker } from "./messages.ts";
import { SchemaChecker } from "./schemas.ts";

async function serve(schemas: SchemaChecker): Promise<void> {
  const engine = await createEngine(schemas);
  // A thread that starts ahead of its script has the time to load Ajv, which most scripts need.
  if (workerData.isSpare) schemas.check({ required: ["any"] }, {});

  const answer = (message: ToWorker): FromWorker =>
    message.type === "check" ? schemas.check(message.schema, message.value) : engine(message);
  parentPort?.on("message", (message: ToWorker) => parentPort?.postMessage(answer(message)));
}

await serve(new SchemaChecker());
