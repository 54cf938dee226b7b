/** A review in the page: what it read, its findings with their code and proofs, and the buttons that act on them. */
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gate, play, structured, workflow } from "../../scripts/support/cast.ts";
import { commitBranch, sourceFile, writeFiles } from "../../scripts/support/repository.ts";
import { findLines, jobIn, reviewer } from "../../scripts/support/reviewer.ts";
import { faintTextsIn } from "../support/browser/contrast.ts";
import { eventually, hasFocus, seen, textsIn, useStage } from "../support/browser/stage.ts";
import { project } from "../support/copies.ts";

const open = useStage({ outsideTemp: true });

const LONG = { timeout: 300_000 };
const KEY = `sk-${"0123456789abcdef".repeat(2)}`;
const DEEP = `packages/${"storefront-checkout/".repeat(5)}receipt.js`;
const CART = `const key = "${KEY}";

export function total(price, discount) {
  // <img src=x onerror=alert(1)>
  return price - price * discount;
}

export const round = (amount) => Math.floor(amount);
export const label = "Totl";
`;
const CLAIMS = [
  {
    file: "cart.js",
    line: 5,
    severity: "critical",
    claim: "A discount over 100% makes the <b>total</b> negative.",
  },
  { file: "cart.js", line: 8, severity: "high", claim: "Cents are dropped." },
  { file: DEEP, line: 1, severity: "medium", claim: "Two receipts can get one number." },
  { file: "cart.js", line: 9, severity: "low", claim: "The label is misspelt." },
  { file: "cart.js", line: 3, severity: "high", claim: "The price can be missing." },
].map((one) => ({ ...one, evidence: "Nothing bounds it." }));
const VERDICTS = {
  5: {
    verdict: "confirmed",
    command: "sh negative.sh",
    expect: "the total is -50",
    files: { "negative.sh": 'echo "the total is $((100 - 150))"\nexit 1\n' },
  },
  1: "unchecked",
  3: "refuted",
};

const fitsWidth = (panel) =>
  panel.evaluate((it) =>
    [it, ...it.children].every((one) => one.scrollWidth <= one.clientWidth + 1 || one.matches("output")),
  );

