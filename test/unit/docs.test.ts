import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import screenshots from "../../screenshots.json" with { type: "json" };
import { ROOT } from "../../scripts/support/install.ts";
import { SETTINGS } from "../../src/host/protocol/settings.ts";
import { FIX_REASONS } from "../../src/host/text/fix.ts";
import { SKIP_REASONS } from "../../src/host/text/scope.ts";

const proseOf = (page) => readFileSync(join(ROOT, page), "utf8").replaceAll(/^```[^]*?^```/gm, "");
const linksIn = (page) => [...proseOf(page).matchAll(/\]\(([^):]+)\)/g)].map(([, link]) => link);

/** As GitHub makes them from headings. */
const anchorsIn = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.for(globSync(["README*.md", "CHANGELOG.md", "docs/**/*.md"], { cwd: ROOT }))(
  "every link in %s leads to a file and a heading",
  (page) => {
    const broken = linksIn(page).filter((link) => {
      const [path, anchor] = link.split("#");
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsIn(target).includes(anchor));
    });

    expect(broken).toEqual([]);
  },
);

test("the two READMEs have the same links", () => {
  const [english, chinese] = ["README.md", "README.zh.md"].map((page) =>
    linksIn(page)
      .map((link) => link.replace(".zh.", "."))
      .toSorted(),
  );

  expect(chinese).toEqual(english);
});

test.for([
  ["docs/settings.md", SETTINGS],
  ["docs/reference/review.md", { ...SKIP_REASONS, ...FIX_REASONS }],
])("%s names every setting or reason of its subject", ([page, table]) => {
  expect(Object.keys(table).filter((name) => !proseOf(page).includes(`\`${name}\``))).toEqual([]);
});

test.for([manifest.icon, ...screenshots])("%s is a PNG, which plugin lists can show", (path) => {
  expect(readFileSync(join(ROOT, path)).toString("latin1", 1, 4)).toBe("PNG");
});
