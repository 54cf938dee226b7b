/** Review, fix, apply and review again, on real projects with their own test runners. */
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { play } from "../../scripts/support/cast.ts";
import { commitBranch, git } from "../../scripts/support/repository.ts";
import { findLines, jobIn, reviewer } from "../../scripts/support/reviewer.ts";
import { until } from "../../scripts/support/until.ts";
import { RUN_KEY } from "../../src/host/protocol.ts";
import { openStage } from "../support/e2e/stage.ts";
import { needsBash } from "../support/windows.ts";

let stage;
beforeAll(async () => {
  stage = await openStage({ outsideTemp: true });
});
beforeEach(needsBash);
afterAll(() => stage?.[Symbol.asyncDispose]());

/** Each bug has the wrong code, the right code, and a call with its right result. Two of them share a file. */
const NODE = {
  name: "Node",
  base: {
    "package.json": JSON.stringify({ name: "shop", type: "module", scripts: { test: "node --test" } }),
  },
  change: {
    "src/cart.js": `export function total(prices) {
  return prices.slice(1).reduce((sum, price) => sum + price, 0);
}

export function discounted(price, percent) {
  return price - price * percent;
}
`,
    "src/pages.js": "export function pages(items, size) {\n  return Math.floor(items / size);\n}\n",
    "test/shop.test.js": `import { equal } from "node:assert/strict";
import test from "node:test";
import { total } from "../src/cart.js";

test("an empty cart is free", () => equal(total([]), 0));
`,
  },
  bugs: [
    ["prices.slice(1)", "prices", "total([1, 2])", 3],
    ["price * percent", "(price * percent) / 100", "discounted(200, 10)", 180],
    ["Math.floor", "Math.ceil", "pages(11, 10)", 2],
  ],
  install: async () => {},
  suite: "npm test",
  allPass: /pass 4\n. fail 0/,
  proofFor: (id, file, call, result) => ({
    path: `test/${id}.test.js`,
    command: `node --test test/${id}.test.js`,
    text: `import { equal } from "node:assert/strict";
import test from "node:test";
import * as shop from "../${file}";

test("${call}", () => equal(shop.${call}, ${result}, "wrong result"));
`,
  }),
};

const PYTHON = {
  name: "Python",
  base: {
    ".gitignore": ".venv/\n__pycache__/\n*.egg-info/\n",
    "pyproject.toml": `[build-system]
requires = ["setuptools>=64"]
build-backend = "setuptools.build_meta"

[project]
name = "shop"
version = "1.0"
`,
    "src/shop/__init__.py": "",
  },
  change: {
    "src/shop/cart.py": `def total(prices):
    return sum(prices[1:])


def discounted(price, percent):
    return price - price * percent
`,
    "src/shop/pages.py": "def pages(items, size):\n    return items // size\n",
    "tests/test_shop.py":
      "from shop.cart import total\n\n\ndef test_empty_cart():\n    assert total([]) == 0\n",
  },
  bugs: [
    ["prices[1:]", "prices", "total([1, 2])", 3],
    ["price * percent", "price * percent / 100", "discounted(200, 10)", 180],
    ["items // size", "-(-items // size)", "pages(11, 10)", 2],
  ],
  // An editable install leads to the checkout's source, which a command in a copy must not test.
  install: (shell) => shell("python3 -m venv .venv && .venv/bin/pip install --quiet --editable . pytest"),
  suite: ".venv/bin/pytest -q",
  allPass: /4 passed/,
  proofFor: (id, file, call, result) => ({
    path: `tests/test_${id}.py`,
    command: `.venv/bin/pytest -q tests/test_${id}.py`,
    text: `from shop import ${/(\w+)\.py$/.exec(file)[1]} as module


def test_result():
    assert module.${call} == ${result}, "wrong result"
`,
  }),
};

function castFor({ change, bugs, suite, proofFor }) {
  const bugIn = (code) => bugs.find(([wrong]) => code.includes(wrong));
  return {
    find: (job) => findLines(/return/, { severity: "high" })(job).filter(isBug),
    judge({ id, file, claim }) {
      const { path, command, text } = proofFor(id, file, ...bugIn(claim).slice(2));
      return { verdict: "confirmed", command, expect: "wrong result", files: { [path]: text } };
    },
    fix({ finding: { file, claim } }) {
      const [wrong, right] = bugIn(claim);
      return { files: { [file]: change[file].replace(wrong, right) }, testCommand: suite };
    },
  };
  /** A mended line may still hold the wrong code as a part. */
  function isBug({ file, quote }) {
    return change[file]?.includes(`${quote}\n`) && bugIn(quote);
  }
}

test.for([NODE, PYTHON])(
  "$name: three bugs are reproduced, fixed in one patch, and then known as fixed by their proofs alone",
  { timeout: 480_000 },
  async (project) => {
    const workspace = mkdtempSync(`${stage.dsh.workspace}-`);
    const shell = async (line) => (await execa(line, { shell: true, cwd: workspace })).stdout;
    commitBranch(workspace, project.base, project.change);
    await project.install(shell);
    const scene = await stage.scene(play([], reviewer(castFor(project))), { workspace });
    let turns = 0;
    async function run(name) {
      const first = scene.requests.length;
      await scene.command(`/ultracode-run ${name}`);
      await stage.dsh.turnsEnded(scene.session, (turns += 1), 240_000);
      await scene.idle();
      const { folder } = (await stage.dsh.view(scene.session, RUN_KEY)).run;
      const { workflows } = await until("the report of a complete run", () => {
        const report = JSON.parse(readFileSync(join(folder, "report.json"), "utf8"));
        return report.complete && report;
      });
      const members = scene.requests.slice(first).filter(({ who }) => who !== "root");
      return { ...workflows.at(-1).value, roles: members.map((request) => jobIn(request).role) };
    }
    const idsOf = (findings) => findings.map(({ id }) => id).sort();

    const review = await run("review");
    const reproduced = { proof: { output: expect.stringContaining("wrong result") } };
    expect(review).toMatchObject({ confirmed: [reproduced, reproduced, reproduced], unchecked: [] });
    const ids = idsOf(review.confirmed);

    const fix = await run("fix");
    expect(fix).toMatchObject({
      unproven: [],
      failed: [],
      tests: { command: project.suite, result: "passed" },
    });
    expect([idsOf(fix.fixed), existsSync(fix.patch), fix.roles.includes("checker")]).toEqual([
      ids,
      true,
      false,
    ]);
    expect(git(workspace, "status", "--porcelain")).toBe("");

    await scene.command("/ultracode-run apply");
    const added = git(workspace, "ls-files", "--others", "--exclude-standard").trim().split("\n");
    expect(added).toEqual(review.confirmed.map(({ proof }) => proof.files[0].path).sort());
    expect(await shell(project.suite)).toMatch(project.allPass);

    const next = await run("review");
    expect([idsOf(next.fixed), next.confirmed, next.unchecked]).toEqual([ids, [], []]);
    expect(next.roles).not.toContain("checker");
    expect((await run("review")).roles).toEqual([]);
  },
);

test("a read-only session cannot dismiss a finding", async () => {
  const scene = await stage.scene();
  await scene.command("/permission read-only");
  await expect(scene.command("/ultracode-run dismiss k7m2p4")).rejects.toThrow("this session is read-only");
});
