/** The words of a receipt and of a report, in both languages. */
import { type Language, RUN_COMMAND, type Tokens } from "../protocol.ts";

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
  undone: (name: string, cause: string): string => `The workflow ${name} is incomplete: ${cause}.`,
  scriptSwallowed: (name: string, count: number, first: string): string =>
    `In the workflow ${name}, ${count} ${count === 1 ? "item" : "items"} of parallel() or pipeline() threw, and became null. The first: ${first}`,
  unanswered: (cause: string): string => `No answer from the main agent: ${cause}`,
  refused: (names: string): string => `Not started: ${names}.`,
  reused: (count: number, names: string, models: string): string =>
    `Reused ${count} ${count === 1 ? "result" : "results"}${models && ` of ${models}`} at no cost: ${names}.`,
  continued: (names: string): string => `Went on from an earlier attempt: ${names}.`,
  reusedMark: "reused",
  next: {
    resume: `/${RUN_COMMAND} resume does the rest.`,
    answer: `/${RUN_COMMAND} resume asks for the answer.`,
  },
  taskCost: (amount: string): string =>
    `The whole task, with the runs that this one resumes: about ${amount}.`,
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
  undone: (name, cause) => `工作流 ${name} 未完成：${cause}。`,
  scriptSwallowed: (name, count, first) =>
    `工作流 ${name} 的 parallel() 或 pipeline() 中有 ${count} 项抛出错误，结果为 null。第一个错误：${first}`,
  unanswered: (cause) => `主 Agent 没有给出回答：${cause}`,
  refused: (names) => `未能启动：${names}。`,
  reused: (count, names, models) =>
    `复用了${models && ` ${models} 给出的`} ${count} 个结果，未再计费：${names}。`,
  continued: (names) => `接着上一次尝试继续：${names}。`,
  reusedMark: "复用",
  next: {
    resume: `/${RUN_COMMAND} resume 可完成其余部分。`,
    answer: `/${RUN_COMMAND} resume 可让主 Agent 给出回答。`,
  },
  taskCost: (amount) => `连同此前被接续的运行，整个任务约 ${amount}。`,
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
