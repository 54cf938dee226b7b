import { describe, expect, test } from "vitest";
import { play, spawn, spawnAndWait, wait } from "../../scripts/support/cast.ts";
import { Dsh } from "../../scripts/support/dsh.ts";
import { ROOT } from "../../scripts/support/install.ts";
import { startModel } from "../../scripts/support/model.ts";
import { factsOf } from "../support/e2e/facts.ts";
import { asProgram } from "../support/e2e/requests.ts";
import { sharedStage } from "../support/e2e/stage.ts";

const start = sharedStage();

/**
 * A body without what differs between any two conversations: ids, the clock, and the two fields in which DSH 0.2
 * uploads the session's log and lists its plugins. The logs are compared apart.
 */
function comparable(body: string) {
  const { dsh_session_log: _log, dsh_plugin_packages: _plugins, ...request } = JSON.parse(body);
  return JSON.stringify(request)
    .replaceAll(/call_[\da-f]{32}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, "id")
    .replaceAll(/Time sampled[^"]*/g, "the time");
}

test.concurrent("with neither mode used, requests are byte-identical to those of a DSH without the plugin", async () => {
  const workflow = { script: "return await agent('Look.')", meta: { name: "one", description: "One agent" } };
  const calls = [
    ["subagent", { description: "Look", prompt: "Look.", run_in_background: false }],
    ["workflow", workflow],
  ];
  await using model = await startModel(({ messages, step }) =>
    messages[0].text === "Begin." && step < 2 ? [calls[step]] : { text: "Done." },
  );
  await using dsh = await Dsh.create({ model, plugin: false });
  const converse = async () => {
    const before = model.requests.length;
    await dsh.start();
    const session = await dsh.newSession();
    for (const [index, text] of ["Begin.", "Go on."].entries()) {
      await dsh.prompt(session, text);
      await dsh.turnsEnded(session, index + 1);
    }
    const bodies = model.requests.slice(before).map(({ body }) => comparable(body.replaceAll(dsh.url, "")));
    return { session, bodies, logged: (await dsh.events(session)).map(({ type }) => type).toSorted() };
  };

  const stock = await converse();
  await dsh.stop();
  await dsh.plugin("add", `link:${ROOT}`);
  const ours = await converse();

  expect(stock.bodies).toHaveLength(6);
  expect(ours.bodies).toEqual(stock.bodies);
  expect(ours.logged).toEqual(stock.logged);
  expect(await dsh.command(ours.session, "/ultra status")).toMatchObject({ kind: "success" });
});

describe.concurrent.for([
  { preset: "standard", present: (reply) => reply },
  { preset: "code", present: asProgram },
])("with Ultra on, in the $preset preset", ({ preset, present }) => {
  test("spawned, forked and nested children send the root's system text and tools, byte for byte", async () => {
    const scene = await start(
      play(
        [
          { text: "Hello." },
          present({ calls: [spawn("spawned"), spawn("forked", { fork_turns: "all" }), wait()] }),
        ],
        ({ who, step }) => (who === "spawned" && step === 0 ? present(spawnAndWait(["nested"])) : undefined),
      ),
      { preset },
    );
    await scene.ultra();

    await scene.say("Now delegate.");

    const prefixOf = ({ body }) => {
      const { messages, system = messages[0], tools } = JSON.parse(body);
      return { system: JSON.stringify(system), tools: JSON.stringify(tools) };
    };
    expect(scene.members).toHaveLength(4);
    expect(scene.of("forked")[0].wire).toContain("Hello.");
    for (const request of scene.members) expect(prefixOf(request)).toEqual(prefixOf(scene.last));
  });

  test("the first request is no larger than a stock session's, and each later one extends the one before", async () => {
    const stock = await start(play(), { preset });
    const scene = await start(play([present(spawnAndWait(["a"])), present([spawn("b")])]), { preset });

    await stock.say();
    await scene.ultra();
    await scene.say("One more thing.");

    const wires = scene.roots.map(({ wire }) => wire);
    // Ultra's tools take the place of `workflow`. Where the preset has none, they add a little.
    const room = preset === "code" && !factsOf(scene.dsh).codePresetHasWorkflow ? 1.05 : 1;
    expect(scene.roots[0].wire.length).toBeLessThanOrEqual(stock.roots[0].wire.length * room);
    expect(wires.length).toBeGreaterThanOrEqual(4);
    for (const [index, earlier] of wires.slice(0, -1).entries()) {
      expect(wires[index + 1].slice(0, earlier.length)).toBe(earlier);
    }
  });
});
