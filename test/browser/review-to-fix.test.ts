/** The whole way from a review to its applied fixes, without leaving the page. */
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { copySample } from "../../scripts/demo/sample.ts";
import { demoScript } from "../../scripts/demo/script.ts";
import { walk } from "../../scripts/demo/walk.ts";
import { git } from "../../scripts/support/repository.ts";
import { seen, useStage } from "../support/browser/stage.ts";

const open = useStage({ outsideTemp: true });

test(
  "with no key but Enter, a person reviews, dismisses, fixes, applies, and sees the findings fixed",
  { timeout: 600_000 },
  async () => {
    const { page, panel, findings, dsh } = await open(demoScript(0));
    await copySample(dsh.workspace);
    const changed = () => git(dsh.workspace, "diff", "--name-only").split("\n").filter(Boolean);
    const checks = {
      async findings() {
        await seen(panel).toMatch(/Read \d+ of \d+ files against main/);
        await seen(findings.first()).toBe(
          "Critical SQL is built from a string shop/orders.js:2 New Reproduced",
        );
      },
      proof: () => seen(findings.first()).toMatch(/\$ node --test test\/\S+ .*the name became SQL/),
      dismissed: () => seen(panel).toContain("Findings 3 confirmed"),
      async fix() {
        await seen(panel).toMatch(
          /Fix 3 fixed Each fixed problem has a proof that failed before, and passes now\./,
        );
        await seen(panel).toContain("The project's tests pass with the patch: node --test");
      },
      async diff() {
        await seen(panel.getByRole("figure")).toMatch(
          /^shop\/orders\.js \+2 -2 .* - .*\$\{customer\}.* \+ .*customer = \?/m,
        );
        await seen(panel.getByRole("figure").filter({ hasText: "new file" })).toMatch(/^(test\/.*\n?){3}$/);
        expect(changed()).toEqual([]);
      },
      async applied() {
        expect(changed()).toEqual(["shop/accounts.js", "shop/orders.js"]);
        expect(execaSync("node", ["--test"], { cwd: dsh.workspace }).exitCode).toBe(0);
      },
      async fixed() {
        await seen(panel).toMatch(/Findings none open .*Dismissed 1 Fixed 3/);
        await seen(findings).toMatch(/^(.* shop\/\S+ Fixed\n?){3}$/);
      },
    };

    const sights = [];
    for await (const sight of walk(page, "en")) {
      await checks[sight]();
      sights.push(sight);
    }
    expect(sights).toEqual(Object.keys(checks));
  },
);
