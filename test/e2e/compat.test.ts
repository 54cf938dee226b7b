import { join } from "node:path";
import { expect, test } from "vitest";
import { FEATURES } from "../../compat/features.ts";
import { dshBin, ROOT, run } from "../../scripts/support/install.ts";

const check = (bin: string) => run(process.execPath, [join(ROOT, "compat", "run.ts"), "--dsh", bin]);

test("compat --dsh names the version that it ran, and prints a line for each feature", async () => {
  const [heading, ...lines] = (await check(await dshBin())).trimEnd().split("\n");

  expect(heading).toMatch(/^DSH \d+\.\d+\.\d+\S*, in a throw-away home/);
  expect(lines).toEqual(Object.keys(FEATURES).map((feature) => `  ok    ${feature}`));
});

test("compat --dsh refuses a path that is no dsh, and says why", async () => {
  await expect(check(join(ROOT, "absent"))).rejects.toThrow("Give the path of your dsh");
  await expect(check(process.execPath)).rejects.toThrow("is not a dsh");
});
