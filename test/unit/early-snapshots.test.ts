import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { names } from "../../scripts/support/cast.ts";
import { git, writeFiles } from "../../scripts/support/repository.ts";
import { readRequest } from "../../src/host/review/request.ts";
import { openChange } from "../../src/host/review/scope/index.ts";
import { project, read } from "../support/copies.ts";
import { needsPosixFiles } from "../support/windows.ts";

const FILLER = Object.fromEntries(names(1_000).map((name) => [`lib/${name}.js`, "0;\n"]));

/** Every file below a folder with what it holds, apart from Git's own and the filler. */
const contentOf = (top) =>
  fs
    .readdirSync(top, { recursive: true })
    .filter((name) => !/^(\.git|lib)([\\/]|$)/.test(name))
    .toSorted((a, b) => a.localeCompare(b))
    .map((name) => {
      const stats = fs.lstatSync(join(top, name));
      if (stats.isSymbolicLink()) return [name, "link", fs.readlinkSync(join(top, name))];
      return stats.isFile() ? [name, stats.mode & 0o100, read(top, name)] : [name];
    });

/** `meanwhile` runs between the survey and the copying. */
async function review({ dir, top, open }, { meanwhile = () => {}, folder = "" } = {}) {
  const cwd = join(top, folder);
  let copy;
  const make = async (snapshot) => {
    meanwhile();
    return (copy = await open("s", { patchFile: undefined, workspace: cwd, snapshot }));
  };
  const workspace = {
    folder: cwd,
    runsDir: join(dir, "runs"),
    home: join(dir, "home"),
    snapshot: () => make({}),
    earlySnapshot: async (finish) => ({ snapshot: await make({ finish }), whole: copy.whole }),
  };
  const request = readRequest("--uncommitted", { isTyped: true });
  const change = await openChange(request, workspace, new AbortController().signal, { startsEarly: true });
  return { change, copy, [Symbol.asyncDispose]: () => copy.close() };
}

test.for(["", "app"])(
  "whatever the person changes meanwhile is undone, with the workspace at /%s",
  async (folder, context) => {
    needsPosixFiles(context);
    const committed = [
      "edited",
      "deleted",
      "grown",
      "run.sh",
      "to-folder",
      "to-file/a",
      "to-link/a",
      "dirty",
      "back",
    ];
    const at = project({
      ...FILLER,
      ...Object.fromEntries(committed.map((name) => [`app/${name}`, `${name}\n`])),
    });
    const app = join(at.top, "app");
    writeFiles(app, { dirty: "uncommitted\n", "new.js": "untracked\n", "名字.js": "untracked\n" });
    fs.rmSync(join(app, "back"));
    fs.symlinkSync("edited", join(app, "link"));
    const before = contentOf(at.top);
    const outside = join(at.dir, "outside");
    writeFiles(outside, { a: "not of the project\n" });

    await using made = await review(at, {
      folder,
      meanwhile() {
        for (const name of ["deleted", "to-folder", "to-file", "to-link", "link", "名字.js"])
          fs.rmSync(join(app, name), { recursive: true });
        for (const name of [
          "edited",
          "dirty",
          "new.js",
          "back",
          "to-folder/a",
          "to-file",
          "link",
          "more/added",
        ])
          writeFiles(app, { [name]: "later\n" });
        fs.symlinkSync(outside, join(app, "to-link"));
        fs.chmodSync(join(app, "run.sh"), 0o755);
        git(at.top, "add", "--all");
        git(at.top, "commit", "--message=Later");
        writeFiles(app, { grown: "x".repeat(3_000_000), ".env": "SECRET=1\n" });
      },
    });

    expect(made.change.isEarly).toBe(true);
    expect(await made.change.read(folder ? "dirty" : "app/dirty")).toBe("uncommitted\n");
    expect(contentOf(made.copy.top)).toEqual(before);
    expect([read(app, "edited"), read(outside, "a")]).toEqual(["later\n", "not of the project\n"]);
  },
);

test.for([
  ["a page", "docs/agents.md"],
  ["any other file", "docs/agents.txt"],
])("instructions that are a link to %s are there from the start", async ([, target], context) => {
  needsPosixFiles(context);
  const at = project({ ...FILLER, [target]: "Be brief.\n" });
  fs.symlinkSync(target, join(at.top, "AGENTS.md"));

  await using made = await review(at);

  expect(read(made.copy.top, "AGENTS.md")).toBe("Be brief.\n");
});

test("a link does not bring an untracked secret into the first requests", async (context) => {
  needsPosixFiles(context);
  const at = project(FILLER);
  writeFiles(at.top, { ".env": "SECRET=1\n" });
  fs.symlinkSync(".env", join(at.top, "AGENTS.md"));

  await using made = await review(at);

  expect([made.change.isEarly, fs.existsSync(join(made.copy.top, "AGENTS.md"))]).toEqual([true, false]);
});

test.for([
  ["is small", {}, { "a.js": "a\n" }],
  [
    "has much uncommitted work",
    FILLER,
    Object.fromEntries(names(20).map((name) => [`${name}.bin`, Buffer.alloc(900_000)])),
  ],
])(
  "the snapshot is whole before any finder starts if the checkout %s",
  async ([, committed, uncommitted]) => {
    const at = project({ "b.js": "b\n", ...committed });
    writeFiles(at.top, uncommitted);

    await using made = await review(at);

    expect([made.change.isEarly, made.copy.whole]).toEqual([false, undefined]);
  },
);
