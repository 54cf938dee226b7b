/** Has one finder read one part, and takes in its answer. */
import { clip } from "../../text/format.ts";
import type { FinderItem } from "../findings/anchor.ts";
import type { Reading } from "../progress.ts";
import type { Review } from "../review.ts";
import { finderBrief } from "./briefs.ts";
import type { PartSearch } from "./part-search.ts";

const MAX_ANGLE_NAME_CHARS = 40;
const MAX_PATH_CHARS = 1_000;

const TEXT = { type: "string" };
/** It asks for little, since a rejected answer costs another request. */
const SCHEMA = {
  type: "object",
  properties: {
    findings: {
      type: "array",
      items: {
        type: "object",
        properties: {
          file: TEXT,
          line: { type: ["integer", "string"] },
          quote: TEXT,
          severity: TEXT,
          claim: TEXT,
          evidence: TEXT,
        },
        required: ["claim"],
      },
    },
    notReviewed: { type: "array", items: TEXT },
  },
  required: ["findings"],
};

interface Answer {
  readonly findings: readonly FinderItem[];
  readonly notReviewed?: readonly string[];
}

/**
 * The paths that an entry of `notReviewed` means. Besides a plain path, a model may give an absolute one, a bare
 * name, a folder, or a path with a remark.
 */
function pathsMeant(entry: string, paths: readonly string[]): readonly string[] {
  const text = clip(entry, MAX_PATH_CHARS).trim().replaceAll("\\", "/");
  if (paths.includes(text)) return [text];
  const words = [text, ...text.split(/[\s"'`,;:()，；：（）]+/)].map((word) =>
    word.replace(/^\.\/|[/*.]+$/g, ""),
  );
  return paths.filter((path) =>
    words.some((word) => `/${path}/`.includes(`/${word}/`) || word.endsWith(`/${path}`)),
  );
}

/** Gives the number of new claims, or nothing if a limit has refused the finder. */
export async function runFinder(
  review: Review,
  search: PartSearch,
  reading: Reading,
  opening: string,
): Promise<number | undefined> {
  const { reviewers, findings, angles, depth } = review;
  const { paths } = search.part;
  const angle = angles[reading.angle]!;
  const name = clip(angle.replace(/[:：\n].*/s, ""), MAX_ANGLE_NAME_CHARS);
  search.start(reading);
  const { outcome, answer, refused } = await reviewers.ask<Answer>(
    finderBrief(angle, reading.round, search.progress.known),
    {
      label: `find ${name} (part ${search.number}${depth === "ultra" ? `, round ${reading.round}` : ""})`,
      phase: "Find",
      wantedAccess: ["read"],
      schema: SCHEMA,
      prefix: opening,
    },
  );
  if (refused) return undefined;
  const newIds = await findings.add(answer?.findings ?? []);
  const leftOut = [...new Set(answer?.notReviewed?.flatMap((entry) => pathsMeant(entry, paths)))];
  search.end(reading, outcome === "done" ? { leftOut } : { outcome }, newIds);
  review.progressed();
  return newIds.length;
}
