import { expect, test } from "vitest";
import { HANG, names, play, read, resultOf, structured, taskFor } from "../../scripts/support/cast.ts";
import { commitFiles } from "../../scripts/support/repository.ts";
import { until } from "../../scripts/support/until.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { dollarsOf, isLastStep } from "../support/cost.ts";
import { openStage } from "../support/e2e/stage.ts";

const AGENTS = names(8);
const FILES = names(12, "file");
const words = (tokens, text) => "".padEnd(tokens * 4, text);
const SCHEMA = { type: "object", properties: { notes: { type: "string" } }, required: ["notes"] };

const PROJECT = {
  ...Object.fromEntries(FILES.map((name) => [name, words(2_000, `A line of ${name}, which says little.\n`)])),
  ".dsh/workflows/audit.js": `export const meta = { name: "audit", description: "Reads every file" };
    const schema = ${JSON.stringify(SCHEMA)};
    return parallel(${JSON.stringify(AGENTS.map(taskFor))}.map((task) => () => agent(task, { schema, access: "read" })));`,
};

/** Reads the first file that its context does not hold, so an agent that has lost its context pays for all again. */
function reader(request) {
  const next = FILES.find((name) => !request.text.includes(`A line of ${name},`));
  const notes = words(300, next ? "Incomplete. " : resultOf(request.who));
  const call = next && !isLastStep(request) ? read(next) : structured({ notes });
  return { reasoning: words(250, "Weighing it. "), calls: [call] };
}

/** Runs the workflow on a DSH and a provider's cache of its own, and resumes it until it is complete. */
async function audit({ maxRunCost = 0, stopAt = Infinity } = {}) {
  await using stage = await openStage({ config: { maxRunCost } });
  commitFiles(stage.dsh.workspace, PROJECT);
  const { dsh, model } = stage;
  let isHeld = false;
  const scene = await stage.scene(
    play([], (request) => {
      isHeld ||= dollarsOf(model.requests) >= stopAt;
      return isHeld ? HANG : reader(request);
    }),
  );
  const runs = [];
  do {
    await scene.command(`/ultracode-run ${runs.length === 0 ? "audit" : "resume"}`);
    if (stopAt < Infinity) {
      await until("the time to stop", () => isHeld && [...model.inFlight].length > 0);
      await dsh.cancel(scene.session);
    }
    const ended = async () => {
      const view = await dsh.view(scene.session, RUN_KEY);
      return view?.run?.number > runs.length && view.run.endedAt && view;
    };
    runs.push((await until("the end of the run", ended)).members.map(({ state }) => state));
    await scene.idle();
    [isHeld, stopAt] = [false, Infinity];
  } while (runs.at(-1).some((state) => state !== "done") && runs.length < 8);

  expect(runs.at(-1)).toEqual(AGENTS.map(() => "done"));
  for (const name of AGENTS) expect(scene.last.text).toContain(resultOf(name));
  return { runs, cost: dollarsOf(model.requests) };
}

const unbroken = { run: undefined };
const unbrokenCost = async () => (await (unbroken.run ??= audit())).cost;

test("eight agents that need three allowances finish in four resumes, for 1.2 times an unbroken run", async ({
  annotate,
}) => {
  const whole = await unbrokenCost();

  const { runs, cost } = await audit({ maxRunCost: whole / 3 });

  await annotate(`${runs.length - 1} resumes, ${(cost / whole).toFixed(3)} times $${whole.toFixed(4)}`);
  expect(runs[0]).toEqual(AGENTS.map(() => "cut"));
  expect(runs.length - 1).toBeLessThanOrEqual(4);
  expect(cost / whole).toBeLessThanOrEqual(1.2);
}, 600_000);

test("a workflow that is stopped at 80% and resumed costs 1.05 times an unbroken one at most", async ({
  annotate,
}) => {
  const whole = await unbrokenCost();

  const { runs, cost } = await audit({ stopAt: 0.8 * whole });

  await annotate(`${(cost / whole).toFixed(3)} times $${whole.toFixed(4)}`);
  expect(runs).toEqual([expect.arrayContaining(["stopped"]), expect.anything()]);
  expect(cost / whole).toBeLessThanOrEqual(1.05);
}, 600_000);