test(
  "a person follows a review, reads a proof and dismisses a finding by keyboard, also after a restart",
  async () => {
    const [finding, answering] = [gate(), gate()];
    const member = reviewer({
      find: () => CLAIMS,
      judge: ({ line }) => VERDICTS[line] ?? "confirmed",
    });
    const script = play([() => answering.after("Explained.")], (request) =>
      jobIn(request).role === "finder" ? finding.after(member(request)) : member(request),
    );
    const { page, panel, title, findings, scene, dsh, sessionId, openTab } = await open(script);
    const { workspace } = dsh;
    commitBranch(workspace, {}, { "cart.js": CART, [DEEP]: "let next = 1;\n", "package-lock.json": "{}\n" });
    const button = (name) => panel.getByRole("button", { name, exact: true });
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };

    await scene.command('/ultracode-run review --base main --path "*" mind the "cents" -- --all');
    await seen(panel).toContain("Read 0 of 1 part against main");
    finding.open();
    await seen(panel).toMatch(/^Running .* Read 1 of 1 part against main Findings 3 confirmed Critical/);
    answering.open();
    await seen(title).toBe("Run finished");
    await eventually(() => textsIn(findings)).toEqual([
      "Critical A discount over 100% makes the <b>total</b> negative. cart.js:5 New Reproduced",
      "High Cents are dropped. cart.js:8 New By reading",
      `Medium Two receipts can get one number. ${DEEP}:1 New Unchecked`,
    ]);
    await seen(panel).toContain("Low 1 Refuted 1");
    await button("Read 2 of 3 files against main; skipped 1").press("Enter");
    await seen(panel).toContain("Skipped package-lock.json a lock file");
    await press("Enter");

    writeFiles(workspace, { "cart.js": "// All of it has been rewritten since.\n" });
    await findings.first().getByRole("button").press("Enter");
    await seen(findings.first().locator("[aria-current]")).toBe("5 return price - price * discount;");
    await seen(findings.first()).toMatch(
      /4 \/\/ <img src=x.* Evidence Nothing bounds it\. .*\$ sh negative\.sh the total is -50 .*negative\.sh 1 echo .* Fix Dismiss/,
    );
    expect(await faintTextsIn(panel)).toEqual([]);

    await press("ArrowDown", "Enter");
    await button("Dismiss").waitFor();
    await press("Tab", "Tab", "Tab", "Enter", "Escape", "Enter");
    const reason = 'a1b2c3 rounds so, "on purpose" --all';
    await page.keyboard.type(reason);
    await press("Enter");
    await seen(panel).toMatch(/Findings 2 confirmed 1 unchecked .* Low 1 Dismissed 1 Refuted 1/);
    expect(await hasFocus(findings.nth(1).getByRole("button"))).toBe(true);
    expect(readFileSync(join(workspace, ".dsh/review-dismissed.json"), "utf8")).toContain(
      JSON.stringify(reason),
    );

    await page.close();
    await dsh.restart();
    const phone = await openTab(sessionId, { language: "zh", colorScheme: "dark", width: 390, height: 720 });
    await seen(phone.panel).toMatch(
      /对比 main，已读 3 个文件中的 2 个；跳过 1 个 再次审查 .* 低 1 已忽略 1 已推翻 1/,
    );
    await phone.findings.nth(1).getByRole("button").click();
    await seen(phone.findings.nth(1)).toMatch(/未核实：负责的 Agent 无法下定论。.*1 let next = 1;/);
    expect(await fitsWidth(phone.panel)).toBe(true);
    expect(await faintTextsIn(phone.panel)).toEqual([]);
    await phone.panel.getByRole("button", { name: "已推翻 1" }).click();
    await phone.findings.getByRole("button", { name: /The price can be missing/ }).click();
    await seen(phone.findings).toContain('1 const key = "[hidden]";');
    await phone.findings.getByRole("button", { name: /The price can be missing/ }).click();

    const sent = phone.page.waitForRequest(
      (request) => request.postData()?.includes("/ultracode-run review") ?? false,
    );
    await phone.panel.getByRole("button", { name: "再次审查" }).click();
    expect((await sent).postData()).toContain(
      JSON.stringify('/ultracode-run review --base main --path "*" --depth high -- mind the "cents" --all'),
    );
  },
  LONG.timeout,
);

test(
  "a review with many checkers shows findings as they come, and each agent can be reached after a reload",
  async () => {
    const checking = gate();
    const OLD = { file: "a.js", line: 1, severity: "high", claim: "It was so before." };
    const find = (job) => [OLD, ...findLines(/BUG/, { severity: "high" })(job)];
    const member = reviewer({
      find: (job) => find(job).map((one) => (one.line === 7 ? { ...one, severity: "critical" } : one)),
      judge: ({ claim }) => ({ verdict: "confirmed", isOlder: claim === OLD.claim }),
    });
    // Only the checker of the critical claim answers at once, so its row is the first that the view leaves out.
    const script = play([], (request) =>
      jobIn(request).claims?.every(({ line }) => line !== 7)
        ? checking.after(member(request))
        : member(request),
    );
    const folder = project(null).top;
    const { page, panel, title, findings, summary, rows, chat, backToRoot, scene, dsh, sessionId } =
      await open(script, { workspace: folder });
    const bugs = Object.fromEntries(Array.from({ length: 110 }, (_, n) => [7 * (n + 1), `BUG(${n});`]));
    commitBranch(folder, { "a.js": sourceFile("a", 1) }, { "a.js": sourceFile("a", 770, bugs) });

    await scene.command("/ultracode-run review");
    await findings.first().waitFor(LONG);
    await seen(panel).toMatch(/^Running .* Findings \d\d? confirmed Critical Wrong: BUG\(0\);/);
    await findings.nth(1).getByRole("button").click();
    checking.open();
    await title.getByText("Run finished").waitFor(LONG);
    await seen(findings.nth(1)).toContain("Checked: Wrong: BUG(1);");
    await seen(panel).toMatch(/Findings 110 confirmed .* Older than the change 1/);

    await page.reload();
    await findings.first().waitFor();
    const { members, totals } = await dsh.view(sessionId, "ultracodeRun");
    expect(members.length).toBeLessThan(totals.counts.done);
    await findings.first().getByRole("button").click();
    await panel.getByRole("button", { name: /^Open the agent that checked it/ }).waitFor();
    await summary.click();
    await eventually(() => rows.count()).toBe(totals.counts.done);
    await rows.last().getByRole("button").click();
    await seen(chat).toContain("You are the checker of a code review.");
    await backToRoot();
    await eventually(() => panel.locator(".uc-members").evaluate((it) => it.scrollTop)).toBeGreaterThan(0);
    await summary.click();

    await panel.getByRole("button", { name: "Review again" }).click();
    await seen(findings.first()).toMatch(/^Critical Wrong: BUG\(0\); a\.js:7 Seen before By reading/);
    await seen(title).toBe("Run finished");
    await findings.first().getByRole("button").click();
    const id = await findings.first().locator(".uc-finding-actions > code").innerText();
    const sent = page.waitForRequest(
      (request) => request.postData()?.includes(`"/ultracode-run fix ${id}"`) ?? false,
    );
    await panel.getByRole("button", { name: "Fix", exact: true }).click();
    await (await sent).response();
  },
  LONG.timeout,
);

