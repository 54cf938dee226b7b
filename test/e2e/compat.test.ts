import { join } from "node:path";
import { expect, test } from "vitest";
import { dshBin, versionOf } from "../../scripts/support/hosts.ts";
import { ROOT, run } from "../../scripts/support/install.ts";

const compat = (...args: string[]) =>
  run(process.execPath, [join(ROOT, "compat", "run.ts"), "--dsh", ...args]);

test("compat --dsh runs tests on that dsh, and names its version with the result", async () => {
  const bin = await dshBin();
  const version = await versionOf(bin);

  const printed = await compat(bin, "test/e2e/bundles.test.ts");

  expect(printed).toContain(`DSH ${version}: the tests passed.`);
  await expect(compat(bin, "no-such-test")).rejects.toThrow(`DSH ${version}: the tests failed.`);
});

test("compat --dsh refuses a path that is no dsh, and says why", async () => {
  await expect(compat(join(ROOT, "absent"))).rejects.toThrow("or the path of your dsh");
  await expect(compat(process.execPath)).rejects.toThrow("is not a dsh");
});
