import { expect, test } from "vitest";
import { play, resultOf, structured } from "../../scripts/support/cast.ts";
import { sharedStage } from "../support/e2e/stage.ts";
import { labelled, setLevel, valueIn } from "../support/e2e/workflows.ts";

const start = sharedStage();

test("a malformed tool call gets another try, and counts among the five", async () => {
  const script = `const schema = { type: "object", required: ["n"] };
    return parallel(args.agents.map(([label, task]) => () => agent(task, { label, schema: label === "text" ? null : schema })));`;
  const agents = ["once", "always", "mixed", "text", "prose"];
  const malformed = [structured('{"n":1}/>')];
  const scene = await start(
    play([[labelled(agents, script)]], ({ who, step }) => {
      if (who === "prose") return '```json\n{"n":3}\n```';
      if (who === "text") return step === 0 ? [["glob", '{"pattern":"*"}/>']] : undefined;
      if (who === "once" && step > 0) return [structured({ n: 2 })];
      return who === "mixed" && step % 2 === 0 ? [structured({ wrong: 1 })] : malformed;
    }),
  );
  await setLevel(scene);

  const last = await scene.say();

  expect(valueIn(last)).toEqual([{ n: 2 }, null, null, resultOf("text"), { n: 3 }]);
  expect(agents.map((who) => scene.of(who).length)).toEqual([2, 5, 5, 2, 1]);
  expect(await scene.states()).toMatchObject({ once: "done", always: "failed", mixed: "failed" });
});
