import { globSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { failure, gate, HANG } from "../../scripts/support/cast.ts";
import { sourceFile, writeFiles } from "../../scripts/support/repository.ts";
import { reviewer } from "../../scripts/support/reviewer.ts";
import { onBranch } from "../support/scenario/branch.ts";
import { onEveryHost, until } from "../support/scenario/dsh.ts";

const [CART, TAX] = ["src/cart.js", "lib/tax.js"];
const BOTH = [TAX, CART];
const cart = (special = { 12: "BUG in the cart" }) => ({ [CART]: sourceFile("cart", 30, special) });
const tax = (special = { 5: "BUG in the tax" }) => ({ [TAX]: sourceFile("tax", 30, special) });
const CHANGE = { ...cart(), ...tax() };

/** Files that are each too long to share a part. */
const longFiles = (...names) =>
  Object.fromEntries(
    names.map((name) => [name, sourceFile(name.padEnd(40, "."), 500, { 7: `BUG ${name}` })]),
  );

const filesOf = (findings) => findings.map(({ file }) => file).sort();
const idsOf = (findings) => findings.map(({ id }) => id).sort();
const inFile = (findings, path) => findings.find(({ file }) => file === path);
const isAngle = (job, name) => job.role === "finder" && job.angle.startsWith(name);
const remembered = (branch) =>
  branch.memories().map((path) => JSON.parse(readFileSync(path, "utf8")).content);

/** Types the words, and stops the run once `count` agents that `hangs` picks have begun and the others have ended. */
async function stopAt(branch, words, hangs, count = 1) {
  const first = branch.dsh.model.requests.length;
  branch.before = (job) => (hangs(job) ? HANG : undefined);
  await branch.dsh.command(`/ultracode-run ${words}`);
  const atWork = () => branch.dsh.view("ultracodeRun").members.filter(({ state }) => state !== "done");
  await until(() => branch.jobs(first).filter(hangs).length === count && atWork().length === count);
  branch.dsh.stop();
  await branch.dsh.rest();
  branch.before = undefined;
}

onEveryHost((start) => {
  test("a later session reads only what has changed, and says which findings are fixed, old and new", async () => {
    await using branch = await onBranch(CHANGE, { start });
    const first = await branch.run("review");
    expect(first.confirmed.map(({ isNew }) => isNew)).toEqual([true, true]);

    const chat = await branch.open();
    branch.git("commit", "--allow-empty", "--message=Nothing");
    const same = await branch.run("review", chat);
    expect([same.roles, same.view.complete]).toEqual([[], true]);
    expect(same.files).toEqual({ [CART]: "unchanged", [TAX]: "unchanged" });
    expect(same.confirmed).toEqual(first.confirmed.map((one) => ({ ...one, isNew: false })));

    branch.write(cart({ 20: "BUG of another kind" }));
    const next = await branch.run("review", chat);
    expect([next.read, next.files]).toEqual([[CART], { [CART]: "reviewed", [TAX]: "unchanged" }]);
    expect(next.checked).toEqual(expect.arrayContaining(idsOf(first.confirmed)));
    expect(next.fixed).toMatchObject([{ id: inFile(first.confirmed, CART).id, isNew: false }]);
    expect(next.confirmed).toMatchObject([
      { id: inFile(first.confirmed, TAX).id, isNew: false },
      { file: CART, line: 20, isNew: true },
    ]);
  });

  test("a stopped finder goes on with its context, and those that had ended are not paid for again", async () => {
    await using branch = await onBranch(CHANGE, { start });
    await stopAt(branch, "review", (job) => isAngle(job, "hostile"));
    const stopped = branch.jobs().find((job) => isAngle(job, "hostile"));

    const resumed = await branch.run("resume");

    expect(resumed.roles).toEqual(["finder", "checker"]);
    expect(resumed.finders[0].request.sessionId).toBe(stopped.request.sessionId);
    expect(resumed.confirmed).toMatchObject([{ isNew: true }, { isNew: true }]);
    expect(resumed.view.complete).toBe(true);
  });
});

describe("what is read again", () => {
  test.each([
    ["other words", () => "review --base main mind the rounding"],
    ["other angles", () => "review --angle rounding"],
    ["a greater depth", () => "review --depth ultra"],
    ["--fresh", () => "review --fresh"],
    ["other rules", ({ write }) => (write({ "REVIEW.md": "Mind the rounding.\n" }), "review")],
    [
      "another model",
      ({ dsh }) => ((dsh.selection.current = { provider: "scripted", model: "big" }), "review"),
    ],
    [
      "another merge base",
      ({ git }) => {
        git("switch", "main");
        git("commit", "--allow-empty", "--message=More");
        git("switch", "feature");
        git("merge", "--no-edit", "main");
        return "review";
      },
    ],
  ])("every file, with %s, and the findings keep their ids", async (_, alter) => {
    await using branch = await onBranch(CHANGE);
    const first = await branch.run("review");

    const next = await branch.run(alter(branch));

    expect(next.read).toEqual(expect.arrayContaining(BOTH));
    expect(idsOf(next.confirmed)).toEqual(idsOf(first.confirmed));
    expect(next.confirmed.filter(({ isNew }) => isNew)).toEqual([]);
  });

  test("nothing, after words that went to the scope agent at ultra, or at a lower depth", async () => {
    await using branch = await onBranch(CHANGE);
    Object.assign(branch.cast, { scope: { paths: ["src"] }, gaps: ["Nobody tried the checkout."] });
    const first = await branch.run("review --depth ultra the cart");
    expect(first.roles).toEqual(expect.arrayContaining(["scope", "completeness"]));

    const again = await branch.run("review --depth ultra the cart");
    expect([again.roles, again.files]).toEqual([[], { [CART]: "unchanged" }]);
    expect(again.unchecked).toEqual([{ gap: "Nobody tried the checkout." }]);
    expect((await branch.run("review the cart")).roles).toEqual([]);

    branch.write({ "cart/new.js": "start();\n" });
    expect((await branch.run("review the cart")).roles).toContain("scope");
  });

  test("a file that has left the change, once, as its diff since the last review", async () => {
    await using branch = await onBranch(cart(), { base: cart({}) });
    const first = await branch.run("review");

    branch.git("checkout", "main", "--", CART);
    const next = await branch.run("review");

    expect(next.finders[0].brief).toContain('-BUG in the cart\n12 +use("cart", 12);');
    expect([next.files, idsOf(next.fixed)]).toEqual([{ [CART]: "reviewed" }, idsOf(first.confirmed)]);
    expect(await branch.run("review")).toMatchObject({ roles: [], scope: { files: [] } });

    branch.write(cart());
    expect(filesOf((await branch.run("review")).confirmed)).toEqual([CART]);
  });

  test("a file whose fix is undone, even if the review that saw the fix had other words", async () => {
    await using branch = await onBranch(cart());
    await branch.run("review");
    branch.write(cart({}));
    expect((await branch.run("review --base main is it fixed")).fixed).toHaveLength(1);

    branch.write(cart());

    expect(await branch.run("review")).toMatchObject({ confirmed: [{ line: 12 }], fixed: [] });
  });

  test("with nothing changed, only the claims that have no verdict", async () => {
    await using branch = await onBranch(CHANGE);
    branch.cast.judge = ({ file }) => (file === CART ? undefined : "unchecked");
    const first = await branch.run("review");
    branch.cast.judge = () => "refuted";

    const next = await branch.run("review");

    expect([next.roles, next.checked]).toEqual([["checker"], [inFile(first.unchecked, CART).id]]);
    expect([next.refuted, next.unchecked, next.fixed].map(filesOf)).toEqual([[CART], [TAX], []]);
  });
});

describe("findings", () => {
  test("one follows its line and its file", async () => {
    await using branch = await onBranch(cart(), { base: cart({}) });
    const [{ id }] = (await branch.run("review")).confirmed;

    branch.git("mv", CART, "src/basket.js");
    branch.write({ "src/basket.js": `first();\n${cart()[CART]}` });

    expect((await branch.run("review")).confirmed).toMatchObject([{ id, file: "src/basket.js", line: 13 }]);
  });

  test("a fixed one is listed until the code changes, and a refuted one until its file does", async () => {
    await using branch = await onBranch(CHANGE);
    const { judge } = branch.cast;
    branch.cast.judge = (claim) => (claim.file === TAX ? "refuted" : judge(claim));
    const closed = async () => {
      const { fixed, refuted } = await branch.run("review");
      return [filesOf(fixed), filesOf(refuted)];
    };
    await branch.run("review");

    branch.write(cart({}));
    expect([await closed(), await closed()]).toEqual([
      [[CART], [TAX]],
      [[CART], [TAX]],
    ]);
    branch.write({ "new.js": "start();\n" });
    expect(await closed()).toEqual([[], [TAX]]);
    branch.write(tax({}));
    expect(await closed()).toEqual([[], []]);
  });

  test("one whose checker fails stays open, and is still fixed if the next one refutes it", async () => {
    await using branch = await onBranch(cart());
    const [{ id }] = (await branch.run("review")).confirmed;
    branch.write(cart({}));
    branch.before = ({ role }) => (role === "checker" ? failure(400) : undefined);
    expect(await branch.run("review")).toMatchObject({ unchecked: [{ id }], view: { complete: false } });
    branch.before = undefined;

    expect(await branch.run("resume")).toMatchObject({ roles: ["checker"], fixed: [{ id }] });
  });

  test("a claim that no checker ever confirmed is refuted, not fixed, if one refutes it in later code", async () => {
    await using branch = await onBranch(cart());
    branch.cast.judge = () => "unchecked";
    const [{ id }] = (await branch.run("review")).unchecked;
    branch.write(cart({}));
    branch.cast.judge = () => "refuted";

    expect(await branch.run("review")).toMatchObject({ checked: [id], refuted: [{ id }], fixed: [] });
  });

  test("--fresh asks for a second opinion, and in the same code that fixes nothing", async () => {
    await using branch = await onBranch(cart());
    const [{ id }] = (await branch.run("review")).confirmed;
    branch.cast = { judge: () => "refuted" };

    expect(await branch.run("review --fresh")).toMatchObject({ refuted: [{ id }], fixed: [], confirmed: [] });
  });

  test("one in a file that did not change, and one with no place, are carried too", async () => {
    await using branch = await onBranch(cart({}), { base: tax() });
    branch.cast = {
      find: () => [{ file: TAX, line: 5, claim: "The caller breaks." }, { claim: "No test." }],
    };
    const first = await branch.run("review");
    branch.cast = {};
    branch.write(cart({ 1: "other();" }));

    expect(first.confirmed).toHaveLength(2);
    expect(idsOf((await branch.run("review")).confirmed)).toEqual(idsOf(first.confirmed));
  });
});

describe("whose memory it is", () => {
  test.each(["--path src", "--uncommitted"])(
    "a review with %s leaves the other files' findings alone",
    async (option) => {
      await using branch = await onBranch(CHANGE);
      const first = await branch.run("review");
      branch.write(cart({}));

      const narrow = await branch.run(`review ${option}`);
      expect([narrow.files, filesOf(narrow.fixed), narrow.confirmed]).toEqual([
        { [CART]: "reviewed" },
        [CART],
        [],
      ]);
      expect(narrow.status).toContain("1 open finding of an earlier review is outside");

      const whole = await branch.run("review");
      expect(whole.files[TAX]).toBe("unchanged");
      expect(whole.confirmed).toMatchObject([{ id: inFile(first.confirmed, TAX).id, isNew: false }]);
    },
  );

  test("the findings of an audit neither swamp a review of the branch nor are lost by it", async () => {
    await using branch = await onBranch(cart(), { base: tax() });
    await branch.run("review --all");

    const ofBranch = await branch.run("review");
    expect([ofBranch.files, filesOf(ofBranch.confirmed)]).toEqual([{ [CART]: "reviewed" }, [CART]]);

    const audit = await branch.run("review --all");
    expect([audit.roles, filesOf(audit.confirmed)]).toEqual([[], BOTH]);
  });

  test("a review of a commit is remembered only for its Resume", async () => {
    await using branch = await onBranch(CHANGE);
    await stopAt(branch, "review --commit HEAD", ({ role }) => role === "checker");

    expect((await branch.run("resume")).roles).toEqual(["checker"]);
    for (const words of ["review --commit HEAD", "review"])
      expect(await branch.run(words)).toMatchObject({
        read: BOTH,
        confirmed: [{ isNew: true }, { isNew: true }],
      });
  });

  test("each branch, detached commit, pull request and subfolder has its own", async () => {
    await using branch = await onBranch(cart());
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("GITHUB_REF", "").stubEnv("CI_COMMIT_REF_NAME", "");
    const isRemembered = async (chat) => (await branch.run("review", chat)).roles.length === 0;

    for (const name of ["fix/a", "fix-a", `修复/${"长".repeat(70)}/CON`, "--detach"]) {
      branch.git("switch", ...(name === "--detach" ? [name] : ["--create", name]));
      expect([name, await isRemembered(), await isRemembered()]).toEqual([name, false, true]);
    }
    vi.stubEnv("GITHUB_REF", "refs/pull/7/merge");
    expect(await isRemembered()).toBe(false);
    branch.git("commit", "--allow-empty", "--message=Push");
    expect(await isRemembered()).toBe(true);

    const inSubfolder = await branch.open("src");
    expect([await isRemembered(inSubfolder), await isRemembered(inSubfolder)]).toEqual([false, true]);
  }, 60_000);

  test("outside Git it is the folder's", async () => {
    await using branch = await onBranch(CHANGE, { make: (cwd, _, files) => writeFiles(cwd, files) });
    await branch.run("review");
    expect((await branch.run("review")).roles).toEqual([]);

    rmSync(join(branch.cwd, CART));

    expect(await branch.run("review")).toMatchObject({ read: [CART], fixed: [{ file: CART }] });
  });

  test("a skipped secret never enters it, and it holds no text that it no longer needs", async () => {
    await using branch = await onBranch(cart());
    branch.write({ ".env": "PASSWORD=hunter2\n" });
    branch.cast = { find: () => [{ file: ".env", line: 1, claim: "A password lies about." }] };
    await branch.run("review");
    branch.write(cart({ 12: "mended();" }));
    await branch.run("review");

    const kept = globSync(join(branch.runsDir, "reviews/**"))
      .filter((path) => statSync(path).isFile())
      .map((path) => String(/texts.\w+$/.test(path) ? gunzipSync(readFileSync(path)) : readFileSync(path)));
    expect(kept.join()).toContain("mended();");
    expect(kept.join()).not.toMatch(/hunter2|BUG in the cart/);
  });

  test("two sessions that review at once lose none of each other's work", async () => {
    await using branch = await onBranch(CHANGE);
    const held = gate();
    branch.before = (job, request) => (job.role === "checker" ? held.after(reviewer()(request)) : undefined);
    const other = await branch.open();

    const reviews = Promise.all([branch.run("review --path src"), branch.run("review --path lib", other)]);
    await until(() => branch.jobs().filter(({ role }) => role === "checker").length === 2);
    held.open();
    await reviews;

    const whole = await branch.run("review");
    expect([whole.roles, filesOf(whole.confirmed)]).toEqual([[], BOTH]);
  });
});

describe("a memory that cannot be used", () => {
  test.each([
    ["cut short", (text) => text.slice(0, text.length / 2), "is damaged"],
    ["edited", (text) => text.replace('"confirmed"', '"refuted"'), "is damaged"],
    ["in a merge conflict", (text) => `<<<<<<< HEAD\n${text}\n=======\n>>>>>>> main\n`, "a merge conflict"],
    ["of a later version", (text) => text.replace('"version":1', '"version":2'), "a later version"],
  ])(
    "one that is %s is named and kept, and the review is whole and can be resumed",
    async (_, spoil, message) => {
      await using branch = await onBranch(CHANGE);
      await branch.run("review");
      const [path] = branch.memories();
      const spoilt = spoil(readFileSync(path, "utf8"));
      writeFileSync(path, spoilt);

      await stopAt(branch, "review", ({ role }) => role === "checker");
      const { roles, confirmed, status, files } = await branch.run("resume");

      expect([roles, filesOf(confirmed), Object.keys(files)]).toEqual([["checker"], BOTH, BOTH]);
      expect(status).toContain(message);
      expect(status).toContain(path);
      expect((await branch.run("review")).read).toEqual(BOTH);
      expect(readFileSync(path, "utf8")).toBe(spoilt);
    },
  );

  test("one that has gone missing is named once, and the review is whole", async () => {
    await using branch = await onBranch(CHANGE);
    expect((await branch.run("review")).status).not.toContain("is missing");
    const [path] = branch.memories();
    rmSync(path);
    expect((await branch.dsh.command("/ultracode-run review --preview")).text).toContain("is missing");

    const { read, confirmed, status } = await branch.run("review");

    expect([read, filesOf(confirmed)]).toEqual([BOTH, BOTH]);
    expect(status).toContain("The memory of earlier reviews is missing");
    expect(status).toContain(path);
    expect(await branch.run("review")).toMatchObject({ jobs: [], status: expect.not.stringContaining(path) });
  });

  test("one that cannot be written costs only the memory", async () => {
    await using branch = await onBranch(CHANGE);
    writeFiles(branch.runsDir, { reviews: "in the way" });

    const { confirmed, status } = await branch.run("review");

    expect(filesOf(confirmed)).toEqual(BOTH);
    expect(status).toContain("could not be remembered");
  });
});

describe("Resume", () => {
  test("after one finder has failed in round 1 of ultra, only that finder runs again", async () => {
    await using branch = await onBranch(CHANGE);
    branch.before = (job) => (isAngle(job, "hostile") && job.round === 1 ? failure(400) : undefined);
    expect((await branch.run("review --depth ultra")).view.complete).toBe(false);
    branch.before = undefined;

    const resumed = await branch.run("resume");

    expect(resumed.finders).toMatchObject([{ round: 1, angle: expect.stringMatching(/^hostile/) }]);
    expect([resumed.roles, resumed.view.complete]).toEqual([["finder", "completeness"], true]);
  });

  test("of a --fresh review goes on, while --fresh again and `resume fresh` start over", async () => {
    await using branch = await onBranch(CHANGE);
    await branch.run("review");
    const stop = () => stopAt(branch, "review --fresh", (job) => isAngle(job, "hostile"));

    for (const [words, finders] of [
      ["resume", 1],
      ["review --fresh", 3],
      ["resume fresh", 3],
    ]) {
      await stop();
      const next = await branch.run(words);
      expect([words, next.finders.length, filesOf(next.confirmed)]).toEqual([words, finders, BOTH]);
    }
  }, 60_000);

  test("asks nothing after an edit, and reads again only what has changed", async () => {
    await using branch = await onBranch(CHANGE);
    await stopAt(branch, "review", ({ role }) => role === "checker");
    branch.write(tax({}));

    expect(await branch.run("resume")).toMatchObject({ read: [TAX], confirmed: [{ file: CART }] });
  });

  test("gets further each time under a small allowance, and pays for no finder twice", async () => {
    const change = longFiles("a.js", "b.js", "c.js");
    await using branch = await onBranch(change, { config: { maxWorkflowAgents: 2 } });

    let last = await branch.run("review");
    while (!last.view.complete) {
      last = await branch.run("resume");
      expect(last.roles).not.toEqual([]);
    }

    expect(filesOf(last.confirmed)).toEqual(Object.keys(change));
    expect(branch.jobs().filter(({ role }) => role === "finder")).toHaveLength(9);
  }, 60_000);

  test("after a kill finds the finders' work, and takes over the lock that was left", async () => {
    await using branch = await onBranch(CHANGE);
    branch.before = ({ role }) => (role === "checker" ? HANG : undefined);
    await branch.dsh.command("/ultracode-run review");
    await until(() => branch.jobs().length === 4 && remembered(branch)[0]?.files.length === 2);
    const [path] = branch.memories();
    const atKill = readFileSync(path);
    await branch.crash();
    branch.before = undefined;
    await until(() => globSync(`${dirname(path)}/*.lock`).length === 0);
    writeFileSync(path, atKill);
    mkdirSync(`${path}.lock`, { recursive: true });

    const { roles, confirmed, status } = await branch.run("resume");

    expect([roles, filesOf(confirmed)]).toEqual([["checker"], BOTH]);
    expect(status).not.toContain("could not be remembered");
  }, 60_000);
});
