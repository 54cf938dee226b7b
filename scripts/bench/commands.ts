/** What the typed commands take and cost, from the preview of a review to the applied fix. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { commitBranch, sourceFile } from "../support/repository.ts";
import { type Cast, findLines, isWarming, reviewer } from "../support/reviewer.ts";
import { replyOf } from "../support/script.ts";
import type { Figures, Samples } from "./figures.ts";
import { THOUGHT, warmingReply } from "./habits.ts";
import { stageFor } from "./routes.ts";
import { centsFor, type Stage } from "./stage.ts";

/** How many files a project has, and how many of them its branch changes. */
const PROJECTS = { small: { files: 20, changed: 3 }, large: { files: 5000, changed: 30 } };
const LINES_PER_FILE = 70;
const SUITE = "sh suite.sh";
/** The files with a bug are shell, which starts fast, so that the times are ours and not a test runner's. */
const BUGS = { "a.sh": "value=0 # BUG\n", "b.sh": "value=0 # BUG\n" };
const MENDED = "value=1\n";

const CAST: Cast = {
  find: findLines(/BUG/, { severity: "high" }),
  judge: ({ file }) => ({
    verdict: "confirmed",
    command: `sh test/${file}`,
    expect: "it is zero",
    files: { [`test/${file}`]: `. ./${file}; [ $value -gt 0 ] || { echo "it is zero"; exit 1; }\n` },
  }),
  fix: ({ finding: { file = "" } }) => ({ files: { [file]: MENDED }, testCommand: SUITE }),
};

function sources(count: number, edition: string): Record<string, string> {
  const paths = Array.from({ length: count }, (_, index) => `src/part-${index % 50}/file-${index}.js`);
  return Object.fromEntries(paths.map((path) => [path, sourceFile(path + edition, LINES_PER_FILE)]));
}

/** A command that answers by itself. */
async function answered(stage: Stage, session: string, words: string): Promise<Figures> {
  const { requests } = stage.cast(() => "Noted.");
  const typedAt = performance.now();
  await stage.type(session, `/ultracode-run ${words}`);
  const wallSeconds = (performance.now() - typedAt) / 1000;
  return { cents: centsFor(requests), wallSeconds, requests: requests.length };
}

/** A command that starts a run, whose result the root explains. Replies take no time. */
async function run(stage: Stage, session: string, words: string): Promise<Figures> {
  const member = reviewer(CAST);
  const { figures, log } = await stage.measure({
    script(request) {
      if (isWarming(request)) return warmingReply(request);
      return { reasoning: THOUGHT, ...replyOf(request.who === "root" ? "The result." : member(request)) };
    },
    act: () => stage.type(session, `/ultracode-run ${words}`),
    isLast: () => true,
  });
  const { cents, wallSeconds, agents } = figures;
  return { cents, wallSeconds, agents, requests: log.requests.length };
}

async function commandsOn({ files, changed }: (typeof PROJECTS)["small"]): Promise<Record<string, Figures>> {
  await using stage = await stageFor("/ultracode");
  const { workspace } = stage.dsh;
  commitBranch(
    workspace,
    {
      ...sources(files, ""),
      "suite.sh": 'for file in test/*; do sh "$file" || exit 1; done\n',
      "test/true.sh": "",
    },
    { ...sources(changed, " edited"), ...BUGS },
  );
  const session = await stage.dsh.newSession();
  const figures = {
    preview: await answered(stage, session, "review --preview"),
    review: await run(stage, session, "review"),
    "review again": await run(stage, session, "review"),
    fix: await run(stage, session, "fix"),
    apply: await answered(stage, session, "apply"),
  };
  for (const file of Object.keys(BUGS))
    if ((await readFile(join(workspace, file), "utf8")) !== MENDED) throw new Error(`${file} was not fixed.`);
  return figures;
}

/** One row for each command and project, such as `fix, small`. */
export async function typedCommands(runs: number): Promise<Samples> {
  const samples: Record<string, Figures[]> = {};
  for (let count = 1; count <= runs; count += 1) {
    for (const [size, project] of Object.entries(PROJECTS)) {
      console.error(`  ${count}/${runs} ${size}`);
      for (const [command, figures] of Object.entries(await commandsOn(project)))
        (samples[`${command}, ${size}`] ??= []).push(figures);
    }
  }
  return samples;
}
