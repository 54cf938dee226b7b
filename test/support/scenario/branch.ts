/** A branch that is reviewed again and again on the real loop, by sessions that share one `runsDir`. */
import { globSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "vitest";
import { play } from "../../../scripts/support/cast.ts";
import { commitBranch, git, writeFiles } from "../../../scripts/support/repository.ts";
import { findLines, jobIn, reviewer } from "../../../scripts/support/reviewer.ts";
import { boot } from "./dsh.ts";

/** Finders report each added line that says BUG, and a checker confirms a claim while its line is in the file. */
function honestCast(cwd) {
  const has = (file, text) =>
    globSync(file, { cwd }).some(() => readFileSync(join(cwd, file), "utf8").includes(text));
  return {
    find: findLines(/BUG/, { severity: "high" }),
    judge: ({ file, claim }) => (!file || has(file, claim.replace("Wrong: ", "")) ? "confirmed" : "refuted"),
  };
}

/** A test changes `cast` and `before` between reviews. `before` may give a member another line than the cast's. */
export async function onBranch(change, { base = {}, start = boot, make = commitBranch, ...options } = {}) {
  const top = mkdtempSync(join(tmpdir(), "branch-"));
  const [cwd, runsDir] = [join(top, "project"), join(top, "runs")];
  make(cwd, base, change);
  const script = play(
    [],
    (request) => branch.before?.(jobIn(request), request) ?? reviewer(branch.cast)(request),
  );
  const config = { runsDir, ...options.config };

  const branch = {
    dsh: await start(script, { ...options, config, cwd }),
    cast: honestCast(cwd),
    before: undefined,
    cwd,
    runsDir,
    write: (files) => writeFiles(cwd, files),
    git: (...args) => git(cwd, ...args),
    open: (folder = "") => branch.dsh.open({ meta: { cwd: join(cwd, folder) } }),
    memories: () => globSync("reviews/*/*/memory.json", { cwd: runsDir }).map((file) => join(runsDir, file)),
    jobs: (first = 0) =>
      branch.dsh.model.requests
        .slice(first)
        .filter(({ who }) => who !== "root")
        .map((request) => ({ ...jobIn(request), request }))
        .filter(({ role }) => role !== "warm"),

    /** Types the words after `/ultracode-run`, and gives what came of them. */
    async run(words, chat = branch.dsh) {
      const first = branch.dsh.model.requests.length;
      expect(await chat.command(`/ultracode-run ${words}`)).toMatchObject({ kind: "success" });
      await chat.rest();
      const jobs = branch.jobs(first);
      const view = chat.view("ultracodeRun");
      const report = JSON.parse(readFileSync(join(view.run.folder, "report.json"), "utf8"));
      const value = report.workflows.findLast((one) => one.value)?.value;
      const finders = jobs.filter(({ role }) => role === "finder");
      return {
        ...value,
        view,
        jobs,
        finders,
        status: await chat.status(),
        roles: jobs.map(({ role }) => role),
        read: [...new Set(finders.flatMap(({ files }) => files))].map(String).sort(),
        checked: jobs.flatMap(({ claims = [] }) => claims.map(({ id }) => id)).sort(),
        files: Object.fromEntries(value?.scope?.files.map(({ path, status }) => [path, status]) ?? []),
      };
    },
    async crash() {
      branch.dsh = await branch.dsh.crash(script);
    },
    async [Symbol.asyncDispose]() {
      await branch.dsh[Symbol.asyncDispose]();
      rmSync(top, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  return branch;
}
