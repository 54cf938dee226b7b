import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeFiles } from "../../scripts/support/repository.ts";
import { allowsTool, definitionsIn } from "../../src/host/workflow/definitions.ts";
import { readScriptFile } from "../../src/host/workflow/library.ts";

/** Paths are from a folder that has DSH's home and the workspace `repo/app`. */
function disk(files) {
  const top = mkdtempSync(join(tmpdir(), "definitions-"));
  onTestFinished(() => rmSync(top, { recursive: true }));
  writeFiles(top, files);
  return {
    top,
    find: (type) => definitionsIn({ project: join(top, "repo/app"), home: join(top, "home") })(type),
  };
}
const read = (text, type = "x") => disk({ "home/agents/x.md": text }).find(type);
const withFields = (fields) => `---\n${fields}\n---\nRole`;

test("a definition is found up to the top of the repository, and the nearest one wins", async () => {
  const files = {
    ".dsh/agents/outside.md": "outside",
    "repo/.claude/agents/a.md": "top",
    "repo/.claude/agents/b.md": "top",
    "repo/app/.claude/agents/b.md": "workspace",
    "home/agents/a.md": "home",
  };
  const roles = async ({ find }) =>
    (await Promise.all(["a", "b", "outside"].map(find))).map((found) => found?.role);

  expect(await roles(disk({ ...files, "repo/.git": "" }))).toEqual(["top", "workspace", undefined]);
  expect(await roles(disk(files))).toEqual(["home", "workspace", undefined]);
});

test("a definition is found through linked folders, also in a circle", async () => {
  const { top, find } = disk({ "shared/deep/reader.md": "linked" });
  mkdirSync(join(top, "home/agents"), { recursive: true });
  symlinkSync(join(top, "shared"), join(top, "home/agents/team"), "junction");
  symlinkSync(join(top, "home/agents"), join(top, "shared/back"), "junction");

  expect(await find("reader")).toMatchObject({ role: "linked" });
});

test("plugin:name takes that plugin's definition, else any of that name, but no built-in type", async () => {
  const { find } = disk({ "home/agents/one/reader.md": "one", "home/agents/two/reader.md": "two" });
  const found = await Promise.all(["two:reader", "other:reader", "two:general-purpose"].map(find));

  expect(found.map((each) => each?.role)).toEqual(["two", "one", undefined]);
});

test.for([
  withFields("Tools: Grep"),
  withFields("allowed-tools: Grep"),
  withFields("Allowed Tools: Grep"),
  withFields("tools：Grep"),
  withFields("tools:Grep"),
  withFields('"tools": "Grep"'),
  withFields("tools: Grep;"),
  withFields("tools: Grep\n描述：只读"),
  `<!-- Copyright -->\n\n${withFields("tools: Grep")}`,
])("%j is read", async (text) => {
  expect(await read(text)).toMatchObject({ role: "Role", tools: ["grep"] });
});

test.for([
  [withFields("tools:\n  write: false"), "must be a list of names"],
  [withFields("tools:\n  - name: Read"), "must be a list of names"],
  [withFields("tools: false"), "must be a list of names"],
  [withFields("tools:\nRead, Grep"), "not valid YAML"],
  [withFields("tools: Read\nallowed-tools: Write"), "set twice"],
  [withFields("disallowedTools: “Write”"), "not the name of a tool"],
  [withFields("name: x\n  tools: Read"), 'line 3: "tools"'],
  [withFields("tools = Read"), 'line 2: "tools"'],
  [withFields('{ "about": "x", "tools": ["Read"] }'), 'line 2: "tools"'],
  [withFields("tool_list: Read"), '"tool_list" is not known'],
  [withFields("permission:\n  edit: deny"), '"permission" is not known'],
  [withFields("isolation: true"), "worktree"],
  [withFields("maxTurns: few"), "whole number"],
  [`\`\`\`markdown\n${withFields("tools: Read")}\n\`\`\``, 'line 3: "tools"'],
  [`# Reader\n\n${withFields("model: m")}`, 'line 4: "model"'],
  [`${withFields("name: x").slice(0, -4)}tools: Read\n---\nRole`, 'line 4: "tools"'],
  ["---\ntools: Read\n\nRole", 'line 2: "tools"'],
  ["", "it is empty"],
  [Buffer.from(withFields("tools: Read"), "utf16le"), "UTF-8"],
])("%j is refused with its cause", async ([text, cause]) => {
  await expect(read(text)).rejects.toThrow(cause);
});

test.for([
  ["UTF-16", Buffer.from("\uFEFFreturn 1", "utf16le")],
  ["GBK", Buffer.from([0x2f, 0x2f, 0xc9, 0xf3, 0xb2, 0xe9])],
])("a definition or a script in %s is refused", async ([, bytes]) => {
  const { top, find } = disk({ "home/agents/x.md": bytes, "x.js": bytes });

  await expect(find("x")).rejects.toThrow(/x\.md cannot be used: it is not UTF-8/);
  await expect(readScriptFile(join(top, "x.js"))).rejects.toThrow("it is not UTF-8");
});

test("a broken definition is refused under the name in its front matter too", async () => {
  await expect(read(withFields("name: Plan\ntools: [Read"), "plan")).rejects.toThrow("x.md cannot be used");
});

test("an example of front matter in the role is only text", async () => {
  const role = "You write definitions.\n\n---\ntools: Read\n---";

  expect(await read(`---\nname: x\n---\n${role}`)).toEqual({ name: "x", role });
});

test.for(["readonly: true", "permissionMode: plan"])("%s only reads", async (field) => {
  expect(await read(withFields(field))).toMatchObject({ onlyReads: true });
});

test.for([
  ["Write, Edit", ["read", "mcp__db__query"]],
  ["mcp__db", ["read", "write", "apply_patch"]],
  ["mcp__db__*", ["read", "write", "apply_patch"]],
  ["*", []],
])("disallowedTools: %s leaves %j", async ([denied, left]) => {
  const definition = await read(withFields(`disallowedTools: ${String(denied)}`));

  expect(
    ["read", "write", "apply_patch", "mcp__db__query"].filter((tool) => allowsTool(definition, tool)),
  ).toEqual(left);
});
