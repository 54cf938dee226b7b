import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { failure } from "../../scripts/support/cast.ts";
import { sourceFile, writeFiles } from "../../scripts/support/repository.ts";
import { findLines } from "../../scripts/support/reviewer.ts";
import { onBranch } from "../support/scenario/branch.ts";
import { IS_WINDOWS } from "../../scripts/support/install.ts";

const FILE = ".dsh/review-dismissed.json";
const A = sourceFile("a", 12, { 4: "BUG = one" });
const B = sourceFile("b", 12, { 6: "BUG = two" });

const ids = (findings) => findings.map(({ id }) => id);
const textOf = (branch) => readFileSync(join(branch.cwd, FILE), "utf8");
const dismiss = (branch, words, chat = branch.dsh) => chat.command(`/ultracode-run dismiss ${words}`);
/** What another machine has: the files, and no memory. */
const forget = (branch) => rmSync(join(branch.runsDir, "reviews"), { recursive: true });
const reworded = (fields = {}) => findLines(/BUG = one/, { claim: "Put another way", ...fields });
const asDuplicate =
  (severity?) =>
  (claim, { known }) =>
    claim.claim === "Put another way"
      ? { verdict: "duplicate", sameAs: known[0].knownId, severity }
      : "confirmed";

/** A branch with two confirmed findings. */
async function reviewed(change = { "a.js": A, "b.js": B }, options?) {
  const branch = await onBranch(change, options);
  const [id, other] = ids((await branch.run("review")).confirmed);
  return Object.assign(branch, { id, other });
}

/** The same, with the finding in a.js dismissed. */
async function withDismissal(change?, options?) {
  const branch = await reviewed(change, options);
  expect(await dismiss(branch, `${branch.id} by design`)).toMatchObject({ kind: "success" });
  return branch;
}

