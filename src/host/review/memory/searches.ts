/** Keeps how far the search of each unfinished part has come, so that no finder that has ended is paid for again. */
import type { Progress } from "../progress.ts";
import type { KeptSearch } from "./format.ts";
import type { Identity } from "./identity.ts";

const MAX_SEARCHES = 4;

const isFor = (search: KeptSearch, { terms, depth }: Identity): boolean =>
  search.terms === terms && search.depth === depth;

export function progressIn(stored: readonly KeptSearch[], identity: Identity): Progress {
  const { origin, readsAll } = identity;
  const search = stored.find((one) => isFor(one, identity));
  if (!search || (readsAll && search.by !== origin.id)) return { parts: {} };
  const hasGaps = search.gaps && (search.paths === undefined || search.paths === origin.paths);
  return { parts: structuredClone(search.parts), ...(hasGaps && { gaps: search.gaps }) };
}

/** `known` has the key of every part that this review has had. Any other part is another session's, and stays. */
export function withProgress(
  stored: readonly KeptSearch[],
  identity: Identity,
  { parts, gaps }: Progress,
  known: ReadonlySet<string>,
  finished: ReadonlySet<string>,
): KeptSearch[] {
  const { terms, depth, origin, readsAll } = identity;
  const earlier = stored.find((one) => isFor(one, identity));
  const others = readsAll ? [] : Object.entries(earlier?.parts ?? {}).filter(([key]) => !known.has(key));
  const open = Object.entries(parts).filter(([, { paths }]) => !paths.every((path) => finished.has(path)));
  const hasSameGaps = gaps !== undefined && JSON.stringify(gaps) === JSON.stringify(earlier?.gaps);
  const search: KeptSearch = {
    terms,
    depth,
    by: origin.id,
    parts: Object.fromEntries([...others, ...open]),
    gaps,
    paths: hasSameGaps && origin.paths ? earlier?.paths : origin.paths,
  };
  const isEmpty = others.length + open.length === 0 && !gaps;
  return [...stored.filter((one) => one !== earlier), ...(isEmpty ? [] : [search])].slice(-MAX_SEARCHES);
}
