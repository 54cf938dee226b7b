/** What the host and the browser share. Both bundles inline it, so it imports nothing from outside `protocol/`. */
export * from "./protocol/advice.ts";
export * from "./protocol/answer.ts";
export * from "./protocol/causes.ts";
export * from "./protocol/channel.ts";
export * from "./protocol/cost.ts";
export * from "./protocol/findings.ts";
export * from "./protocol/fix.ts";
export * from "./protocol/json.ts";
export * from "./protocol/level.ts";
export * from "./protocol/names.ts";
export * from "./protocol/patches.ts";
export * from "./protocol/review.ts";
export * from "./protocol/review-tally.ts";
export * from "./protocol/run.ts";
export * from "./protocol/setting-values.ts";
export * from "./protocol/settings.ts";
export * from "./protocol/tools.ts";