test("a dismissal costs no request, shows in the receipt, and holds until its line in the file is deleted", async () => {
  await using branch = await reviewed();
  const { id, other, dsh } = branch;
  const before = dsh.model.requests.length;
  expect((await dismiss(branch, `${id} by design`)).text).toContain(
    `Dismissed ${id}: a.js:4 Wrong: BUG = one`,
  );
  expect(dsh.model.requests).toHaveLength(before);
  expect(textOf(branch)).toBe(
    `{\n  "${id}": {"file":"a.js","line":4,"severity":"high","claim":"Wrong: BUG = one","reason":"by design","quote":"BUG = one"},\n  "version": 1\n}\n`,
  );
  expect(dsh.view("ultracodeRun").run).toMatchObject({ dismissedIds: [id] });
  expect(await dsh.status()).toContain(`Dismissed since: ${id}`);

  const next = await branch.run("review");
  expect(next).toMatchObject({ jobs: [], dismissed: [{ id, dismissal: { reason: "by design" } }] });
  expect([ids(next.confirmed), next.files[FILE]]).toEqual([[other], "skipped"]);
  expect(readFileSync(join(next.view.run.folder, "report.md"), "utf8")).toContain("by design");

  branch.git("add", "--all");
  branch.git("commit", "--message=Dismiss");
  expect(await branch.run("review")).toMatchObject({ jobs: [], dismissed: [{ id }] });

  branch.write({ [FILE]: textOf(branch).replace(/^ {2}"\w+": \{.*\n/m, "") });
  const open = await branch.run("review");
  expect([open.jobs, ids(open.confirmed), open.dismissed]).toEqual([[], [id, other], []]);
});

test("outside Git, dismissing starts no agent either", async () => {
  await using branch = await withDismissal(undefined, { make: (cwd, _, files) => writeFiles(cwd, files) });
  expect(await branch.run("review")).toMatchObject({ jobs: [], dismissed: [{ id: branch.id }] });
});

test.each([
  ["with its memory", () => {}],
  ["on another machine", forget],
])(
  "%s, it holds in other words, at another line, under another name and with --fresh",
  async (_, prepare) => {
    await using branch = await withDismissal({ "a.js": A });
    const { id } = branch;
    prepare(branch);
    branch.cast = { find: reworded({ severity: "critical" }), judge: asDuplicate() };
    rmSync(join(branch.cwd, "a.js"));
    branch.write({ "moved.js": `first();\r\n${A.replaceAll("\n", "\r\n")}` });

    for (const line of ["review", "review --fresh", "review"]) {
      const next = await branch.run(line);
      expect(next).toMatchObject({
        confirmed: [],
        unchecked: [],
        dismissed: [{ id, file: "moved.js", line: 5, severity: "high" }],
      });
      expect(next.checked).not.toContain(id);
    }
  },
);

test("a teammate's dismissal takes in the same problem under another id", async () => {
  await using branch = await withDismissal({ "a.js": A });
  const text = textOf(branch);
  rmSync(join(branch.cwd, FILE));
  forget(branch);
  branch.cast = { find: reworded() };
  expect((await branch.run("review")).confirmed).toHaveLength(1);

  branch.write({ [FILE]: text });
  branch.cast.judge = asDuplicate();
  expect(await branch.run("review")).toMatchObject({ confirmed: [], dismissed: [{ id: branch.id }] });
  expect((await branch.run("review")).jobs).toEqual([]);
});

test("a dismissal in a file that the change does not touch is listed only if a finder claims it", async () => {
  await using branch = await withDismissal();
  branch.git("add", "--all");
  branch.git("commit", "--message=Dismiss");
  branch.git("branch", "--force", "main");
  branch.git("switch", "--create", "later");
  branch.write({ "c.js": "fine();\n" });
  expect(await branch.run("review")).toMatchObject({ dismissed: [], unchecked: [], checked: [] });

  branch.cast = { find: () => [{ file: "a.js", line: 4, claim: "Put another way" }], judge: asDuplicate() };
  expect(await branch.run("review --fresh")).toMatchObject({ confirmed: [], dismissed: [{ id: branch.id }] });
});

test.each([
  ["with its memory", () => {}],
  ["on another machine", forget],
])("%s, a finding whose code has changed is open again, though no finder claims it", async (_, prepare) => {
  await using branch = await withDismissal({ "a.js": A });
  prepare(branch);
  branch.cast = {};
  branch.write({ "a.js": A.replace("BUG = one", "BUG = one + more") });
  const next = await branch.run("review");
  expect(next).toMatchObject({ confirmed: [{ id: branch.id }], dismissed: [] });
  expect(next.status).toContain(`no longer holds: ${branch.id}`);
});

test("the same code elsewhere in the file does not keep a dismissal alive", async () => {
  await using branch = await withDismissal({ "a.js": `${A}BUG = one\n` });
  branch.write({ "a.js": `${A.replace("BUG = one", "BUG = other")}BUG = one\n` });
  expect((await branch.run("review")).dismissed).toEqual([]);
});

test("a duplicate that a checker rates higher reopens it, until it is dismissed again", async () => {
  await using branch = await withDismissal({ "a.js": A });
  const { id } = branch;
  branch.cast = { find: reworded(), judge: asDuplicate("critical") };
  const reopened = { confirmed: [{ id, severity: "critical" }], dismissed: [] };
  expect(await branch.run("review --fresh")).toMatchObject(reopened);
  expect(await branch.run("review")).toMatchObject({ ...reopened, jobs: [] });

  await dismiss(branch, id);
  expect((await branch.run("review")).dismissed).toMatchObject([{ id, dismissal: { reason: "by design" } }]);
});

test("a file that cannot be used is named, hides nothing, and is left alone", async () => {
  await using branch = await withDismissal();
  const good = textOf(branch);
  for (const [text, words] of [
    [good.slice(0, 40), "is damaged"],
    ["", "is damaged"],
    [good.replace('"high"', "3"), `entry "${branch.id}"`],
    [good.replace('"version": 1', '"version": 2'), "later version"],
    [`<<<<<<< HEAD\n${good}=======\n>>>>>>> main\n`, "merge conflict"],
  ]) {
    branch.write({ [FILE]: text });
    expect(await dismiss(branch, branch.other)).toMatchObject({
      kind: "error",
      text: expect.stringContaining(words),
    });
    expect(textOf(branch)).toBe(text);
  }
  const next = await branch.run("review");
  expect([next.confirmed.length, next.status]).toEqual([2, expect.stringContaining("merge conflict")]);
  expect(textOf(branch)).toContain("<<<<<<<");

  branch.write({ [FILE]: `\uFEFF${good.replaceAll("\n", "\r\n")}` });
  await dismiss(branch, branch.other);
  expect((await branch.run("review")).dismissed).toHaveLength(2);
  expect(textOf(branch)).not.toMatch(/[^\r]\n/);
});

test.each([
  ["is missing", () => undefined],
  ["is damaged", (text) => text.slice(0, 40)],
  ["has a merge conflict", (text) => `<<<<<<< HEAD\n${text}=======\n>>>>>>> main\n`],
])(
  "a file that %s gives a full review, which its preview foretells and its Resume finishes",
  async (state, spoil) => {
    await using branch = await withDismissal();
    const spoilt = spoil(textOf(branch));
    if (spoilt === undefined) rmSync(join(branch.cwd, FILE));
    else branch.write({ [FILE]: spoilt });
    const message = new RegExp(`${FILE} ${state}.*reads every file again`);
    expect((await branch.dsh.command("/ultracode-run review --preview")).text).toMatch(
      new RegExp(`^(?=[^]*3 finders)(?=[^]*To read \\(2\\))[^]*${message.source}`),
    );

    // A second opinion is not asked for, since it could hide a finding.
    branch.cast.judge = () => "refuted";
    branch.before = ({ angle }) => (angle?.startsWith("hostile") ? failure(400) : undefined);
    const first = await branch.run("review");
    branch.before = undefined;
    const resumed = await branch.run("resume");

    expect([first.read, first.finders.length, first.view.complete]).toEqual([["a.js", "b.js"], 3, false]);
    expect([resumed.roles, resumed.view.complete]).toEqual([["finder"], true]);
    expect(resumed.files).toMatchObject({ "a.js": "reviewed", "b.js": "reviewed" });
    for (const { confirmed, status } of [first, resumed])
      expect([ids(confirmed), status]).toEqual([[branch.id, branch.other], expect.stringMatching(message)]);
    expect(existsSync(join(branch.cwd, FILE)) ? textOf(branch) : undefined).toBe(spoilt);
    expect((await branch.run("review")).finders).toHaveLength(spoilt === undefined ? 0 : 3);
  },
);

test("a file that never existed, or that had no entry left, is not missed", async () => {
  await using branch = await reviewed();
  expect(await branch.dsh.status()).not.toContain(FILE);
  await dismiss(branch, branch.id);
  branch.write({ [FILE]: '{ "version": 1 }' });
  await branch.run("review");
  rmSync(join(branch.cwd, FILE));
  expect(await branch.run("review")).toMatchObject({ jobs: [], status: expect.not.stringContaining(FILE) });
});

test("ids are read as people type and paste them", async () => {
  await using branch = await reviewed();
  const { id, other } = branch;
  const wide = id.replaceAll(/./g, (mark) => String.fromCharCode(mark.charCodeAt(0) + 0xfee0));
  for (const [words, expected] of [
    [id.toUpperCase(), { [id]: undefined }],
    [`\`${id}\`: “it's meant so”`, { [id]: "it's meant so" }],
    [`\u3000${wide}，误报`, { [id]: "误报" }],
    [`#${id} — see $(notes) "here"\r\n`, { [id]: 'see $(notes) "here"' }],
    [`(${id}), ${other} old code`, { [id]: "old code", [other]: "old code" }],
  ] as const) {
    rmSync(join(branch.cwd, FILE), { force: true });
    expect(await dismiss(branch, words)).toMatchObject({ kind: "success" });
    const { version: _, ...entries } = JSON.parse(textOf(branch));
    expect(Object.fromEntries(Object.entries(entries).map(([key, { reason }]) => [key, reason]))).toEqual(
      expected,
    );
  }
});

test("what cannot be dismissed is refused with its cause, and nothing is written", async () => {
  await using branch = await onBranch({ "a.js": A, "b.js": B });
  branch.cast.judge = ({ file }) => (file === "a.js" ? "confirmed" : "refuted");
  const { confirmed, refuted } = await branch.run("review");
  const [{ id }] = confirmed;
  const refuses = async (words, cause) =>
    expect(await dismiss(branch, words)).toMatchObject({
      kind: "error",
      text: expect.stringContaining(cause),
    });
  await refuses("the first one", "looks like k7m2p4");
  await refuses(`${id} z9z9z9`, "has the finding z9z9z9");
  await refuses(refuted[0].id, "is refuted");
  await branch.dsh.command("/plan");
  await refuses(id, "plan mode");
  expect(existsSync(join(branch.cwd, ".dsh"))).toBe(false);
});

test.skipIf(IS_WINDOWS).each([".dsh", FILE])(
  "nothing is written through %s as a link to outside",
  async (name) => {
    await using branch = await reviewed();
    const outside = join(branch.cwd, "..", "outside");
    mkdirSync(outside);
    if (name === FILE) mkdirSync(join(branch.cwd, ".dsh"));
    symlinkSync(name === FILE ? join(outside, "file.json") : outside, join(branch.cwd, name));
    expect(await dismiss(branch, branch.id)).toMatchObject({
      kind: "error",
      text: expect.stringContaining("link"),
    });
    expect(readdirSync(outside)).toEqual([]);
  },
);

test("two sessions that dismiss at once both get their entries, and a union merge keeps the file valid", async () => {
  await using branch = await reviewed();
  const { id, other, git } = branch;
  const chats = [await branch.open(), await branch.open()];
  await Promise.all([dismiss(branch, id, chats[0]), dismiss(branch, other, chats[1])]);
  const both = textOf(branch);
  expect(Object.keys(JSON.parse(both))).toEqual([...(id < other ? [id, other] : [other, id]), "version"]);

  branch.write({ ".git/info/attributes": `${FILE} merge=union\n` });
  git("branch", "theirs");
  for (const [name, without] of [
    ["theirs", id],
    ["feature", other],
  ]) {
    git("switch", name);
    branch.write({ [FILE]: both.replace(new RegExp(`^.*"${without}".*\n`, "m"), "") });
    git("add", "--all");
    git("commit", "--message=Dismiss");
  }
  git("merge", "--no-edit", "theirs");
  expect((await branch.run("review")).dismissed).toHaveLength(2);
});

test("the file holds no credential, and the dismissal ends when that credential changes", async () => {
  const line = (value) => `const password = "${value}"; // BUG\n`;
  await using branch = await withDismissal({ "a.js": line("Zx81kQp0vTr7Lm3w") });
  expect(textOf(branch)).not.toContain("Zx81kQp0vTr7Lm3w");
  expect((await branch.run("review")).dismissed).toHaveLength(1);
  branch.write({ "a.js": line("Hq55nWe2bYu9Kd4s") });
  expect((await branch.run("review")).dismissed).toEqual([]);
});
