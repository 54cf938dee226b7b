import { existsSync, readdirSync } from "node:fs";
import { cp, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { play, resultsIn, spawnAndWait } from "../../scripts/support/cast.ts";
import { ROOT, run } from "../../scripts/support/install.ts";
import { fanOut } from "../support/e2e/requests.ts";
import { openStage } from "../support/e2e/stage.ts";

let dir: string;
const specs = { tarball: "", "git+file:// URL": "" };

beforeAll(async () => {
  dir = await mkdtemp(join(tmpdir(), "dsh-ultracode-pack-"));
  specs.tarball = join(dir, "plugin.tgz");
  await run("pnpm", ["pack", "--out", specs.tarball], { cwd: ROOT });

  await run("tar", ["-xzf", "plugin.tgz"], { cwd: dir });
  const repository = join(dir, "package");
  // Packing edits the manifest, and a Git install sees the one in the repository.
  await cp(join(ROOT, "package.json"), join(repository, "package.json"));
  const settings = [
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.invalid",
    "-c",
    "commit.gpgSign=false",
  ];
  for (const args of [["init"], ["add", "."], ["commit", "-m", "The plugin"]]) {
    await run("git", [...settings, ...args], { cwd: repository });
  }
  specs["git+file:// URL"] = `git+${pathToFileURL(repository).href}`;
});
afterAll(() => rm(dir, { recursive: true, force: true }));

test.concurrent.for(Object.keys(specs))("installed from a %s, it boots and both modes work", async (kind) => {
  await using stage = await openStage({ plugin: specs[kind] });
  const ultra = await stage.scene(play([spawnAndWait(["child"])]));
  const level = await stage.scene(play([() => [fanOut(level.goal, ["agent"])]]));

  await level.command("/ultracode high");
  await Promise.all([ultra.ultra(), level.say()]);

  expect(resultsIn(ultra.last)).toEqual(["child"]);
  expect(level.last.text).toContain("Effort: HIGH");
  expect(resultsIn(level.last)).toEqual(["agent"]);
  expect(await (await stage.dsh.fetch("/")).text()).toContain("dsh-ultracode");

  const installed = readdirSync(join(stage.dsh.profileDir, "node_modules"), {
    recursive: true,
    encoding: "utf8",
  });
  expect(installed).toContain(join("dsh-ultracode", "lib", "client.js"));
  expect(installed.filter((path) => /@deepseek-ai[/+](dsh|cordis)/.test(path))).toEqual([]);
});

test("the tarball has the icon, title and description that newer hosts show", async () => {
  const packed = (path: string) => join(dir, "package", path);
  const json = async (path: string) => JSON.parse(await readFile(packed(path), "utf8"));

  expect(existsSync(packed((await json("package.json")).icon))).toBe(true);
  for (const language of ["en", "zh"]) {
    expect(await json(`locale/${language}.json`)).toEqual({
      meta: { title: "Ultracode", description: expect.stringContaining("/ultra") },
    });
  }
});
