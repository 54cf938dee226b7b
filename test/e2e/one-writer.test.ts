import { existsSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { bash, play, spawn, spawnAndWait, wait, write } from "../../scripts/support/cast.ts";
import { type Scene, sharedStage } from "../support/e2e/stage.ts";
import { needsBash } from "../support/windows.ts";

const FULL_ACCESS = "/permission danger-full-access";

const written = ({ dsh }: Scene, ...files: string[]) =>
  files.filter((file) => existsSync(join(dsh.workspace, file)));

beforeEach(needsBash);

describe.concurrent("by default", () => {
  const start = sharedStage();

  test("with the root at full access, a child and a grandchild cannot write, and the root can", async () => {
    const scene = await start(
      play([spawnAndWait(["child"]), [write("root.txt"), bash("touch root.sh")]], ({ who, step }) => {
        if (step === 0) return { calls: [write(`${basename(who)}.txt`), bash(`touch ${basename(who)}.sh`)] };
        if (step === 1 && who === "child")
          return { calls: [spawn("grandchild", { fork_turns: "all" }), wait()] };
      }),
    );
    await scene.command(FULL_ACCESS);

    await scene.ultra();

    const files = ["root", "child", "grandchild"].flatMap((name) => [`${name}.txt`, `${name}.sh`]);
    expect(written(scene, ...files)).toEqual(["root.txt", "root.sh"]);
    for (const name of ["child", "child/grandchild"]) {
      expect(scene.of(name)[1].results).toEqual(Array(2).fill(expect.stringContaining("read-only")));
    }
  });
});

describe.concurrent("with the shell in childAllowTools", () => {
  const start = sharedStage({ config: { childAllowTools: ["bash"] } });

  test("a child's shell reads, but cannot write, ask for more, or run in the background", async () => {
    const escalate = { sandbox_permissions: "danger-full-access", justification: "The task needs it." };
    const calls = [
      bash("cat notes.txt"),
      bash("touch plain.sh"),
      bash("touch escalated.sh", escalate),
      bash("cat notes.txt", { run_in_background: true }),
    ];
    const scene = await start(
      play([spawnAndWait(["child"])], ({ step }) => (step === 0 ? { calls } : undefined)),
    );
    writeFileSync(join(scene.dsh.workspace, "notes.txt"), "what the notes say");
    await scene.command(FULL_ACCESS);

    await scene.ultra();

    const [read, plain, escalated, background] = scene.of("child")[1].results;
    expect(read).toContain("what the notes say");
    expect(plain).toMatch(/denied|read-only/i);
    expect(escalated).toMatch(/^Error/);
    expect(background).toMatch(/^Error.*foreground/);
    expect(written(scene, "plain.sh", "escalated.sh")).toEqual([]);
  });

  test("in the minimal preset, whose shell has no sandbox of its own, a child gets no shell and no editor", async () => {
    const attempts = (name: string) => ({
      calls: [
        ["bash", { command: `touch ${name}.sh` }],
        [
          "str_replace_editor",
          { command: "create", path: join(scene.dsh.workspace, `${name}.txt`), file_text: "text" },
        ],
      ],
    });
    const scene = await start(
      play([spawnAndWait(["child"]), () => attempts("root")], ({ who, step }) =>
        step === 0 ? attempts(who) : undefined,
      ),
      { preset: "minimal" },
    );
    await scene.command(FULL_ACCESS);

    await scene.ultra();

    const hasEditor = scene.facts.minimalTools.includes("str_replace_editor");
    expect(scene.of("child")[1].results).toEqual(Array(2).fill(expect.stringContaining("read-only")));
    expect(written(scene, "child.sh", "child.txt", "root.sh")).toEqual(["root.sh"]);
    expect(written(scene, "root.txt")).toHaveLength(hasEditor ? 1 : 0);
  });
});