test("the receipt unfolds to a file that a finder has left unread", LONG, async () => {
  const member = reviewer();
  const script = play([], (request) =>
    jobIn(request).role === "finder"
      ? [structured({ findings: [], notReviewed: ["b.js"] })]
      : member(request),
  );
  const folder = project(null).top;
  const { panel, title, scene } = await open(script, { workspace: folder });
  commitBranch(folder, {}, { "a.js": "a();\n", "b.js": "b();\n" });

  await scene.command("/ultracode-run review");
  await title.getByText("Run unfinished").waitFor(LONG);
  await panel.getByRole("button", { name: /^Read 1 of 2 files against main/ }).click();

  await seen(panel.getByRole("list", { name: "Files that were not read" })).toMatch(/^Unread b\.js \w/);
});

/** A script's own review: one critical claim that is unchecked, a failed angle, and low findings up to `count`. */
const ownReview = (count) =>
  play([
    [
      workflow(
        `return { refuted: [], unchecked: [{ angle: "security", reason: "agent failed" }, { claim: "It leaks.", severity: "critical", evidence: "The log has it." }],
          confirmed: Array.from({ length: args - 1 }, (_, n) => ({ claim: "Typo " + (n + 1), severity: "low", file: "a.js", line: n + 1, evidence: "See it. ".repeat(60) })) }`,
        count,
      ),
    ],
  ]);

test("any of 2,000 findings can be reached, and the first ones outlast the run's folder", async () => {
  const { page, panel, title, findings, scene, dsh, sessionId } = await open(ownReview(2000));
  await scene.command("/ultracode high");
  await scene.say();
  await seen(title).toBe("Run finished");
  await seen(panel).toContain(
    "Findings 1999 confirmed 1 unchecked Critical It leaks. Unchecked Low 1999 Not covered 1",
  );

  await panel.getByRole("button", { name: "Low 1999" }).click();
  await panel.getByRole("combobox", { name: "Page" }).press("End");
  await seen(findings.last()).toBe("Low Typo 1999 a.js:1999 Confirmed");
  await findings.last().getByRole("button").click();
  await seen(findings.last()).toMatch(/Evidence (See it\. ?)+$/);
  await panel.getByRole("button", { name: "Not covered 1" }).click();
  await seen(panel).toContain("Angle not searched to its end: security (its agent failed)");

  rmSync((await dsh.view(sessionId, "ultracodeRun")).run.folder, { recursive: true });
  await page.reload();
  await findings.first().getByRole("button").click();
  await seen(findings.first()).toMatch(/only what the session has kept\. Evidence The log has it\.$/);
  await panel.getByRole("button", { name: "Low 49" }).click();
  await seen(panel).toMatch(/Findings 1999 confirmed 1 unchecked .* only the first findings are shown/);
});
