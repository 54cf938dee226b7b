/** The answer to `review --preview`, in both languages. */
import type { Language } from "../protocol.ts";

interface Agents {
  readonly finders: number;
  readonly checkers: number;
  readonly others: number;
}

const number = (count: number): string => count.toLocaleString("en");
const counted = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

const en = {
  title: (base: string | undefined, depth: string): string =>
    `Preview of a review ${base === undefined ? "of whole files" : `against ${base}`}, at depth ${depth}. Nothing has been started.`,
  nothingDiffers: (base: string): string => `Nothing differs from ${base}. Use --all to review whole files.`,
  noAgents: "No agent is needed, so the review would cost nothing.",
  agents: ({ finders, checkers, others }: Agents, parts: number): string =>
    `Agents: ${counted(finders, "finder")} for ${counted(parts, "part")}, about ${counted(checkers, "checker")}${others > 0 ? `, and ${others} more` : ""}.`,
  price: (price: string, model: string): string => `Estimated price: about ${price} on ${model}.`,
  noPrice: (price: string): string =>
    `Estimated price: about ${price} at the highest known rates, because the model's own are not known.`,
  overLimit: (setting: string): string =>
    `That is more than ${setting} allows for one run, so some files may stay unread until you resume.`,
  assumes: ({ requests, read, written }: Record<"requests" | "read" | "written", number>): string =>
    `This is an estimate. It assumes peak prices, a cache that serves each part, one checker for each part, and that an agent makes ${requests} requests, reads ${number(read)} further tokens and writes ${number(written)}.`,
  assumesRounds: (rounds: number): string => `It also assumes ${rounds} rounds, and there may be up to ten.`,
  wordsNotRead: "Your words are not interpreted in a preview.",
  wordsMayNarrow:
    "Your words are not interpreted in a preview. In the review an agent works out the scope from them, so it may read other files.",
  headings: {
    unread: (count: number): string => `To read (${number(count)}):`,
    unchanged: (count: number): string => `Unchanged since the last review (${number(count)}):`,
    skipped: (count: number): string => `Skipped (${number(count)}):`,
  },
  withReason: (path: string, reason: string): string => `${path} (${reason})`,
};

const zh: typeof en = {
  title: (base, depth) =>
    `审查预览：${base === undefined ? "审查完整文件" : `与 ${base} 比较`}，深度 ${depth}。尚未启动任何工作。`,
  nothingDiffers: (base) => `与 ${base} 没有差异。如需审查完整文件，请使用 --all。`,
  noAgents: "不需要任何 Agent，这次审查不会产生费用。",
  agents: ({ finders, checkers, others }, parts) =>
    `Agent：${number(finders)} 个负责查找（共 ${number(parts)} 个部分），约 ${number(checkers)} 个负责核实${others > 0 ? `，另有 ${others} 个` : ""}。`,
  price: (price, model) => `预估费用：在 ${model} 上约 ${price}。`,
  noPrice: (price) => `预估费用：不知道该模型的价格，按已知的最高价格计算约为 ${price}。`,
  overLimit: (setting) => `这超过了 ${setting} 对单次运行的限制，部分文件可能要在继续运行后才会读到。`,
  assumes: ({ requests, read, written }) =>
    `以上只是估算，前提是：按高峰价格计费，每个部分都命中缓存并需要一个核实 Agent，每个 Agent 发出 ${requests} 次请求、另外读取 ${number(read)} 个 token、输出 ${number(written)} 个 token。`,
  assumesRounds: (rounds) => `估算按 ${rounds} 轮计算，实际最多可达十轮。`,
  wordsNotRead: "预览不会解读你写的文字。",
  wordsMayNarrow: "预览不会解读你写的文字。正式审查时会由一个 Agent 据此确定范围，因此读取的文件可能不同。",
  headings: {
    unread: (count) => `将要阅读（${number(count)}）：`,
    unchanged: (count) => `自上次审查以来未变（${number(count)}）：`,
    skipped: (count) => `跳过（${number(count)}）：`,
  },
  withReason: (path, reason) => `${path}（${reason}）`,
};

export const PREVIEW_STRINGS: Readonly<Record<Language, typeof en>> = { en, zh };
