/** What a copy, a fingerprint and the start of a review take, and how long DSH keeps other requests waiting meanwhile. */
import { setTimeout as delay } from "node:timers/promises";
import { agentsFor, failure, play, read, resultOf, spawn, taskFor, wait } from "../support/cast.ts";
import { commitBranch, sourceFile } from "../support/repository.ts";
import type { ModelRequest } from "../support/request.ts";
import { jobIn, reviewer } from "../support/reviewer.ts";
import type { Figures } from "./figures.ts";
import { stageFor, warmUp } from "./routes.ts";
import { closedAt, type Measured, type Stage } from "./stage.ts";

const pathOf = (index: number): string => `src/part-${Math.floor(index / 100)}/file-${index}.js`;

/** The time from the root's reply to the first request of an agent. */
function startMs({ opening, log }: Measured): number {
  return (log.members[0]?.startedAt ?? NaN) - closedAt(opening);
}

async function copyMs(stage: Stage, lastFile: string): Promise<number> {
  const session = await stage.dsh.newSession();
  const measured = await stage.measure({
    script: play([[spawn("copier", { access: "copy" }), wait()]], ({ step }) =>
      step === 0 ? [read(lastFile)] : undefined,
    ),
    act: () => stage.type(session, "/ultra Work in a copy."),
    isLast: ({ step }) => step > 0,
  });
  if (!measured.log.members[1]?.last.includes(`// ${lastFile}`)) {
    throw new Error(`No child read the last file in a copy:\n${measured.closing.last}`);
  }
  return startMs(measured);
}

/** A workflow is left incomplete and run again. Before it reuses a result, it has to take a fingerprint. */
async function resumeMs(stage: Stage): Promise<number> {
  const session = await stage.dsh.newSession();
  const turn = (line: string, agent: (request: ModelRequest) => string | object) =>
    stage.measure({
      script: (request) =>
        request.who !== "root"
          ? agent(request)
          : request.results.length > 0
            ? "Done."
            : [agentsFor(["kept", "redone"].map(taskFor))],
      act: () => stage.type(session, line),
      isLast: ({ results }) => results.length > 0,
    });
  await turn("/ultracode high Do both parts.", ({ who }) => (who === "kept" ? resultOf(who) : failure(400)));
  const again = await turn("Try again.", ({ who }) => resultOf(who));
  if (again.log.members.map(({ who }) => who).join() !== "redone") {
    throw new Error(`The finished result was not reused:\n${again.closing.last}`);
  }
  return startMs(again);
}

/** The time from the typed line to the first request of a finder, which follows any that warms the cache. */
async function reviewMs(stage: Stage): Promise<number> {
  const session = await stage.dsh.newSession();
  const member = reviewer();
  let typedAt = NaN;
  const { log, closing } = await stage.measure({
    script: (request) => (request.who === "root" ? "Nothing was found." : member(request)),
    act() {
      typedAt = performance.now();
      return stage.type(session, "/ultracode-run review");
    },
    isLast: () => true,
  });
  const finder = log.members.find((request) => jobIn(request).role === "finder");
  if (!finder?.wire.includes("a snapshot of the code"))
    throw new Error(`No finder worked in a snapshot:\n${closing.last}`);
  return finder.startedAt - typedAt;
}

export async function workspaceOf(count: number): Promise<Figures> {
  await using stage = await stageFor("/ultra");
  await warmUp(stage, "/ultracode");
  const paths = Array.from({ length: count }, (_, index) => pathOf(index));
  commitBranch(
    stage.dsh.workspace,
    Object.fromEntries(paths.map((path) => [path, `// ${path}\n`.padEnd(1000, "0;\n")])),
    Object.fromEntries(paths.slice(0, 3).map((path) => [path, sourceFile(path, 10)])),
  );

  const bystander = await stage.dsh.newSession();
  let longestWaitMs = 0;
  const working = new AbortController();
  const asking = (async () => {
    while (!working.signal.aborted) {
      const askedAt = performance.now();
      await stage.dsh.view(bystander, "title");
      longestWaitMs = Math.max(longestWaitMs, performance.now() - askedAt);
      await delay(10);
    }
  })();
  try {
    const copy = await copyMs(stage, pathOf(count - 1));
    const [review, resume] = [await reviewMs(stage), await resumeMs(stage)];
    return { copyMs: copy, reviewMs: review, resumeMs: resume, longestWaitMs };
  } finally {
    working.abort();
    await asking;
  }
}
