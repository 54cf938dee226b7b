/** Answers the page's questions on reviews from the run folder. A parameter picks one of a run's rows, and never a file. */
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Host } from "../agents/host.ts";
import type { PageHandlers } from "../harness/internals/channel.ts";
import type { Agent } from "../harness/types.ts";
import type { StoredRun } from "../log/run-fold.ts";
import {
  FINDING_GROUPS,
  type FindingRow,
  type Language,
  MAX_FINDINGS,
  parseJson,
  type ReviewMethods,
  type ReviewRow,
  type Slice,
  sliceFindings,
  withoutRepeats,
} from "../protocol.ts";
import { type Annex, readAnnex } from "../review/annex.ts";
import { bodyOf, findingsIn, gapsOf, rowOf, unreadFilesOf } from "../review/outputs/page.ts";
import { readReview, type ReportedReview } from "../review/result.ts";
import { reviewsOf } from "../run/reviews.ts";
import { summarize } from "../run/summary.ts";
import { withoutCredentials } from "../text/credentials.ts";

/** How many reviews stay parsed, so that turning a page reads no file again. */
const MAX_CACHED = 4;
const GONE = "gone" as const;

type Params = Readonly<Record<string, unknown>>;
type Files = Pick<ReviewRow, "file" | "annex">;

interface StoredReview {
  readonly review: ReportedReview;
  readonly code: Annex["code"];
}

const wholeNumber = (value: unknown, otherwise: number): number =>
  typeof value === "number" && Number.isSafeInteger(value) && value >= 0 ? value : otherwise;

const sliceIn = ({ from, count }: Params): Slice => ({
  from: wholeNumber(from, 0),
  count: Math.min(wholeNumber(count, MAX_FINDINGS), MAX_FINDINGS),
});

const languageIn = ({ language }: Params): Language => (language === "zh" ? "zh" : "en");

/** The person may delete or spoil a run's files at any time. */
const jsonIn = async ({ run: { folder } }: StoredRun, file: string | undefined): Promise<unknown> =>
  folder && file ? readFile(join(folder, file), "utf8").then(parseJson, () => undefined) : undefined;

/** The rows of version 0.2 do not say which workflow was a review, so the last value is tried. */
function filesOf(stored: StoredRun): Files[] {
  const reviews = reviewsOf(summarize(stored));
  return reviews.length > 0 ? reviews : [stored.run.workflows?.findLast(({ file }) => file) ?? {}];
}

async function parse(stored: StoredRun, { file, annex }: Files): Promise<StoredReview | undefined> {
  const [given, kept] = await Promise.all([jsonIn(stored, file), jsonIn(stored, annex)]);
  const [value, code] = withoutCredentials([given, readAnnex(kept).code] as const);
  const review = readReview(value);
  return review && { review, code };
}

function entriesOf(reviews: readonly StoredReview[]) {
  const all = reviews.flatMap(({ review, code }, at) =>
    findingsIn(review).map((finding, index) => {
      const own = rowOf(finding);
      const row: FindingRow = { ...own, key: own.id ?? `${at}/${index}` };
      return { id: row.id, row, finding, code: row.id ? code[row.id] : undefined };
    }),
  );
  return withoutRepeats(all);
}

export function reviewHandlers(host: Host): Pick<PageHandlers, keyof ReviewMethods> {
  const cache = new Map<string, Promise<StoredReview | undefined>>();

  /** The latest first. */
  function runsOf(root: Agent): StoredRun[] {
    const { root: owner, run, members, earlier } = host.stored.run(root);
    return run && owner === root.id ? [{ run, members }, ...earlier.toReversed()] : [];
  }

  async function read(stored: StoredRun, files: Files | undefined): Promise<StoredReview | undefined> {
    if (!stored.run.folder || !files?.file) return undefined;
    const path = join(stored.run.folder, files.file);
    const found = await stat(path).catch(() => undefined);
    if (!found) return undefined;
    const key = [path, found.ino, found.mtimeMs, found.size].join();
    const review = cache.get(key) ?? parse(stored, files);
    cache.set(key, review);
    for (const old of [...cache.keys()].slice(0, -MAX_CACHED)) cache.delete(old);
    return review;
  }

  /** Makes the handler of a question on the run that `params.run` numbers. */
  const onRun =
    <Answer>(answer: (stored: StoredRun, params: Params) => Promise<Answer | undefined>) =>
    async (params: Params, root: Agent | undefined) => {
      if (!root) return null;
      const stored = runsOf(root).find(({ run }) => run.number === params.run);
      return (stored && (await answer(stored, params))) ?? GONE;
    };

  const onReviews = <Answer>(answer: (all: StoredReview[], params: Params, stored: StoredRun) => Answer) =>
    onRun(async (stored, params) => {
      const all = await Promise.all(filesOf(stored).map((files) => read(stored, files)));
      return all.every((one) => one !== undefined) ? answer(all, params, stored) : undefined;
    });

  return {
    findings: onReviews((all, params, { run }) => {
      const group = FINDING_GROUPS.find((one) => one === params.group) ?? "open";
      const rows = entriesOf(all).map(({ row }) => row);
      const gaps = all.flatMap(({ review }) => gapsOf(review, languageIn(params)));
      // While the run is at work, most claims with no verdict are only waiting for one.
      const confirmed = { rows: rows.filter(({ verdict }) => verdict === "confirmed"), gaps: [] };
      const shown = run.endedAt === undefined ? confirmed : { rows, gaps };
      return sliceFindings(shown, { group, ...sliceIn(params) }, run.dismissedIds);
    }),

    finding: onReviews((all, params) => {
      const entry = entriesOf(all).find(({ row }) => row.key === params.key);
      return entry ? bodyOf(entry.finding, languageIn(params), entry.code) : GONE;
    }),

    confirmedIds: onReviews((all, _, { run }) =>
      entriesOf(all).flatMap(({ row: { id, verdict } }) =>
        id && verdict === "confirmed" && !run.dismissedIds?.includes(id) ? id : [],
      ),
    ),

    unreadFiles: onRun(async (stored, params) => {
      const { from, count } = sliceIn(params);
      const one = await read(stored, filesOf(stored)[wholeNumber(params.review, 0)]);
      return one && unreadFilesOf(one.review, languageIn(params)).slice(from, from + count);
    }),

    async reviewLine(params, root) {
      if (!root) return null;
      const all = runsOf(root).flatMap((stored) =>
        filesOf(stored)
          .map(({ annex }, index) => ({ stored, annex, index }))
          .toReversed(),
      );
      const asked = all.find(({ stored, annex, index }) =>
        params.review === undefined ? annex : stored.run.number === params.run && index === params.review,
      );
      return { line: asked && readAnnex(await jsonIn(asked.stored, asked.annex)).line };
    },
  };
}
