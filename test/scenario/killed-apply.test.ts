import { expect, onTestFinished, test, vi } from "vitest";
import { BEFORE, checkout } from "../support/killed-apply.ts";
import { boot } from "../support/scenario/dsh.ts";
import { needsPosixFiles } from "../support/windows.ts";

test("a DSH that is running recovers another's killed apply before its next command, and says so", async (context) => {
  needsPosixFiles(context);
  const { home, top, kill, content } = checkout();
  vi.stubEnv("DSH_HOME", home);
  const printed = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => {
    vi.unstubAllEnvs();
    printed.mockRestore();
  });
  await using dsh = await boot(() => "Done.", { config: { language: "zh" } });
  await dsh.command("/ultracode-run list");
  await kill(2);
  expect(content()).not.toHaveProperty("a");

  await dsh.command("/ultracode-run list");

  expect(content()).toEqual(BEFORE);
  expect(printed).toHaveBeenCalledWith(expect.stringContaining(`${top} 中被中断的补丁应用已撤销`));
});
