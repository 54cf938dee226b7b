import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import pinned from "../../compat/package.json" with { type: "json" };
import versions from "../../compat/versions.json" with { type: "json" };
import manifest from "../../package.json" with { type: "json" };

test("engines.dsh is a lower bound at the oldest listed version", () => {
  const listed = versions.map(({ version }) => version);
  const [oldest] = listed.toSorted(new Intl.Collator("en", { numeric: true }).compare);

  expect(manifest.engines.dsh).toBe(`>=${oldest}`);
});

test("the table in the docs lists the same versions with the same evidence", () => {
  const page = readFileSync(new URL("../../docs/compatibility.md", import.meta.url), "utf8");
  const table = /^\| *Version *\| *Evidence *\| *Source *\|\n.*\n((?:\|.*\n)+)/m.exec(page)?.[1] ?? "";
  const rows = table
    .trim()
    .split("\n")
    .map((row) =>
      row
        .split("|")
        .slice(1, 3)
        .map((cell) => cell.trim().replaceAll("`", "")),
    );

  expect(rows).toEqual(versions.map(({ version, evidence }) => [version, evidence]));
});

test("the pinned version is the one that counts as run, and every other as read", () => {
  const pin = pinned.dependencies["@deepseek-ai/dsh"];

  expect(versions.filter(({ evidence }) => evidence !== "read")).toMatchObject([
    { version: pin, evidence: "run" },
  ]);
});

test("the plugin is compiled against the pinned version", () => {
  const harness = Object.entries(manifest.devDependencies).filter(([name]) =>
    name.startsWith("@deepseek-ai/dsh-"),
  );

  expect(new Set(harness.map(([, version]) => version))).toEqual(
    new Set([pinned.dependencies["@deepseek-ai/dsh"]]),
  );
});
