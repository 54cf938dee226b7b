/** The words of a receipt and of a report, in both languages. */
import type { Language, Tokens } from "../protocol.ts";

type TokenCounts = Readonly<Record<keyof Tokens, string>>;

const en = {
  comma: ", ",
  /** What stands between two sentences. */
  gap: " ",
  aside: (text: string): string => ` (${text})`,
  labelled: (label: string, text: string): string => `${label}: ${text}`,
  more: (count: number): string => `and ${count} more`,
  run: (atWork: boolean, tally: string): string => `${atWork ? "Current run" : "Last run"}: ${tally}.`,
  scriptFailed: (name: string, error: string): string => `The workflow ${name} failed: ${error}`,
  limitReached: (cause: string): string => `Limit reached: ${cause}.`,
  cost: (amount: string, limit: string | undefined, models: string): string =>
    `Cost: about ${amount}${limit ? ` of ${limit}` : ""}, main agent included${models && ` (${models})`}.`,
  counted: (amount: string): string =>
    `With the models that have no price, ${amount} counts toward the limit.`,
  unpriced: (tokens: string): string => `${tokens} tokens, no price known`,
  tokens: (spent: string, allowance: string | undefined, { fresh, cached, output }: TokenCounts): string =>
    `Agents' tokens: ${spent}${allowance ? ` of ${allowance}` : ""} (${fresh} fresh, ${output} output), plus ${cached} cached.`,
  time: (seconds: string): string => `Time: ${seconds} s.`,
  paused: (seconds: number): string => `Paused by the provider's rate limit for another ${seconds} s.`,
  leftOver: (names: string): string => `Unfinished in earlier runs: ${names}.`,
  report: (path: string): string => `Report: ${path}`,
  filesLost: (error: string): string =>
    `Some of this run's files could not be written (see runsDir): ${error}`,
  reportGone: (path: string): string => `The report is no longer at ${path}`,
  reportTitle: (number: number): string => `Run ${number}`,
  workflow: (name: string): string => `Workflow ${name}`,
  agents: "Agents",
};

const zh: typeof en = {
  comma: "，",
  gap: "",
  aside: (text) => `（${text}）`,
  labelled: (label, text) => `${label}：${text}`,
  more: (count) => `另有 ${count} 个`,
  run: (atWork, tally) => `${atWork ? "本次运行" : "上次运行"}：${tally}。`,
  scriptFailed: (name, error) => `工作流 ${name} 出错：${error}`,
  limitReached: (cause) => `已达上限：${cause}。`,
  cost: (amount, limit, models) =>
    `费用：约 ${amount}${limit ? ` / ${limit}` : ""}，含主 Agent${models && `（${models}）`}。`,
  counted: (amount) => `加上价格未知的模型，计入上限的是 ${amount}。`,
  unpriced: (tokens) => `${tokens} token，价格未知`,
  tokens: (spent, allowance, { fresh, cached, output }) =>
    `各 Agent 的 token：${spent}${allowance ? ` / ${allowance}` : ""}（未缓存输入 ${fresh}，输出 ${output}），另有缓存命中 ${cached}。`,
  time: (seconds) => `用时：${seconds} 秒。`,
  paused: (seconds) => `因模型服务限流暂停，还需等待 ${seconds} 秒。`,
  leftOver: (names) => `此前运行中尚未完成：${names}。`,
  report: (path) => `报告：${path}`,
  filesLost: (error) => `本次运行的部分文件未能写入（请检查 runsDir）：${error}`,
  reportGone: (path) => `报告已不在原处：${path}`,
  reportTitle: (number) => `第 ${number} 次运行`,
  workflow: (name) => `工作流 ${name}`,
  agents: "各 Agent",
};

export const RECEIPT: Readonly<Record<Language, typeof en>> = { en, zh };

/** The first `max` items, and a count of the rest. */
export function listOf(
  items: readonly string[],
  max: number,
  language: Language = "en",
  separator = RECEIPT[language].comma,
): string {
  const more = items.length > max ? [RECEIPT[language].more(items.length - max)] : [];
  return [...items.slice(0, max), ...more].join(separator);
}
