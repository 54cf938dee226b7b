import type { ReviewAddress, RunAddress, RunView } from "../../host/protocol.ts";
import { languageOf, type Translate } from "../locales.ts";
import type { Bookmark } from "../run/place.ts";
import type { CommandRunner } from "../useCommand.ts";

/** What every part of a review's receipt is handed. */
export interface Shared {
  readonly address: RunAddress;
  readonly view: RunView;
  readonly bookmark: Bookmark;
  readonly command: CommandRunner;
  readonly t: Translate;
}

export const addressOf = ({ address, t }: Shared): ReviewAddress => ({ ...address, language: languageOf(t) });

export const isLive = ({ run }: RunView): boolean => run?.endedAt === undefined;

/** It changes whenever the host would answer differently. */
export const revisionOf = ({ run, reviews }: RunView): string =>
  JSON.stringify([reviews, run?.endedAt, run?.dismissedIds]);
