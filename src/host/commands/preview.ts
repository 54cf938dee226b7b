/** `/ultracode-run review --preview`, which the command answers itself. */
import { randomUUID } from "node:crypto";
import { Prices } from "../budget/prices.ts";
import { pickedModel } from "../harness/internals/picked-model.ts";
import { modelFor } from "../harness/routes.ts";
import type { CommandResult } from "../harness/types.ts";
import { charged, formatMoney, type Language, type ScopeFile } from "../protocol.ts";
import { previewOf } from "../review/preview.ts";
import type { ReviewRequest } from "../review/request.ts";
import type { Workspace } from "../review/scope/index.ts";
import { oneLine } from "../text/format.ts";
import { listOf } from "../text/receipt.ts";
import { PREVIEW_STRINGS } from "../text/review-preview.ts";
import { SKIP_REASONS, type SkipReason } from "../text/scope.ts";
import { success } from "./answer.ts";
import type { AtRoot } from "./plugin.ts";

const MAX_LISTED = 200;
const MAX_NAME_CHARS = 300;

function fileLists(files: readonly ScopeFile[], language: Language): string[] {
  const { headings, withReason } = PREVIEW_STRINGS[language];
  return (["unread", "unchanged", "skipped"] as const).flatMap((status) => {
    const names = files
      .filter((file) => file.status === status)
      .map(({ path, reason }) => {
        const name = oneLine(path, MAX_NAME_CHARS);
        return reason ? withReason(name, SKIP_REASONS[reason as SkipReason][language]) : name;
      });
    if (names.length === 0) return [];
    return `${headings[status](names.length)}\n  ${listOf(names, MAX_LISTED, language, "\n  ")}`;
  });
}

/** Throws the `Refusal` that the review would. */
export async function answerPreview(
  { host, root }: AtRoot,
  request: ReviewRequest,
  workspace: Workspace,
): Promise<CommandResult> {
  const [config, language] = [host.config(), host.language()];
  const say = PREVIEW_STRINGS[language];
  const picked = config.childModel || (await pickedModel(root));
  const model = modelFor(root, { model: picked }) ?? root.options.model ?? "";
  const prices = new Prices(config.maxRunCost.currency, config.prices);
  const { base, depth, files, parts, agents, tokens, cost, notes } = await previewOf(
    {
      model,
      language,
      workspace,
      taskId: randomUUID(),
      isFresh: false,
      signal: new AbortController().signal,
      priceOf: (used) => prices.counted(model, used),
    },
    request,
  );

  const count = agents.finders + agents.checkers + agents.others;
  const price = formatMoney({ amount: cost, currency: prices.currency });
  const limits = [
    ["maxRunCost", cost, config.maxRunCost.amount],
    ["maxRunTokens", charged(tokens), config.maxRunTokens],
    ["maxWorkflowAgents", count, config.maxWorkflowAgents],
  ] as const;
  const [passed] = limits.find(([, wanted, limit]) => limit > 0 && wanted > limit) ?? [];
  const estimate = [
    say.agents(agents, parts),
    prices.amount(model, tokens) === undefined ? say.noPrice(price) : say.price(price, model),
    passed && say.overLimit(passed),
  ];
  const baseName = base && oneLine(base, MAX_NAME_CHARS);
  return success(
    say.title(baseName, depth),
    baseName && files.length === 0 && say.nothingDiffers(baseName),
    ...(count === 0 ? [say.noAgents] : estimate),
    ...notes,
    ...fileLists(files, language),
  );
}
